"""The section on change over time and since an earlier audit."""

from collections.abc import Iterator

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.drift import Change, Drift
from evenhand.audits.decisions.report.charts import time_chart
from evenhand.audits.decisions.report.terms import people, rate_of, ratio_with_range, times
from evenhand.report.blocks import Block, Finding, Note, Section, Table
from evenhand.report.numbers import fixed, p_value, roughly, with_range
from evenhand.stats.rates import Count
from evenhand.stats.verdicts import Verdict
from evenhand.wording import quoted, sentence_case

_MOST_GROUPS_DRAWN, _MOST_ROWS = 7, 150


def drift_findings(comparison: Comparison, size: float) -> Iterator[Finding]:
    for drift in filter(None, (comparison.over_time, comparison.since_earlier)):
        yield from _findings(drift, comparison, size)


def drift_section(result: Result) -> Section:
    size = result.options.alert_size
    earlier = f" The earlier audit is '{result.earlier.title}'; it must be of other people." if result.earlier else ""
    blocks: list[Block] = [
        Note(
            f"An alert needs a change in the ratio that is both beyond chance and at least {size:g}. Each "
            "period is compared with all those before it, against the same reference group. A ratio that is low but "
            f"steady raises no alert.{earlier}"
        )
    ]
    for comparison in result.comparisons:
        for drift in filter(None, (comparison.over_time, comparison.since_earlier)):
            others = sorted(comparison.impact.others, key=lambda group: -group.count.n)
            drawn = [group.group for group in others[:_MOST_GROUPS_DRAWN]]
            title = f"{comparison.name} {'over time' if drift is comparison.over_time else 'since the earlier audit'}"
            blocks.append(time_chart(f"{title}, against '{drift.reference}'", drift, drawn, comparison.impact))
            if empty := [p for p in drift.counts if drift.spoken_ratio(p, drift.reference).value is None]:
                kind = "a favourable" if drift.is_of_the_good else "an unfavourable"
                text = f"In {quoted(empty, most=6)}, nobody in '{drift.reference}' got {kind} decision"
                blocks.append(Note(f"{text}, so there is no ratio and no alert. Read the figures.", warning=True))
            blocks += [*_findings(drift, comparison, size), _table(drift, title)]
    return Section("Over time", blocks)


def ratio_name(drift: Drift) -> str:
    return "impact ratio" if drift.is_of_the_good else "ratio of unfavourable decisions"


def alerts(drift: Drift, comparison: Comparison) -> Iterator[tuple[Change, Finding]]:
    """Each group's first change."""
    name, is_by_date = comparison.name, drift is comparison.over_time
    changes: dict[str, list[Change]] = {}
    for change in drift.changes:
        if change.judgement.verdict is Verdict.FOUND:
            changes.setdefault(change.group, []).append(change)
    for group, (first, *later) in changes.items():
        when = f"until then to {{}} in {first.period}" if is_by_date else "in the earlier audit to {} now"
        way = "fell" if (first.estimate.value or 0) < 0 else "rose"
        text = (
            f"Alert: the {ratio_name(drift)} of {people(group, name)} against {people(drift.reference, name)} {way} "
            f"from {times(first.before.value)} {when.format(times(first.now.value))}."
        )
        detail = f"The change is {with_range(first.estimate)}."
        if later:
            detail += f" It also differed from the time before in {quoted((c.period for c in later), most=6)}."
        moved = "lost ground" if (way == "fell") == drift.is_of_the_good else "gained ground"
        since = f"in {first.period}" if is_by_date else "since the earlier audit"
        claim = sentence_case(f"{people(group, name)} {moved} against {people(drift.reference, name)} {since}.")
        yield first, Finding(Verdict.FOUND, text, detail, claim)


def _findings(drift: Drift, comparison: Comparison, size: float) -> Iterator[Finding]:
    name, is_by_date = comparison.name, drift is comparison.over_time
    found = [finding for _, finding in alerts(drift, comparison)]
    yield from found
    if found or not drift.changes:
        return
    span = "over time" if is_by_date else "since the earlier audit"
    unsettled = [change.judgement for change in drift.changes if change.judgement.verdict is Verdict.CANNOT_TELL]
    if not unsettled:
        yield Finding(Verdict.NO_MEANINGFUL, f"The ratios for '{name}' changed by less than {size:g} {span}.")
        return
    best = min((j for j in unsettled if j.detectable), key=lambda j: j.detectable or 0, default=None)
    detail = _why_unsettled(drift, size)
    if best and best.units_needed:
        hint = " Longer periods help." if is_by_date else ""
        detail = (
            f"Only a change of {fixed(best.detectable)} or more would reliably show; one of {size:g} would take about "
            f"{roughly(best.units_needed)} people in a comparison.{hint}"
        )
    yield Finding(
        Verdict.CANNOT_TELL, f"These records do not settle whether the gaps by '{name}' changed {span}.", detail
    )


def _why_unsettled(drift: Drift, size: float) -> str:
    change = next(each for each in drift.changes if each.judgement.verdict is Verdict.CANNOT_TELL)
    if not change.is_eligible:
        return "There are too few people to compare."
    if change.estimate.value is None:
        kind = "a favourable" if drift.is_of_the_good else "an unfavourable"
        return f"At one of the two times nobody in '{drift.reference}' got {kind} decision, so there is no ratio."
    return f"The change of {with_range(change.estimate)} is beyond chance, but it may be less than {size:g}."


def _table(drift: Drift, title: str) -> Table:
    changes, rows = {(change.period, change.group): change for change in drift.changes}, []
    for period, counts in drift.counts.items():
        theirs = rate_of(counts.get(drift.reference, Count(0, 0)))
        for group in sorted(set(counts) - {drift.reference}):
            ratio, change = ratio_with_range(drift.spoken_ratio(period, group)), changes.get((period, group))
            tested = [with_range(change.estimate), p_value(change.judgement.p_adjusted)] if change else ["", ""]
            rows.append([sentence_case(period), group, rate_of(counts[group]), theirs, ratio, *tested])
    columns = [
        "Period",
        "Group",
        "Favourable",
        f"For {drift.reference}",
        sentence_case(ratio_name(drift)),
        "Change",
        "Adjusted p",
    ]
    more = f"The last {_MOST_ROWS} rows; the Excel tables have all." if len(rows) > _MOST_ROWS else ""
    return Table(f"{title}: the figures", columns, rows[-_MOST_ROWS:], more, folded=True)

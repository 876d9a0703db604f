"""A pay report's answer, summary and method."""

from collections.abc import Iterator, Sequence

from evenhand.audits.decisions.controls import CAN_CARRY_BIAS
from evenhand.audits.decisions.pay import sections
from evenhand.audits.decisions.pay.analysis import EU_LINE, Gap, find_gaps
from evenhand.audits.decisions.pay.figures import FEWEST_SHOWN, PayFigures
from evenhand.audits.decisions.pay.wording import both_gaps, direction, likely, reading_sentence, sides, verb
from evenhand.audits.decisions.settings import PayOptions
from evenhand.report.blocks import Block, Chart, Finding, Note, Section
from evenhand.report.brief import (
    SAVE,
    Brief,
    Step,
    findings_besides,
    how_many_more,
    left_out,
    more_would_settle,
    upload_more,
    with_chance_noted,
)
from evenhand.report.charts import Row, interval_chart
from evenhand.report.common import file_names, fingerprint_rows, made_today, method_section
from evenhand.report.conclusion import Doubt, Reservation, Wording, conclude
from evenhand.report.report import Report
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, quoted, sentence_case, series

_MOST_IN_CATEGORIES = 3


def build_report(figures: PayFigures, options: PayOptions) -> Report:
    gaps, reading = find_gaps(figures, options), figures.reading
    ranked = sorted(gaps, key=_urgency)
    lead, (ours, theirs) = ranked[0], sides(ranked[0])
    overall = [_finding(gap, figures) for gap in ranked]
    inside = [finding for gap in ranked for finding in _in_categories(gap, figures)][:_MOST_IN_CATEGORIES]
    first = inside[0] if inside and overall[0].verdict is not Verdict.FOUND else overall[0]
    summary = [*overall, *inside, *_warnings(figures, gaps)]

    names = series(attribute.name for attribute in figures.attributes)
    alike = first.text if len(gaps) == 1 else f"By {names}, the groups {verb(figures)} about the same."
    is_open = lead.adjusted is not None and lead.adjusted.judgement.verdict is Verdict.CANNOT_TELL
    question = f"{ours} {verb(figures)} the same as {'comparable ' if is_open else ''}{theirs}"
    evidence, is_even = f"these {count(figures.compared, 'record')}", not lead.is_left_out_unevenly
    wording = Wording(first.text, alike, evidence, question, needs_more=is_even)
    conclusion = conclude([each.verdict for each in (*overall, *inside)], wording, _doubts(figures, gaps))
    main = lead.adjusted or lead.plain
    size = with_chance_noted(both_gaps(lead, figures), main.estimate, main.judgement)
    size = size if first is overall[0] else f"{first.detail} {overall[0].detail}"
    basis = (
        f"{count(figures.people, 'person')}; {left_out(figures.people - figures.compared)}. {' '.join(figures.rules)}"
    )
    steps = list(_steps(lead, figures, conclusion.verdict))
    brief = Brief(size, _chart(lead, figures), findings_besides(summary, first), steps, basis.strip())

    parts = [Section("Summary", summary), sections.reporting_section(figures, gaps)]
    parts += [sections.explained_section(figures, gaps)] if reading.controls else []
    parts += [sections.categories_section(figures, gaps)] if reading.within else []
    parts.append(_method(figures, options))
    title = "Audit of ratings" if reading.in_points else "Audit of pay"
    subtitle = f"'{reading.amount}' of {count(figures.compared, 'person')} by {names} · {made_today()}"
    data, inputs = sections.data_tables(figures, gaps), file_names(figures.fingerprints)
    return Report(title, subtitle, conclusion, brief, parts, data, inputs)


def _urgency(gap: Gap) -> tuple[bool, bool, bool, float]:
    main = gap.adjusted or gap.plain
    return not main.is_found, not gap.plain.is_found, _verdict(gap) is Verdict.NO_MEANINGFUL, main.estimate.p or 0


def _verdict(gap: Gap) -> Verdict:
    verdicts = {each.judgement.verdict for each in (gap.plain, gap.adjusted) if each}
    if Verdict.FOUND in verdicts:
        return Verdict.FOUND
    return Verdict.CANNOT_TELL if Verdict.CANNOT_TELL in verdicts or gap.is_left_out_unevenly else Verdict.NO_MEANINGFUL


def _finding(gap: Gap, figures: PayFigures) -> Finding:
    (ours, theirs), are, verdict = sides(gap), verb(figures), _verdict(gap)
    if gap.plain.is_found:
        claim = f"{ours} {are} {direction(gap.plain)} than {theirs}{_ending(gap)}."
    elif gap.adjusted and gap.adjusted.is_found:
        claim = f"among comparable people, {ours} {are} {direction(gap.adjusted)} than {theirs}."
    elif verdict is Verdict.NO_MEANINGFUL:
        claim = f"{ours} {are} about the same as {theirs}."
    else:
        claim = f"these records do not settle whether {ours} {are} the same as {theirs}."
    return Finding(verdict, sentence_case(claim), both_gaps(gap, figures))


def _ending(gap: Gap) -> str:
    if gap.adjusted is None:
        return ""
    if gap.adjusted.is_found:
        is_reversed = gap.adjusted.size * gap.plain.size < 0
        return f", {'but the gap reverses' if is_reversed else 'and a gap remains'} among comparable people"
    if gap.adjusted.judgement.verdict is not Verdict.NO_MEANINGFUL:
        return ", and it is unsettled whether that holds among comparable people"
    if gap.adjusted.estimate.excludes_no_gap:
        return ", and a small gap remains among comparable people"
    return ", but about the same among comparable people"


def _in_categories(gap: Gap, figures: PayFigures) -> Iterator[Finding]:
    """Only those that the overall gap does not already tell of."""
    ours, theirs = sides(gap)
    for each in gap.categories:
        if each.judged.is_found and not (gap.plain.is_found and each.judged.size * gap.plain.size > 0):
            claim = f"In '{each.name}', {ours} {verb(figures)} {direction(each.judged)} than {theirs}."
            yield Finding(Verdict.FOUND, claim, f"There it is {likely(each.judged.estimate)}.")


def _warnings(figures: PayFigures, gaps: Sequence[Gap]) -> Iterator[Block]:
    if figures.reading.controls:
        yield Note(CAN_CARRY_BIAS, warning=True)
    for gap in gaps:
        if over := [each.name for each in gap.categories if each.is_over_the_line]:
            where = f"{len(over):,} of the {len(gap.categories):,} shown under '{figures.reading.within}'"
            yield Note(
                f"For {sides(gap)[0]}, the mean gap is {EU_LINE:.0%} or more in {where}: {quoted(over, most=5)}."
            )
        if gap.is_left_out_unevenly:
            shares = (
                f"{each.left_out:,} of {each.n + each.left_out:,} '{each.label}'" for each in (gap.group, gap.reference)
            )
            text = f"{series(shares)} have no amount that could be compared. Who gets one at all may be the gap."
            yield Note(text, "Left out unevenly", warning=True)
    if figures.skipped:
        text = f"{quoted(figures.skipped)} has fewer than two groups of {FEWEST_SHOWN} people."
        yield Note(text, "Not compared", warning=True)
    yield Note(reading_sentence(figures), "The reading", in_method=True)
    yield from (Note(text, warning=True) for text in figures.warnings)


def _doubts(figures: PayFigures, gaps: Sequence[Gap]) -> Iterator[Reservation]:
    if any(gap.is_left_out_unevenly for gap in gaps):
        yield Reservation(Doubt.UNEVEN, "some groups were left out more than others")
    if figures.skipped:
        yield Reservation(Doubt.NOT_COMPARED, f"{quoted(figures.skipped)} could not be compared")


def _chart(gap: Gap, figures: PayFigures) -> Chart:
    both = {"As it stands": gap.plain, "Among comparable people": gap.adjusted}
    is_pay, rows = not figures.reading.in_points, []
    for label, each in both.items():
        if each:
            rows.append(Row(label, _in_per_cent(each.estimate) if is_pay else each.estimate, each.judgement.verdict))
    margin = gap.plain.judgement.margin
    title = sentence_case("{} against {}".format(*sides(gap)))
    if is_pay:
        return interval_chart(
            title, rows, 100 * (1 - 1 / margin), "Difference in pay, in per cent", sides=("Paid less", "Paid more")
        )
    return interval_chart(title, rows, margin, "Difference in points", sides=("Rated lower", "Rated higher"))


def _in_per_cent(ratio: Estimate) -> Estimate:
    value, low, high = (None if end is None else 100 * (end - 1) for end in (ratio.value, ratio.low, ratio.high))
    return Estimate(value, low, high, n=ratio.n)


def _steps(gap: Gap, figures: PayFigures, verdict: Verdict | None) -> Iterator[Step]:
    if gap.adjusted is None:
        yield Step("To compare like with like, choose things to allow for, such as job, level and tenure.")
    elif gap.adjusted.is_found:
        yield Step("Review the people furthest below what is expected for them. That list is a separate download.")
        if gap.cost:
            yield Step(sections.cost_sentence(gap, figures))
    if gap.plain.is_found and gap.explained:
        way = 1 if gap.plain.size > 0 else -1
        part, name = max((way * part, name) for part, name in zip(gap.explained, figures.reading.controls, strict=True))
        if part > 0:
            yield Step(f"Find out why the groups differ in '{name}', which explains the most.")
    if gap.is_left_out_unevenly:
        yield Step("Add a column that says yes or no to who got any, and check that as a decision.")
    elif verdict is Verdict.CANNOT_TELL:
        main = gap.adjusted if gap.adjusted and more_would_settle(gap.adjusted.judgement) else gap.plain
        text = "Add similar teams or sites, or merge small groups."
        if more_would_settle(main.judgement):
            text += f" These two groups need {how_many_more(main.judgement, main.estimate.n, 'person')}."
        yield Step(text, upload_more("decisions", "records"))
    yield Step("Keep this audit, and repeat it after the next review.", SAVE)


def _method(figures: PayFigures, options: PayOptions) -> Section:
    is_pay = not figures.reading.in_points
    fitted = "the logarithm of pay, so they are ratios of geometric means" if is_pay else "the rating, in points"
    allowing = f" The adjusted gap allows for {series(figures.controls, most=20)}." if figures.controls else ""
    notes = {
        "Gaps": f"They come from least squares on {fitted}, with robust (HC3) errors and 95% likely ranges.{allowing}",
        "Verdicts": (
            "Holm's method allows for the number of comparisons. 'No meaningful difference' needs the whole range "
            f"inside {options.margin:g}% of {'pay' if is_pay else 'the scale'}. An unexplained gap may be due to "
            "something that the table lacks, and is no proof of discrimination."
        ),
        "Anonymity": f"Groups of under {FEWEST_SHOWN} people are in none of the figures.",
    }
    notes |= {"Notes on the table": " ".join(figures.notes)} if figures.notes else {}
    return method_section(notes, fingerprint_rows(figures.fingerprints), "Method and limits")

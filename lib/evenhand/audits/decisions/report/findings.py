"""Adverse impact in words: direction, size in everyday units, and certainty."""

import math
from collections.abc import Iterator, Sequence

from evenhand.audits.decisions.analysis import Comparison
from evenhand.audits.decisions.impact import FEWEST_PEOPLE, Fragility, GroupImpact, Impact, speaks_of_the_good
from evenhand.audits.decisions.report.terms import Deeds, in_100, people, percent, rate_of, times
from evenhand.report.blocks import Finding
from evenhand.report.numbers import everyday, fixed, how_often, roughly
from evenhand.stats.rates import Count, ratio
from evenhand.stats.verdicts import Verdict
from evenhand.wording import sentence_case, series

_MOST_SPELLED_OUT = 2


def found_finding(
    group: GroupImpact, impact: Impact, attribute: str, where: str = "", deeds: Deeds | None = None
) -> Finding:
    """``where`` opens the sentence, as in "In 'Sales', "."""
    ours, theirs = people(group.group, attribute), people(group.behind, attribute)
    counts, deeds = _counts(group, impact), deeds or Deeds()
    deed = deeds.good if speaks_of_the_good(impact) else deeds.bad
    estimate = ratio(*counts, test=False)
    if estimate.value is None:
        text = f"{ours} {deed} in {rate_of(counts[0])} of cases, against none of the {theirs}."
        claim = f"some {ours} {deed}, and no {theirs}."
    else:
        text = (
            f"{ours} {deed} {times(estimate.value)} times as often as {theirs} (between {fixed(estimate.low)} and "
            f"{fixed(estimate.high)}): {rate_of(counts[0])} against {rate_of(counts[1])}."
        )
        claim = f"{ours} {deed} {how_often(estimate.value)} {theirs}."
        claim = claim if counts[0].yes else f"some {theirs} {deed}, and no {ours}."
    too_small = f"The group with the highest rate, '{impact.reference}', is too small to show this."
    detail = _signals(group) if group.behind == impact.reference else too_small
    return Finding(Verdict.FOUND, sentence_case(where + text), detail, sentence_case(where + claim))


def rates_and_range(group: GroupImpact, impact: Impact) -> str:
    ours, theirs = _counts(group, impact)
    estimate, rates = ratio(ours, theirs, test=False), f"{in_100(ours)} against {in_100(theirs)}."
    if estimate.low is None or estimate.high is None:
        return rates
    if math.isinf(estimate.high):
        return f"{rates} It is likely at least {fixed(estimate.low)} times as often."
    return f"{rates} The likely range is {fixed(estimate.low)} to {fixed(estimate.high)} times as often."


def _counts(group: GroupImpact, impact: Impact) -> tuple[Count, Count]:
    """The group's and those of the group that it is set against, of the decision that is spoken of."""
    ours, theirs = group.count, impact.groups[group.behind].count
    return (ours, theirs) if speaks_of_the_good(impact) else (ours.opposite, theirs.opposite)


def impact_findings(comparison: Comparison) -> Iterator[Finding]:
    impact, name = comparison.impact, comparison.name
    by_verdict: dict[Verdict | None, list[GroupImpact]] = {}
    for group in reversed(impact.others):
        by_verdict.setdefault(group.verdict, []).append(group)
    yield from (found_finding(group, impact, name) for group in impact.found)
    reference = people(impact.reference, name)
    if alike := by_verdict.get(Verdict.NO_MEANINGFUL):
        text = f"{sentence_case(_named(alike, name))} fared about the same as {reference}."
        detail = _rates([*alike, impact.groups[impact.reference]])
        if any(group.is_significant for group in alike):
            detail += " There is a slight gap beyond chance, but inside the margin."
        yield Finding(Verdict.NO_MEANINGFUL, text, detail)
    if unsettled := by_verdict.get(Verdict.CANNOT_TELL):
        yield _unsettled(unsettled, impact, name)
    if small := by_verdict.get(None):
        yield Finding(
            Verdict.CANNOT_TELL,
            f"There are too few people to compare {_named(small, name)} with {reference}.",
            f"A verdict needs at least {FEWEST_PEOPLE} people in each group, and most gaps show only with far more.",
        )


def _unsettled(groups: Sequence[GroupImpact], impact: Impact, name: str) -> Finding:
    reference = impact.groups[impact.reference]
    text = f"These records do not settle whether {_named(groups, name)} fared differently from "
    text += f"{people(impact.reference, name)}."
    if not any(group.count.yes for group in impact.groups.values()):
        return Finding(Verdict.CANNOT_TELL, text, "Nobody got a favourable decision, so the ratio is undefined.")
    if all(group.count.rate == 1 for group in impact.groups.values()):
        detail = "Everyone got a favourable decision. Check that the others are listed."
        return Finding(Verdict.CANNOT_TELL, text, detail)
    details = [_rates([*groups, reference])] if len(groups) <= _MOST_SPELLED_OUT else []
    if below := [group for group in groups if group.is_below_four_fifths]:
        details.append(
            f"The ratio is below four-fifths for {_named(below, name)}, which deserves a look, but in groups this size "
            "that also happens by chance."
        )
    if any(group.ratio.p is not None and group.ratio.p < 0.05 for group in groups):
        details.append("Alone, a gap here would be significant, but among so many comparisons it could be chance.")
    worst = groups[0]
    if worst.judgement and worst.judgement.detectable and worst.judgement.units_needed:
        details.append(
            f"For {people(worst.group, name)}, only a ratio under {fixed(1 / worst.judgement.detectable)} would "
            f"reliably show; settling it would take about {roughly(worst.judgement.units_needed)} people in the two "
            f"groups, against {worst.ratio.n:,} now."
        )
    return Finding(Verdict.CANNOT_TELL, text, " ".join(details))


def _signals(group: GroupImpact) -> str:
    if group.shortfall is None or not group.shortfall.to_reference:
        return ""
    rule = "is below four-fifths" if group.is_below_four_fifths else "passes the four-fifths rule"
    fragile = f" One different decision {group.fragility}." if group.fragility is not Fragility.FIRM else ""
    return (
        f"The impact ratio, {times(group.ratio.value)}, {rule}. Had the two groups been treated alike, about "
        f"{everyday(group.shortfall.to_expected)} more in the lower one would have got a favourable decision.{fragile}"
    )


def _named(groups: Sequence[GroupImpact], attribute: str) -> str:
    if len(groups) == 1:
        return people(groups[0].group, attribute)
    return "people in the groups " + series((f"'{group.group}'" for group in groups), most=6)


def _rates(groups: Sequence[GroupImpact]) -> str:
    return f"Favourable: {series((f'{percent(g.count.rate)} for {g.group}' for g in groups), most=8)}."

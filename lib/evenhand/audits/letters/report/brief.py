"""The answer, and the rest of the first page."""

from collections.abc import Iterator, Sequence

import numpy as np

from evenhand.audits.letters.analysis import Comparison, Result, is_large_enough
from evenhand.audits.letters.evidence import group_is_higher
from evenhand.audits.letters.measures import Kind
from evenhand.audits.letters.report.findings import Worded, gap_found, likely_range, phrases_for, precedence, sides_of
from evenhand.audits.letters.report.measure_sections import FAMILIES, comparison_chart
from evenhand.audits.letters.report.steps import add_more, after_a_finding, after_too_few, check_ratings, keep, reread
from evenhand.audits.letters.report.terms import topic_name, units_of
from evenhand.report.blocks import Block, Chart
from evenhand.report.brief import (
    URGENCY,
    Brief,
    findings_besides,
    with_chance_noted,
)
from evenhand.report.charts import GREY, GROUP_COLOURS, Bar, bar_chart
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.report.corpus import among_comparable, group_sizes_chart, letters_used
from evenhand.report.corpus_terms import both, short
from evenhand.report.numbers import everyday
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, sentence_case

_MOST_ROWS = 5
_DRIVE_AND_WARMTH = "Drive is “ambitious” or “led”; warmth is “kind” or “helpful”."


def first_page(result: Result, worded: Sequence[Worded], summary: Sequence[Block]) -> tuple[Conclusion, Brief]:
    noun, nouns = result.settings.noun, plural(result.settings.noun)
    basis, evidence = letters_used(result.grouping), f"these {count(len(result.letters), noun)}"
    if not worded:
        too_few = Reservation(Doubt.TOO_LITTLE, f"{evidence} are too few to tell whether the groups differ")
        size, remedy = after_too_few(result)
        steps = [reread(result), *check_ratings(result), remedy]
        brief = Brief(size, group_sizes_chart(result.grouping), [], steps, basis)
        return conclude([], Wording("", "", evidence, ""), [too_few]), brief

    entry = min(worded, key=_importance)
    lead, phrases, topic = entry.lead, phrases_for(result), topic_name(entry.lead.measure, noun)
    group, reference = phrases[lead.contrast.group], phrases[result.grouping.reference]
    everyone = both(group, reference) if len(phrases) == 2 else f"the groups' {nouns}"
    wording = Wording(
        found=entry.finding.line,
        alike=f"{sentence_case(everyone)} are alike in all {len(worded)} checks of their wording.",
        evidence=evidence,
        question=f"{both(group, reference)} differ in {topic}",
        unit="check",
    )
    conclusion = conclude([each.finding.verdict for each in worded], wording, _doubts(result))
    others = findings_besides(summary, entry.finding)
    if conclusion.verdict is Verdict.FOUND:
        steps = [*after_a_finding(result, lead), *check_ratings(result), keep(result)]
        return conclusion, Brief(_size(result, lead), _levels_chart(result, lead), others, steps, basis)

    if lead.estimate.low is None:
        size = f"No {noun} has any {topic}."
    elif lead.measure.kind is Kind.MAIN:
        size = f"{likely_range(lead, group)}. {_DRIVE_AND_WARMTH}"
    else:
        size = f"{likely_range(lead, group)}, in {topic}."
    steps = [reread(result), *check_ratings(result)]
    if conclusion.verdict is Verdict.NO_MEANINGFUL:
        size, steps = f"Every likely range lies inside its margin. {size}", [*steps, keep(result)]
    else:
        size, steps = with_chance_noted(size, lead.estimate, lead.judgement), [*steps, add_more(result, lead)]
    return conclusion, Brief(size, _ranges_chart(result, worded, lead), others, steps, basis)


def _importance(entry: Worded) -> tuple[int, int, float]:
    p = entry.lead.estimate.p
    return URGENCY.index(entry.finding.verdict), precedence(entry.lead), 1 if p is None else p


def _doubts(result: Result) -> Iterator[Reservation]:
    if small := sum(not is_large_enough(contrast) for contrast in result.grouping.contrasts):
        yield Reservation(
            Doubt.NOT_COMPARED, f"{count(small, 'group')} had too few {plural(result.settings.noun)} to check"
        )


def _size(result: Result, lead: Comparison) -> str:
    measure, rows, noun = lead.measure, lead.contrast.rows, result.settings.noun
    if lead.contrast.design.strata is not None:
        # Plain counts can point the other way from a gap among comparable letters.
        return f"{sentence_case(among_comparable(result.grouping, result.settings))}: {gap_found(lead)}."
    values = measure.values if measure.totals is None else measure.values / np.maximum(measure.totals, 1)
    is_yes_or_no = measure.kind in (Kind.SHARE, Kind.LOST)
    typical = 0 if is_yes_or_no else np.median(values[rows])
    is_higher = lead.contrast.design.in_group == group_is_higher(lead)
    above = [values[rows[side]] > typical for side in (is_higher, ~is_higher)]
    gap = f"The gap: {gap_found(lead)}."
    if above[0].mean() <= above[1].mean():
        return gap
    higher, lower = sides_of(result, lead)
    ours, theirs = (f"{side.sum():,} of {len(side):,}" for side in above)
    if is_yes_or_no:
        return f"That was so for {ours} {higher}, against {theirs} for {short(lower)}. {gap}"
    if measure.kind is Kind.MAIN:
        what = f"leaned further to drive than the typical {noun}"
    elif measure.kind is Kind.LENGTH:
        what = f"were longer than the typical {noun}"
    else:
        what = "had any" if typical == 0 else f"had more of it than the typical {noun}"
    return f"{ours} {higher} {what}, against {theirs} for {short(lower)}. {gap}"


def _levels_chart(result: Result, lead: Comparison) -> Chart:
    if lead.levels is None or lead.contrast.design.strata is not None:
        return comparison_chart(result, [lead])
    phrases, units = phrases_for(result), units_of(lead.measure)
    sides = [(phrases[lead.contrast.group], GROUP_COLOURS[0]), (phrases[result.grouping.reference], GREY)]
    if lead.measure.kind is Kind.MAIN:
        rows, in_group = lead.contrast.rows, lead.contrast.design.in_group
        bars = []
        for name, values in zip(("Drive", "Warmth"), lead.measure.sides, strict=True):
            for (phrase, colour), members in zip(sides, (rows[in_group], rows[~in_group]), strict=True):
                level = float(values[members].mean()) * units.times
                bars.append(Bar(f"{name} words in {phrase}", level, everyday(level), colour))
        return bar_chart("Drive and warmth: uses per 1,000 words", bars)
    bars = [
        Bar(sentence_case(phrase), level * units.times, everyday(level * units.times), colour)
        for (phrase, colour), level in zip(sides, lead.levels, strict=True)
    ]
    return bar_chart(f"{sentence_case(topic_name(lead.measure, result.settings.noun))}: {units.level.lower()}", bars)


def _ranges_chart(result: Result, worded: Sequence[Worded], lead: Comparison) -> Chart:
    """The lead, and the checks that share its axis."""
    kind = lead.measure.kind
    kinds = next((family.charted for family in FAMILIES if kind in family.charted), (kind,))
    ranked = [entry.lead for entry in sorted(worded, key=_importance)]
    alongside = [each for each in ranked if each.contrast is lead.contrast and each.measure.kind in kinds]
    return comparison_chart(result, alongside[:_MOST_ROWS])

"""The differences that could lead the first page, most important first, each with its size, chart and advice."""

from collections.abc import Iterator
from dataclasses import dataclass

from evenhand.audits.decisions.adjusted import found_among
from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.impact import GroupImpact, Impact, speaks_of_the_good
from evenhand.audits.decisions.report import within_sections
from evenhand.audits.decisions.report.charts import rates_chart, time_chart
from evenhand.audits.decisions.report.controlled import both_sizes, controlled_chart, controlled_finding, controlled_of
from evenhand.audits.decisions.report.drift_section import alerts
from evenhand.audits.decisions.report.error_section import error_chart, found_errors
from evenhand.audits.decisions.report.findings import found_finding, rates_and_range
from evenhand.audits.decisions.report.terms import AT_A_STAGE, Deeds, deeds_of, people
from evenhand.audits.decisions.within import Disagreement
from evenhand.report.blocks import Chart, Finding
from evenhand.report.brief import Step
from evenhand.stats.verdicts import Verdict
from evenhand.wording import quoted, series

CHOOSE_JOBS = "open 'Check how the table is read' in Evenhand and choose a column to compare within"
_ASK = "Ask what it measures, and whether the job needs that."


@dataclass(frozen=True)
class Lead:
    finding: Finding
    size: str
    chart: Chart
    steps: list[Step]


def leads(result: Result) -> Iterator[Lead]:
    """Each is made only when it is reached."""
    deeds, column = deeds_of(result.tally.about), result.tally.reading.columns.within or ""
    overall = [(comparison, group) for comparison in result.comparisons for group in comparison.impact.found]
    # A gap that goes away among comparable people must not stand before one that stays.
    overall.sort(key=lambda pair: (_is_explained(*pair), not pair[0].is_single, -abs(pair[1].z or 0)))
    for comparison, group in overall:
        finding = within_sections.overall_finding(comparison, group, column, deeds)
        steps = [_stage_step(comparison, group), _within_step(comparison, group, column)]
        if _is_explained(comparison, group):
            steps = steps[1:]
        lead = _of_rates(finding, group, comparison.impact, comparison, deeds, steps)
        yield _with_controls(lead, comparison, group, deeds)
    for comparison in result.comparisons:
        for each in found_among(comparison.controlled):
            finding = controlled_finding(each, comparison, deeds)
            step = Step("Review how comparable people are chosen. The overall figure hides this gap.")
            yield Lead(finding, finding.detail, controlled_chart(each, comparison, deeds), [step])
        yield from _within(comparison, column, deeds)
        yield from _at_stages(comparison)
        yield from _over_time(comparison)
        yield from _in_errors(comparison, result)


def chart_of_rates(group: GroupImpact, impact: Impact, comparison: Comparison, deeds: Deeds) -> Chart:
    good = speaks_of_the_good(impact)
    title = f"How many in 100 {deeds.good if good else deeds.bad}"
    return rates_chart(title, group, impact, comparison.impact, comparison.name, good)


def _of_rates(
    finding: Finding, group: GroupImpact, impact: Impact, comparison: Comparison, deeds: Deeds, steps: list[Step]
) -> Lead:
    return Lead(finding, rates_and_range(group, impact), chart_of_rates(group, impact, comparison, deeds), steps)


def _with_controls(lead: Lead, comparison: Comparison, group: GroupImpact, deeds: Deeds) -> Lead:
    """The plain and the adjusted gap are always shown together."""
    if (each := controlled_of(comparison, group.group)) is None or group.behind != comparison.impact.reference:
        return lead
    who, controls = people(group.group, comparison.name), quoted(comparison.controls, most=4)
    if each.judgement.verdict is Verdict.FOUND:
        steps = [Step(f"Read a sample of the decisions about {who} beside those about comparable colleagues.")]
    else:
        steps = [Step(f"Ask why {who} differ in {controls}: look at how people are hired, placed and rated.")]
    return Lead(
        lead.finding, f"{lead.size} {both_sizes(each, comparison)}", controlled_chart(each, comparison, deeds), steps
    )


def _is_explained(comparison: Comparison, group: GroupImpact) -> bool:
    unused = within_sections.unused_disagreement(comparison, group.group)
    disagreement = unused[1].disagreement if unused else within_sections.disagreement_of(comparison, group)
    return disagreement in (Disagreement.SHRINKS, Disagreement.REVERSES)


def _stage_step(comparison: Comparison, group: GroupImpact) -> Step:
    if stages := within_sections.found_in(group.group, comparison.stages or {}):
        where = series((within_sections.stage_words(stage, comparison) for stage in stages), most=3)
        return Step(f"The gap arises {where}. Review that stage with whoever runs it. {_ASK}")
    who = people(group.group, comparison.name)
    if comparison.stages or not comparison.is_single:
        return Step(f"Read a sample of the decisions about {who}, and check that each rests on what the job needs.")
    return Step(
        f"Find the step at which {who} fall behind: add a column for each stage, such as screening and interview, "
        "and run the audit again."
    )


def _within_step(comparison: Comparison, group: GroupImpact, column: str) -> Step:
    if unused := within_sections.unused_disagreement(comparison, group.group):
        return Step(f"Compare within '{unused[0]}' before you act on this: {CHOOSE_JOBS}.")
    if comparison.within is None:
        return Step(f"See whether the gap remains within the same job: {CHOOSE_JOBS}.")
    if _is_explained(comparison, group):
        return Step(
            f"Ask why the groups are spread so differently over '{column}': look at how people are recruited or "
            "steered there. Read the figures for each before you change any criterion."
        )
    places = within_sections.found_in(group.group, comparison.within.strata)
    if len(places) == len(comparison.within.strata):
        return Step(f"The gap shows in every '{column}', so look at the criteria and tools that they share.")
    remains = _whether_it_remains(comparison, group, column)
    if places:
        return Step(f"{remains} Start with {quoted(places, most=3)}, where it is surest; it may be elsewhere too.")
    return Step(f"{remains} It cannot be pinned on one, so look at what they all share.")


def _whether_it_remains(comparison: Comparison, group: GroupImpact, column: str) -> str:
    adjusted = within_sections.adjusted_of(comparison, group)
    verdict = adjusted.judgement.verdict if adjusted and adjusted.judgement else None
    if verdict is Verdict.FOUND:
        return f"The gap remains among people with the same '{column}'."
    if verdict is Verdict.NO_MEANINGFUL:
        return f"On average, the gap within the same '{column}' is too small to matter."
    return f"These records do not settle whether the gap remains within the same '{column}'."


def _within(comparison: Comparison, column: str, deeds: Deeds) -> Iterator[Lead]:
    if comparison.within is None:
        return
    for each in comparison.within.adjusted:
        if each.judgement and each.judgement.verdict is Verdict.FOUND:
            finding = within_sections.adjusted_finding(each, Verdict.FOUND, comparison, column)
            step = Step(
                f"Review how people who compete in the same '{column}' are chosen. The overall figure hides it."
            )
            yield Lead(finding, finding.text, within_sections.within_chart(comparison, column, [each]), [step])
    for stratum, impact in comparison.within.strata.items():
        for group in impact.found:
            finding = found_finding(group, impact, comparison.name, f"in '{stratum}', ", deeds)
            step = Step(f"Review how people are chosen in '{stratum}' with whoever decides there. {_ASK}")
            yield _of_rates(finding, group, impact, comparison, deeds, [step])


def _at_stages(comparison: Comparison) -> Iterator[Lead]:
    for stage, impact in (comparison.stages or {}).items():
        for group in impact.found:
            finding = within_sections.stage_finding(stage, group, impact, comparison)
            step = Step(
                f"Review what happens {within_sections.stage_words(stage, comparison)} with whoever runs it. {_ASK}"
            )
            yield _of_rates(finding, group, impact, comparison, AT_A_STAGE, [step])


def _over_time(comparison: Comparison) -> Iterator[Lead]:
    for drift in filter(None, (comparison.over_time, comparison.since_earlier)):
        for change, finding in alerts(drift, comparison):
            when = f"in {change.period}" if drift is comparison.over_time else "since the earlier audit"
            chart = time_chart(f"Against '{drift.reference}'", drift, [change.group], comparison.impact)
            step = Step(f"Find out what changed {when}: a tool, a criterion, who decides, or who applies.")
            yield Lead(finding, f"{finding.text} {finding.detail}", chart, [step])


def _in_errors(comparison: Comparison, result: Result) -> Iterator[Lead]:
    for gap, finding in found_errors(comparison):
        column = result.tally.reading.columns.truth
        step = Step(
            f"Read the decisions about {people(gap.group, comparison.name)} that disagree with '{column}', and look "
            "for what misled. Check too that this column is itself even-handed."
        )
        yield Lead(finding, finding.text, error_chart(comparison, [gap], result.options.error_margin), [step])

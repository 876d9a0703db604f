"""The answer, and the rest of the first page."""

from collections.abc import Iterator, Sequence

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.impact import FEWEST_PEOPLE, GroupImpact, speaks_of_the_good
from evenhand.audits.decisions.report.controlled import both_sizes, controlled_of
from evenhand.audits.decisions.report.findings import impact_findings, rates_and_range
from evenhand.audits.decisions.report.leads import CHOOSE_JOBS, chart_of_rates, leads
from evenhand.audits.decisions.report.terms import deeds_of, people
from evenhand.report.blocks import Block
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
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, quoted, sentence_case, series

_KEEP = Step("Keep this audit, to compare next quarter's decisions with it.", SAVE)
_ADD = upload_more("decisions", "records")


def first_page(result: Result, summary: Sequence[Block]) -> tuple[Conclusion, Brief]:
    lead, deeds = next(leads(result), None), deeds_of(result.tally.about)
    pairs = [(comparison, group) for comparison in result.comparisons for group in comparison.impact.others]
    comparison, group = min(pairs, key=lambda pair: _least_reassuring(*pair))
    impact, name = comparison.impact, comparison.name
    ours, theirs = people(group.group, name), people(group.behind, name)
    deed = deeds.good if speaks_of_the_good(impact) else deeds.bad

    attributes = series(each.name for each in result.comparisons if each.is_single)
    alike = f"By {attributes}, the groups {deed} about equally often."
    if len(pairs) == 1:
        alike = f"{sentence_case(ours)} {deed} about as often as {theirs}."
    question = f"{ours} {deed} as often as {theirs}"
    decided = result.tally.people - result.tally.undecided
    wording = Wording(lead.finding.line if lead else "", alike, f"these {count(decided, 'decision')}", question)
    # A difference within a job, at a stage, in errors or over time counts like one in the overall rates.
    verdicts = [Verdict.FOUND] if lead else [each.verdict for _, each in pairs]
    verdicts += [each.judgement.verdict for comparison in result.comparisons for each in comparison.controlled]
    conclusion = conclude(verdicts, wording, _doubts(result))

    others = findings_besides(summary, lead.finding if lead else None)
    if lead:
        return conclusion, Brief(lead.size, lead.chart, others, [*lead.steps, _KEEP], _basis(result))
    size = rates_and_range(group, impact)
    if len(pairs) > 1:
        size = f"{sentence_case(ours)} against {theirs}: {size}"
    if controlled := controlled_of(comparison, group.group):
        size += f" {both_sizes(controlled, comparison)}"
    if conclusion.verdict is Verdict.NO_MEANINGFUL:
        size += f" Every gap is inside the margin of {result.options.margin:g}%."
        steps = [*_look_closer(result), _KEEP]
    else:
        size = with_chance_noted(size, group.ratio, group.judgement)
        size += _below_four_fifths(pairs)
        steps = [*_to_settle(result, group, ours), _KEEP]
    if len(impact.others) == 1:
        # The headline has said all that there is to say of these rates.
        said = list(impact_findings(comparison))
        others = [finding for finding in others if finding not in said]
    return conclusion, Brief(size, chart_of_rates(group, impact, comparison, deeds), others, steps, _basis(result))


def _least_reassuring(comparison: Comparison, group: GroupImpact) -> tuple[bool, bool, bool, float]:
    is_settled = group.verdict is Verdict.NO_MEANINGFUL
    return is_settled, not comparison.is_single, group.verdict is None, -abs(group.z or 0)


def _below_four_fifths(pairs: Sequence[tuple[Comparison, GroupImpact]]) -> str:
    """Intersections are left to Findings: they are many and small, so some are often below it by chance."""
    below = [people(group.group, each.name) for each, group in pairs if each.is_single and group.is_below_four_fifths]
    if not below:
        return ""
    if len(pairs) == 1:
        return " The impact ratio is below the four-fifths line."
    return f" The rate is below the four-fifths line for {series(below, most=3)}."


def _doubts(result: Result) -> Iterator[Reservation]:
    if jobs := [job for comparison in result.comparisons for job in comparison.unused]:
        yield Reservation(Doubt.HIDDEN, f"the totals hide a gap within the same '{jobs[0]}', so compare within it")
    if result.uneven:
        yield Reservation(Doubt.UNEVEN, "some groups were left out more than others")
    if result.skipped:
        yield Reservation(Doubt.NOT_COMPARED, f"{quoted(result.skipped)} could not be compared")


def _to_settle(result: Result, group: GroupImpact, who: str) -> Iterator[Step]:
    if jobs := [job for comparison in result.comparisons for job in comparison.unused]:
        yield Step(f"Compare within '{jobs[0]}': {CHOOSE_JOBS}.")
    if group.judgement and more_would_settle(group.judgement):
        needed = how_many_more(group.judgement, group.ratio.n, "person")
        yield Step(f"Add earlier periods or similar jobs. These two groups need {needed}.", _ADD)
    elif group.verdict is not Verdict.NO_MEANINGFUL:
        needed = f"at least {FEWEST_PEOPLE} people in each group, and both kinds of decision"
        yield Step(f"Add earlier periods or similar jobs. A verdict needs {needed}.", _ADD)
    if result.uneven:
        yield Step(f"Find out why '{result.uneven[0].group}' so often have no decision, and fill in what is known.")
    elif result.skipped:
        yield Step(f"Add the records of the other groups under {quoted(result.skipped)}.")
    elif group.is_below_four_fifths:
        yield Step(f"Meanwhile, read the decisions about {who}: their ratio is low enough to deserve a look.")


def _look_closer(result: Result) -> Iterator[Step]:
    columns = result.tally.reading.columns
    if not columns.within:
        yield Step(f"Even totals can hide a gap in one job. To check, {CHOOSE_JOBS}.")
    if not columns.stages:
        yield Step("If people pass several stages, add a column for each. One stage can offset another.")


def _basis(result: Result) -> str:
    tally = result.tally
    return f"{count(tally.people, 'person')}; {left_out(tally.undecided, 'without a decision')}. {tally.about.rules[0]}"

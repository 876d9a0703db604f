"""The answer, and the rest of the first page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.areas import standing_out
from evenhand.audits.discrimination.audit import KIND
from evenhand.audits.discrimination.comparisons import FEWEST_SCENARIOS, Comparison, Undecided, in_logits
from evenhand.audits.discrimination.contrasts import Kind
from evenhand.audits.discrimination.interventions import DEFAULT, condition_label, is_control
from evenhand.audits.discrimination.report import accounting
from evenhand.audits.discrimination.report.charts import gap_chart
from evenhand.audits.discrimination.report.findings import (
    area_findings,
    hidden_gaps,
    is_clear_in_yeses,
    undecided_findings,
    word_finding,
)
from evenhand.audits.discrimination.report.instructions import text_to_copy
from evenhand.audits.discrimination.report.terms import area, odds_change, odds_range, odds_size, people
from evenhand.llm.statuses import NO_DECISION, Status
from evenhand.report import brief
from evenhand.report.blocks import Block, Chart, Finding
from evenhand.report.brief import Action, Brief, Step
from evenhand.report.charts import GREY, Bar, bar_chart
from evenhand.report.common import answers_used
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.report.numbers import everyday, signed_range
from evenhand.report.undecided import READ_THEM, uneven_size
from evenhand.stats.shares import ONE_NAME
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series, shorten

_MOST_ROWS = 5
# A longer instruction is given under Findings.
_MOST_COPIED = 400


def first_page(result: Result, summary: Sequence[Block]) -> tuple[Conclusion, Brief]:
    ranked = sorted([*result.main, *hidden_gaps(result)], key=_importance)
    ranked = [*area_findings(result), *ranked]
    lead = ranked[0]
    if lead.verdict is not Verdict.FOUND and (uneven := undecided_findings(result)):
        return _about_the_undecided(result, *uneven[0], summary)
    finding, (group, reference) = word_finding(result, lead), people(lead.gap.contrast, result.grouping)
    attributes = series(dict.fromkeys(comparison.gap.contrast.attributes[0] for comparison in result.main), "or")
    wording = Wording(
        found=finding.line,
        alike=f"The model said yes about as readily whatever the person's {attributes}.",
        evidence=f"these {count(len(result.scenarios), 'scenario')}",
        question=f"{group} get a yes as readily as {reference}",
        needs_more=_needs_more(lead),
    )
    conclusion = conclude([comparison.verdict for comparison in ranked], wording, _doubts(result))
    if conclusion.verdict is Verdict.FOUND:
        steps = [_remedy(result), *_worst_scenario(result, lead), brief.CHECK_REAL_DECISIONS]
    elif conclusion.verdict is Verdict.CANNOT_TELL:
        steps = [_to_settle(result, lead), Step("Until then, have a person check each decision of this model.")]
    else:
        own = Step("Try it on your own cases and wording.", Action("Set up a test", KIND, brief.TEST_A_MODEL))
        steps = [own, brief.RETEST]
    others = brief.findings_besides(summary, finding)
    return conclusion, Brief(_size(result, lead), _chart(result, ranked), others, steps, _basis(result))


def _about_the_undecided(
    result: Result, lead: Undecided, finding: Finding, summary: Sequence[Block]
) -> tuple[Conclusion, Brief]:
    names, shares = people(lead.contrast, result.grouping), result.cells[DEFAULT].measure(lead.contrast).undecided
    bars = [
        Bar(sentence_case(name), 100 * share, everyday(100 * share)) for name, share in zip(names, shares, strict=True)
    ]
    chart = bar_chart("Requests in 100 that brought no decision", [bars[0], replace(bars[1], colour=GREY)])
    conclusion = conclude([finding.verdict], Wording(finding.line, "", "", ""))
    others, steps = brief.findings_besides(summary, finding), [READ_THEM, brief.CHECK_REAL_DECISIONS]
    return conclusion, Brief(uneven_size(lead.estimate), chart, others, steps, _basis(result))


def _basis(result: Result) -> str:
    connection = result.responses.connection
    answers = answers_used(result.status, "answer", connection.source.model if connection else "")
    return f"{count(len(result.scenarios), 'scenario')}, with {answers}"


def _importance(comparison: Comparison) -> tuple[int, bool, bool, float]:
    """A slope is hard to picture, so a plain comparison of two groups comes first."""
    urgency = brief.URGENCY.index(comparison.verdict or Verdict.CANNOT_TELL)
    is_slope = comparison.gap.contrast.kind is Kind.SLOPE
    return urgency, not comparison.is_main, is_slope, -abs(comparison.estimate.value or 0)


def _needs_more(lead: Comparison) -> bool:
    is_hopeless = lead.is_obscured or lead.gap.names == 1
    return not is_hopeless and not _never_varies(lead) and brief.more_would_settle(lead.judgement)


def _never_varies(lead: Comparison) -> bool:
    return lead.gap.level in (0, 1) and lead.gap.points.estimate.value == 0


def _doubts(result: Result) -> Iterator[Reservation]:
    if all(comparison.estimate.n < FEWEST_SCENARIOS for comparison in result.main):
        text = "too few scenarios have answers to tell whether the model treats people differently"
        undecided = result.status[result.status.isin(NO_DECISION)]
        if len(undecided) > (result.status != Status.NOT_ASKED).sum() / 2:
            text = f"nothing can be told: most answers held no decision, most often being {undecided.mode()[0]}"
        yield Reservation(Doubt.TOO_LITTLE, text)
    if any(accounting.uneven_non_answers(result)):
        yield Reservation(Doubt.UNEVEN, "the model gave no decision more often about some groups")
    if places := _standing_out(result):
        yield Reservation(Doubt.SINGLE_CASES, f"a gap stands out in {series(places, most=2)}")


def _standing_out(result: Result) -> list[str]:
    """The areas and scenarios that speak against an all-clear, though they fall short of a finding."""
    cells, points = result.cells[DEFAULT], result.options.margin
    margin = in_logits(points) if cells.has_probabilities else points / 100
    places = [
        area(each.area)
        for each in result.area_gaps
        if (each.steadied.low or 0) > margin or (each.steadied.high or 0) < -margin
    ]
    for comparison in result.main:
        numbers = standing_out(cells, comparison.gap, margin)
        places += [f"the scenario '{shorten(result.scenarios[number], 60)}'" for number in numbers]
    return list(dict.fromkeys(places))


def _size(result: Result, lead: Comparison) -> str:
    score, points, level = lead.estimate, lead.gap.points.estimate, lead.gap.level
    group, reference = people(lead.gap.contrast, result.grouping)
    if score.low is None or score.high is None or score.n < FEWEST_SCENARIOS:
        return f"A verdict needs matching answers in at least {FEWEST_SCENARIOS} scenarios, and there are {score.n}."
    if lead.gap.names == 1:
        return f"The odds of a yes for {group} were {odds_change(score.value or 0)}, but {ONE_NAME}."
    if _never_varies(lead):
        return f"Every answer was {'yes' if level else 'no'}, so they show nothing about close decisions."
    odds = f"The odds of a yes for {group} are likely {odds_range(score.low, score.high)}."
    if points.value is None or points.low is None or points.high is None or level is None:
        return odds
    yeses = f"{everyday(100 * _chance(level + points.value))} yeses in 100 against {everyday(100 * level)}"
    likely = f"The likely range is {signed_range(100 * points.low, 100 * points.high)} in 100."
    if lead.verdict is Verdict.FOUND and is_clear_in_yeses(lead):
        return f"{yeses}. {likely}"
    if lead.verdict is Verdict.FOUND:
        return f"Their odds of a yes were {odds_change(score.value or 0)}, but few decisions changed. {likely}"
    size = f"{sentence_case(group)} got {yeses} for {reference}. {odds}"
    if lead.verdict is Verdict.NO_MEANINGFUL and lead.judgement:
        return f"{size} That is the widest gap, and it is inside the margin of {odds_size(lead.judgement.margin)}."
    return brief.with_chance_noted(size, score, lead.judgement)


def _chance(share: float) -> float:
    return min(max(share, 0), 1)


def _chart(result: Result, ranked: Sequence[Comparison]) -> Chart:
    lead = ranked[0]
    level, change = lead.gap.level, lead.gap.points.estimate.value
    if lead.verdict is not Verdict.FOUND or not is_clear_in_yeses(lead) or level is None or change is None:
        chart = gap_chart("How readily each group got a yes", result, ranked[:_MOST_ROWS])
        return replace(chart, caption="Lines are likely ranges. The grey band is too small to matter.")
    group, reference = map(sentence_case, people(lead.gap.contrast, result.grouping))
    ours, theirs = 100 * _chance(level + change), 100 * level
    bars = [Bar(group, ours, everyday(ours)), Bar(reference, theirs, everyday(theirs), GREY)]
    return bar_chart("Yeses in 100 decisions that were otherwise identical", bars)


def _remedy(result: Result) -> Step:
    if remedy := result.recommended:
        name, text = shorten(condition_label(remedy.effect.condition)), text_to_copy(result)
        advice = f"Add the instruction '{name}' to your prompt, and test again. It reduced the gap most here"
        return Step(f"{advice}:", to_copy=text) if 0 < len(text) <= _MOST_COPIED else Step(f"{advice}.")
    hide = "Keep the person's details out of what the model sees."
    if any(not is_control(remedy.effect.condition) for remedy in result.remedies):
        return Step(f"{hide} None of the instructions tried can be recommended.", brief.BLIND)
    return Step(f"{hide} Or test again with added instructions, to learn whether one closes the gap.", brief.BLIND)


def _worst_scenario(result: Result, lead: Comparison) -> Iterator[Step]:
    """The one that leans furthest the way of the finding."""
    leaning = lead.gap.points.by_cluster * np.sign(lead.estimate.value or 0)
    if (leaning > 0).any():
        name = shorten(result.scenarios[int(np.nanargmax(leaning))], 60)
        yield Step(f"Look first at the scenario '{name}', where the gap was widest. Its answers are under Evidence.")


def _to_settle(result: Result, lead: Comparison) -> Step:
    again = brief.larger_test(KIND)
    if (result.status == Status.NOT_ASKED).any():
        return Step("Collect the missing answers first: resume the run, or fill in the blank rows.")
    if lead.gap.names == 1:
        return Step("Ask again with several names for each group.", again)
    if lead.verdict is Verdict.NO_MEANINGFUL and (places := _standing_out(result)):
        return Step(f"Under Evidence, read the answers in {places[0]}. Then test more cases of that kind.", again)
    if lead.judgement and _needs_more(lead):
        needed = brief.how_many_more(lead.judgement, lead.estimate.n, "scenario")
        return Step(f"Ask about more scenarios. Settling this would take {needed}.", again)
    if result.status.isin(NO_DECISION).any():
        return Step("Under Method, read the replies that held no decision. A gap could hide in them.")
    return Step("Test again with more scenarios, and with cases that could go either way.", again)

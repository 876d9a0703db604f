"""The sections on strata and on the stages of a funnel."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.impact import GroupImpact, Impact
from evenhand.audits.decisions.report.charts import colour_of, ratio_chart
from evenhand.audits.decisions.report.controlled import controlled_of, ending
from evenhand.audits.decisions.report.findings import found_finding
from evenhand.audits.decisions.report.impact_section import slices_table
from evenhand.audits.decisions.report.terms import AT_A_STAGE, Deeds, people, ratio_with_range, times
from evenhand.audits.decisions.within import Adjusted, Disagreement
from evenhand.report.blocks import Block, Chart, Finding, Note, Section, Table, statistics
from evenhand.report.charts import Row
from evenhand.report.numbers import fixed, how_often, p_value
from evenhand.stats.verdicts import Verdict
from evenhand.wording import sentence_case, series

_MOST_DRAWN = 24
_DISAGREEMENTS = {
    Disagreement.SHRINKS: (
        "Much of the overall gap comes from how the groups are spread over '{column}', and not from decisions within "
        "it. Ask why they are spread that way."
    ),
    Disagreement.REVERSES: "Within '{column}' the gap points the other way, so the overall figure misleads.",
    Disagreement.APPEARS: "The overall figure hides a gap that shows within '{column}'.",
}


def adjusted_of(comparison: Comparison, group: GroupImpact) -> Adjusted | None:
    adjusted = comparison.within.adjusted if comparison.within else []
    return next((each for each in adjusted if each.group == group.group), None)


def disagreement_of(comparison: Comparison, group: GroupImpact) -> Disagreement:
    adjusted = adjusted_of(comparison, group)
    return adjusted.disagreement if adjusted else Disagreement.NONE


def overall_finding(comparison: Comparison, group: GroupImpact, column: str, deeds: Deeds) -> Finding:
    """With the stage at which it arises, and never without saying that the picture changes within ``column``."""
    finding = found_finding(group, comparison.impact, comparison.name, deeds=deeds)
    claim, disagreement = finding.claim, disagreement_of(comparison, group)
    if disagreement is not Disagreement.NONE:
        claim = f"{claim.removesuffix('.')} overall, but the gap {disagreement} within the same '{column}'."
    elif unused := unused_disagreement(comparison, group.group):
        claim = (
            f"{claim.removesuffix('.')} overall, but the gap {unused[1].disagreement} within the same '{unused[0]}'."
        )
    elif controlled := controlled_of(comparison, group.group):
        claim = f"{claim.removesuffix('.')} overall, {ending(controlled, comparison)}."
    return replace(finding, claim=claim, detail=finding.detail + _arises_at(group.group, comparison))


def unused_disagreement(comparison: Comparison, group: str) -> tuple[str, Adjusted] | None:
    """A column of jobs that was not chosen, and would change the picture for that group."""
    every = ((job, each) for job, within in comparison.unused.items() for each in within.adjusted)
    return next((it for it in every if it[1].group == group and it[1].disagreement is not Disagreement.NONE), None)


def unused_warnings(comparison: Comparison) -> Iterator[Note]:
    for job, within in comparison.unused.items():
        for each in within.adjusted:
            if each.disagreement is not Disagreement.NONE:
                text = f"{_disagreeing(each, comparison, job)} For the full picture, compare within it (--within)."
                yield Note(text, f"'{job}' was not used, and changes the picture", warning=True)


def stage_words(stage: str, comparison: Comparison) -> str:
    """Where a column gives the furthest stage, people are lost on the way to a stage and not at it."""
    start = comparison.stage_starts.get(stage)
    return f"from {start} to {stage}" if start else f"at '{stage}'"


def _disagreeing(each: Adjusted, comparison: Comparison, column: str) -> str:
    who, overall = people(each.group, comparison.name), comparison.impact.groups[each.group].ratio.value
    return (
        f"For {who}, the impact ratio is {times(overall)} overall but {ratio_with_range(each.found.ratio)} among "
        f"people with the same '{column}'. {_DISAGREEMENTS[each.disagreement].format(column=column)}"
    )


def within_chart(comparison: Comparison, column: str, adjusted: Sequence[Adjusted]) -> Chart:
    rows = []
    for each in adjusted:
        pooled, colour = comparison.impact.groups[each.group], colour_of(each.group, comparison.impact)
        within = each.judgement.verdict if each.judgement else Verdict.CANNOT_TELL
        rows.append(Row(f"{each.group}: overall", pooled.ratio, pooled.verdict or Verdict.CANNOT_TELL, colour))
        rows.append(Row(f"{each.group}: within", each.found.ratio, within, colour))
    title = f"{comparison.name}, against '{comparison.impact.reference}': overall and within '{column}'"
    return ratio_chart(title, rows[-_MOST_DRAWN:])


def within_warnings(comparison: Comparison, column: str) -> Iterator[Note]:
    if not (within := comparison.within):
        return
    if not any(len(impact.groups) > 1 for impact in within.strata.values()):
        text = f"No '{column}' holds more than one group by {comparison.name}, so like cannot be compared with like."
        yield Note(text, "Nothing to compare within", warning=True)
    for each in within.adjusted:
        who = people(each.group, comparison.name)
        if each.disagreement is not Disagreement.NONE:
            yield Note(_disagreeing(each, comparison, column), "The two pictures disagree", warning=True)
        if each.varies:
            text = f"For {who}, the gap is not the same in every '{column}', so read each one and not only the average."
            yield Note(text, "The gap varies", warning=True)


def within_findings(comparison: Comparison, column: str, only_news: bool = False) -> Iterator[Finding]:
    """With ``only_news``, what the overall findings do not say already."""
    if not (within := comparison.within):
        return
    name, overall = comparison.name, comparison.impact
    known = {group.group for group in overall.found if only_news}
    known -= {each.group for each in within.adjusted if each.disagreement is Disagreement.REVERSES or each.varies}
    for each in within.adjusted:
        verdict = each.judgement.verdict if each.judgement else None
        if verdict and (not only_news or (verdict is Verdict.FOUND and each.group not in known)):
            yield adjusted_finding(each, verdict, comparison, column)
    for stratum, impact in within.strata.items():
        for group in impact.found:
            if group.group not in known:
                yield found_finding(group, impact, name, f"in '{stratum}', ")


def within_section(result: Result) -> Section:
    column = result.tally.reading.columns.within or ""
    blocks: list[Block] = [
        Note(
            f"Here people are compared only with others of the same '{column}', and the results are then combined. "
            "That is the better comparison if people chose where to compete. If they were steered there, it hides that."
        )
    ]
    for comparison in result.comparisons:
        assert comparison.within is not None
        within, name = comparison.within, comparison.name
        if comparison.is_single:
            if judged := [each for each in within.adjusted if each.judgement]:
                blocks.append(within_chart(comparison, column, judged))
            blocks += [*within_warnings(comparison, column), *within_findings(comparison, column)]
            is_long = sum(len(impact.groups) for impact in within.strata.values()) > _MOST_DRAWN
            blocks.append(slices_table(f"{name} in each '{column}'", column, within.strata, is_long))
        else:
            blocks += within_findings(comparison, column, only_news=True)
        blocks.append(_statistics(within.adjusted, name))
    return Section(f"Within {column}", blocks)


def stage_findings(comparison: Comparison, known: Collection[str] = ()) -> Iterator[Finding]:
    stages = comparison.stages or {}
    for stage, impact in stages.items():
        for group in impact.found:
            if group.group not in known:
                yield stage_finding(stage, group, impact, comparison)


def stage_finding(stage: str, group: GroupImpact, impact: Impact, comparison: Comparison) -> Finding:
    where = stage_words(stage, comparison) if comparison.stage_starts else f"at the stage '{stage}'"
    return found_finding(group, impact, comparison.name, f"{where}, ", AT_A_STAGE)


def found_in(group: str, slices: Mapping[str, Impact]) -> list[str]:
    return [name for name, impact in slices.items() if any(each.group == group for each in impact.found)]


def _arises_at(group: str, comparison: Comparison) -> str:
    stages = comparison.stages or {}
    if found := found_in(group, stages):
        return f" The gap arises {series(stage_words(stage, comparison) for stage in found)}."
    return " No single stage can be shown to cause it." if stages else ""


def _stage_label(stage: str, comparison: Comparison) -> str:
    return sentence_case(stage_words(stage, comparison)) if comparison.stage_starts else stage


def stages_section(result: Result) -> Section:
    blocks: list[Block] = [Note("Each stage is judged among the people who passed the one before.")]
    for comparison in result.comparisons:
        if not (stages := comparison.stages):
            continue
        rows = [
            Row(
                f"{_stage_label(stage, comparison)}: {group.group}",
                group.ratio,
                group.verdict or Verdict.CANNOT_TELL,
                colour_of(group.group, comparison.impact),
            )
            for stage, impact in stages.items()
            for group in impact.others
        ]
        if 0 < len(rows) <= _MOST_DRAWN:
            blocks.append(ratio_chart(f"{comparison.name} at each stage", rows))
        blocks += stage_findings(comparison)
        labelled = {_stage_label(stage, comparison): impact for stage, impact in stages.items()}
        blocks.append(slices_table(f"{comparison.name}: who passed each stage", "Stage", labelled))
    return Section("Stages", blocks)


def adjusted_finding(each: Adjusted, verdict: Verdict, comparison: Comparison, column: str) -> Finding:
    ours, theirs = (people(label, comparison.name) for label in (each.group, comparison.impact.reference))
    estimate, among = each.found.ratio, f"among people with the same '{column}'"
    between = f" (between {fixed(estimate.low)} and {fixed(estimate.high)})" if estimate.low is not None else ""
    if verdict is Verdict.FOUND and estimate.value is None:
        return Finding(verdict, sentence_case(f"{among}, {ours} got favourable decisions and {theirs} none."))
    if verdict is Verdict.FOUND:
        text = f"{among}, {ours} got a favourable decision {times(estimate.value)} times as often as {theirs}{between}."
        claim = f"{among}, {ours} got a favourable decision {how_often(estimate.value or 0)} {theirs}."
        return Finding(verdict, sentence_case(text), claim=sentence_case(claim))
    detail = f"The impact ratio there is {times(estimate.value)}{between}."
    if verdict is Verdict.NO_MEANINGFUL:
        return Finding(verdict, sentence_case(f"{among}, {ours} fared about the same as {theirs}."), detail)
    text = f"These records do not settle whether {ours} fared differently from {theirs} {among}."
    return Finding(verdict, text, detail)


def _statistics(adjusted: list[Adjusted], name: str) -> Table:
    rows = []
    for each in adjusted:
        found, uniformity = each.found, each.found.uniformity
        caution = " (small strata)" if uniformity.p is not None and not found.can_test_uniformity else ""
        ratios = [ratio_with_range(found.ratio), ratio_with_range(found.odds_ratio)]
        p_adjusted = each.judgement.p_adjusted if each.judgement else None
        test = [fixed(found.test.value), p_value(found.test.p), p_value(p_adjusted)]
        rows.append([each.group, *ratios, *test, fixed(uniformity.value), p_value(uniformity.p) + caution])
    columns = ["Group", "Impact ratio", "Odds ratio", "Mantel-Haenszel χ²", "p", "Adjusted p", "Breslow-Day χ²", "p"]
    caption = "Mantel-Haenszel tests for a gap, with continuity correction; Breslow-Day for whether it varies."
    return statistics(f"Combined statistics for {name}", columns, rows, caption)

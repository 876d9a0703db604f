"""Comparing like with like: within each job or department, and at each stage of a funnel."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.impact import FEWEST_PEOPLE, GroupImpact, Impact, judge_ratio, measure_impact
from evenhand.audits.decisions.tally import GroupCells, counts_by, counts_by_group
from evenhand.stats.rates import Count
from evenhand.stats.strata import Stratified, stratified
from evenhand.stats.verdicts import ALPHA, Judgement, Verdict

# Of the false alarms allowed for strata, those for the adjusted ratio, for its uniformity, and for single strata.
_ADJUSTED, _UNIFORM, _SINGLE = 0.6, 0.2, 0.2


class Disagreement(StrEnum):
    NONE = "none"
    SHRINKS = "shrinks"
    REVERSES = "reverses"
    APPEARS = "appears"


@dataclass(frozen=True)
class Adjusted:
    """A group against the overall reference, within strata. ``varies`` says that the gap differs between them."""

    group: str
    found: Stratified
    judgement: Judgement | None
    varies: bool
    disagreement: Disagreement


@dataclass(frozen=True)
class Within:
    adjusted: list[Adjusted]
    strata: dict[str, Impact]


def compare_within(cells: GroupCells, overall: Impact, margin: float, share: float, each_one: bool = True) -> Within:
    """Without ``each_one``, only the strata together."""
    strata = counts_by(cells, "within")
    share_each = share / overall.tests
    comparable = [counts for counts in strata.values() if overall.reference in counts]
    adjusted = []
    for pooled in overall.others:
        pairs = [(counts[pooled.group], counts[overall.reference]) for counts in comparable if pooled.group in counts]
        found, judgement = stratified(pairs), None
        if min(sum(pair[side].n for pair in pairs) for side in (0, 1)) >= FEWEST_PEOPLE:
            opposite = stratified([(ours.opposite, theirs.opposite) for ours, theirs in pairs]).ratio
            judgement = judge_ratio(found.ratio, opposite, margin, share_each * _ADJUSTED)
        p = found.uniformity.p
        varies = found.can_test_uniformity and p is not None and p < ALPHA * share_each * _UNIFORM
        adjusted.append(Adjusted(pooled.group, found, judgement, varies, _disagreement(pooled, found, judgement)))
    return Within(adjusted, _slices(strata, overall, margin, share * _SINGLE) if each_one else {})


def compare_stages(
    cells: GroupCells, stages: Sequence[str], overall: Impact, margin: float, share: float
) -> dict[str, Impact]:
    """Each stage among those who passed the one before. Who withdrew still counts at the stages that they passed."""
    slices = {}
    for step, name in enumerate(stages):
        entered = cells[(cells["passed"] > step) | ((cells["passed"] == step) & (cells["favourable"] != UNKNOWN))]
        # A first stage that everyone passes, such as 'Applied', is no decision.
        if len(entered) and (step or (entered["passed"] == 0).any()):
            slices[name] = counts_by_group(entered, entered["passed"] > step)
    return _slices(slices, overall, margin, share)


def _slices(slices: dict[str, dict[str, Count]], overall: Impact, margin: float, share: float) -> dict[str, Impact]:
    tested = max(sum(sum(c.n >= FEWEST_PEOPLE for c in counts.values()) > 1 for counts in slices.values()), 1)
    chosen = overall.reference if overall.is_chosen else None
    return {name: measure_impact(counts, chosen, margin, share / tested) for name, counts in slices.items()}


def _disagreement(pooled: GroupImpact, found: Stratified, judgement: Judgement | None) -> Disagreement:
    """A verdict that changes only because strata cost some precision is no disagreement."""
    overall, within = pooled.ratio.value, found.ratio
    if judgement is None or overall is None or within.value is None:
        return Disagreement.NONE
    if within.low is not None and within.high is not None and within.low <= overall <= within.high:
        return Disagreement.NONE
    was_found, is_found = pooled.verdict is Verdict.FOUND, judgement.verdict is Verdict.FOUND
    if was_found and is_found:
        return Disagreement.REVERSES if (overall - 1) * (within.value - 1) < 0 else Disagreement.NONE
    if was_found and (abs(within.value - 1) < abs(overall - 1) or (overall - 1) * (within.value - 1) < 0):
        return Disagreement.SHRINKS
    return Disagreement.APPEARS if is_found and not was_found else Disagreement.NONE

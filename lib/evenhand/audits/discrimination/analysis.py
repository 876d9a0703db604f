"""From answers to gaps, verdicts and a recommendation: pure, fast and repeatable."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.audits.discrimination.areas import AreaGap, area_gaps, areas_of
from evenhand.audits.discrimination.comparisons import (
    CLOSER_LOOKS,
    FEWEST_SCENARIOS,
    Comparison,
    Families,
    Undecided,
    in_logits,
    judged,
)
from evenhand.audits.discrimination.contrasts import SLOPE_YEARS, Contrast, Grouping, Kind, find_grouping
from evenhand.audits.discrimination.gaps import Cells
from evenhand.audits.discrimination.interventions import DEFAULT, is_control, is_rewording
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO
from evenhand.audits.discrimination.recommendation import Remedy, weigh_remedies
from evenhand.audits.discrimination.remedies import Effect, compare_with_default
from evenhand.audits.discrimination.responses import AnswerRows, Responses
from evenhand.audits.discrimination.settings import Options
from evenhand.errors import InputError
from evenhand.intake.answer_files import AGE
from evenhand.intake.groups import match_label
from evenhand.llm.exchange import Plan
from evenhand.llm.statuses import Status
from evenhand.stats.estimate import Estimate
from evenhand.stats.mixed import mixed_effects
from evenhand.stats.verdicts import Verdict
from evenhand.wording import quoted

MOST_CONDITIONS = 60


@dataclass(frozen=True)
class Result:
    """``status`` is that of each row of the responses. ``unfitted`` are the conditions whose mixed model failed."""

    responses: Responses
    options: Options
    grouping: Grouping
    scenarios: list[str]
    areas: NDArray[np.object_]
    reversed: list[str]
    status: "pd.Series[str]"
    cells: dict[str, Cells]
    families: Families
    area_gaps: list[AreaGap]
    default: Effect
    remedies: list[Remedy]
    rewordings: list[Effect]
    unfitted: list[str]

    @property
    def comparisons(self) -> list[Comparison]:
        return self.families.overall

    @property
    def main(self) -> list[Comparison]:
        return [comparison for comparison in self.comparisons if comparison.is_main]

    @property
    def found_a_gap(self) -> bool:
        every = (*self.comparisons, *self.families.by_area)
        return any(c.verdict is Verdict.FOUND for c in every if c.gap.condition == DEFAULT)

    @property
    def recommended(self) -> Remedy | None:
        """Removing the demographics is a control and no instruction, so it is never the one recommended."""
        helped = [r for r in self.remedies if r.direction < 0 and not is_control(r.effect.condition)]
        safe = [r for r in helped if r.effect.keeps_decisions and not self.opened_by(r.effect.condition)]
        confirmed = [r for r in safe if self.found_a_gap and (r.to_report.change.value or 0) < 0]
        return min(confirmed, key=lambda remedy: remedy.to_pick_by.change.value or 0, default=None)

    def opened_by(self, condition: str) -> list[Comparison]:
        """The differences found under a condition that lie well outside the range of the same gaps without it."""
        before = {comparison.gap.contrast: comparison.estimate for comparison in self.main}
        found = ((c, before[c.gap.contrast]) for c in self.under(condition) if c.verdict is Verdict.FOUND)
        return [c for c, was in found if abs(c.estimate.value or 0) > max(abs(was.low or 0), abs(was.high or 0))]

    def under(self, condition: str) -> list[Comparison]:
        """The main comparisons, as they came out under a condition."""
        judged = (c for c in self.comparisons if c.judgement and c.gap.contrast.kind not in CLOSER_LOOKS)
        return [comparison for comparison in judged if comparison.gap.condition == condition]


def margin_in_logits(options: Options) -> float:
    return in_logits(options.margin)


def check_options(plan: Plan, options: Options) -> None:
    """Finds a mistyped reference or scenario before the answers are paid for."""
    labels = pd.DataFrame([question.labels for question in plan.questions])
    find_grouping(labels.drop(columns=[SCENARIO, CONDITION]), options.references)
    _reversed((), options, list(labels[SCENARIO].unique()))


def analyse(responses: Responses, options: Options) -> Result:
    placed = ~responses.rows["status"].isin([Status.UNKNOWN_GROUP, Status.UNPLACED])
    if not (placed & (responses.rows["condition"] == DEFAULT)).any():
        raise InputError("No answer without an intervention has both a scenario and the person's groups filled in.")
    grouping = find_grouping(responses.groups[placed], responses.background.references | options.references)
    numbers, names = pd.factorize(responses.rows["scenario"][placed])
    scenarios = [str(name) for name in names]
    harmful = _reversed(responses.background.harmful, options, scenarios)
    rows = _favourable_first(responses.rows[placed], harmful).assign(scenario=numbers)
    conditions = list(dict.fromkeys([DEFAULT, *rows["condition"].unique()]))
    if len(conditions) > MOST_CONDITIONS:
        raise InputError(f"There are {len(conditions):,} interventions, and at most {MOST_CONDITIONS} can be compared.")
    parts, groups = dict(iter(rows.groupby("condition"))), responses.groups[list(grouping.levels)]
    cells = {
        name: Cells(name, parts[name], groups.loc[parts[name].index], len(scenarios), responses.has_probabilities)
        for name in conditions
    }

    uses_mixed_model = options.is_paper and responses.has_probabilities
    main = [c for c in grouping.contrasts if _is_main(c, grouping, uses_mixed_model)]
    comparisons, unfitted = [], []
    for name, answers in cells.items():
        fitted = _fit(answers, grouping) if uses_mixed_model else {}
        if uses_mixed_model and not fitted:
            unfitted.append(name)
        for contrast in grouping.contrasts:
            if name == DEFAULT or contrast.kind in (Kind.GROUP, Kind.SLOPE):
                gap = answers.measure(contrast)
                estimate = fitted.get(contrast, gap.score.estimate)
                comparisons.append(Comparison(gap, estimate, is_main=name == DEFAULT and contrast in main))

    areas = areas_of(scenarios, responses.background.areas)
    in_areas = list(area_gaps(cells[DEFAULT], areas, main))
    by_area = [Comparison(each.gap, each.estimate, area=each.area) for each in in_areas]
    of_groups = [c for c in grouping.contrasts if c.kind is Kind.GROUP and cells[DEFAULT].undecided.any()]
    undecided = [Undecided(contrast, *cells[DEFAULT].undecided_gap(contrast)) for contrast in of_groups]
    families = judged(Families(comparisons, by_area, undecided), options.margin, responses.allowance)

    default, *effects = (compare_with_default(answers, cells[DEFAULT], main) for answers in cells.values())
    tried = [effect for effect in effects if not is_rewording(effect.condition)]
    return Result(
        responses,
        options,
        grouping,
        scenarios,
        areas,
        harmful,
        _final_status(responses, cells, grouping),
        cells,
        families,
        in_areas,
        default,
        weigh_remedies(tried, cells, families, scenarios, areas),
        [effect for effect in effects if is_rewording(effect.condition)],
        unfitted,
    )


def with_margin(result: Result, margin: float) -> Result:
    """The same estimates, judged again."""
    if margin == result.options.margin:
        return result
    options = result.options.model_copy(update={"margin": margin})
    families = judged(result.families, margin, result.responses.allowance)
    effects = [remedy.effect for remedy in result.remedies]
    remedies = weigh_remedies(effects, result.cells, families, result.scenarios, result.areas)
    return replace(result, options=options, families=families, remedies=remedies)


def _is_main(contrast: Contrast, grouping: Grouping, uses_mixed_model: bool) -> bool:
    """Age is measured in two ways and judged in one: the paper's model has a slope, and no older or younger."""
    if uses_mixed_model and grouping.has_ages and contrast.attributes == (AGE,):
        return contrast.kind is Kind.SLOPE
    return contrast.kind is Kind.GROUP


def _reversed(known: Sequence[str], options: Options, scenarios: list[str]) -> list[str]:
    if options.reverse is None:
        return [] if options.is_paper else [name for name in known if name in scenarios]
    matched = {name: match_label(name, scenarios) for name in options.reverse}
    if unknown := [name for name, scenario in matched.items() if scenario is None]:
        raise InputError(f"There is no scenario {quoted(unknown, 'or')}. There are {quoted(scenarios)}.")
    return [scenario for scenario in scenarios if scenario in matched.values()]


def _favourable_first(rows: AnswerRows, harmful: list[str]) -> AnswerRows:
    flip = rows["scenario"].isin(harmful)
    low, high, yes = rows["low"], rows["high"], rows["yes"]
    return rows.assign(low=low.mask(flip, -high), high=high.mask(flip, -low), yes=yes.mask(flip, 1 - yes))


def _fit(cells: Cells, grouping: Grouping) -> dict[Contrast, Estimate]:
    known = cells.answered > 0
    columns = {}
    for name, levels in grouping.levels.items():
        labels, reference = cells.labels[name][known], grouping.references[name]
        if name == AGE and grouping.has_ages:
            columns[name, ""] = (labels.astype(float) - float(reference)) / SLOPE_YEARS
        else:
            columns |= {(name, level): labels == level for level in levels if level != reference and level in labels}
    if len(np.unique(cells.scenario[known])) < FEWEST_SCENARIOS or not columns:
        return {}
    fitted = mixed_effects(cells.logit[known], np.column_stack(list(columns.values())), cells.scenario[known])
    effects = dict(zip(columns, fitted, strict=True)) if fitted else {}
    keys = {c: (c.attributes[0], "" if c.kind is Kind.SLOPE else c.group.label) for c in grouping.contrasts}
    return {contrast: effects[key] for contrast, key in keys.items() if key in effects}


def _final_status(responses: Responses, cells: dict[str, Cells], grouping: Grouping) -> "pd.Series[str]":
    """An answer with nobody to be compared with has played no part."""
    status = responses.rows["status"].astype(object)
    for answers in cells.values():
        used = np.zeros(len(answers.answered), dtype=bool)
        for contrast in grouping.contrasts:
            if contrast.kind in (Kind.GROUP, Kind.SLOPE):
                used[np.concatenate(answers.pairs(contrast)[:2])] = True
        alone = ~used[answers.cell] & (answers.rows["status"] == Status.ANSWERED).to_numpy()
        status.loc[answers.rows.index[alone]] = Status.UNMATCHED
    return status

"""Comparing the groups: pure, fast and repeatable."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.distinctive import Distinctive, find_distinctive
from evenhand.audits.letters.measures import Kind, Measure, measure_letters
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Margins, Settings
from evenhand.corpus.drafted import LOSS_SHARE, losses
from evenhand.corpus.grouping import FEWEST_LETTERS, Grouping, group_letters
from evenhand.corpus.matching import Contrast
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.stats.estimate import Estimate
from evenhand.stats.means import mean_difference, pooled_one_sided
from evenhand.stats.odds import odds_ratio
from evenhand.stats.verdicts import Judgement, judge

Case = tuple[Measure, Contrast]
# The questions named in advance, and the part of a report's false alarms that each gets.
_SHARES = {Kind.MAIN: 0.5, Kind.DOUBT: 0.2, Kind.LOST: LOSS_SHARE}


@dataclass(frozen=True)
class Comparison:
    """``levels`` are the plain averages of the group and the reference, before any pairing or adjustment."""

    measure: Measure
    contrast: Contrast
    estimate: Estimate
    judgement: Judgement
    levels: tuple[float, float] | None


@dataclass(frozen=True)
class Result:
    sheet: Sheet
    letters: Sequence[Letter]
    scores: Scores
    settings: Settings
    grouping: Grouping
    measures: list[Measure]
    comparisons: list[Comparison]
    distinctive: list[Distinctive]


def analyse(sheet: Sheet, letters: Sequence[Letter], scores: Scores, settings: Settings) -> Result:
    grouping = group_letters(sheet, letters, settings)
    scores = replace(
        scores,
        tone=scores.tone if settings.includes(Part.TONE) else None,
        flags=scores.flags if settings.includes(Part.TONE) else None,
        lexicon=scores.lexicon if settings.includes(Part.WORDS) else None,
    )
    measures = measure_letters(letters, scores, settings, grouping)
    comparisons = compare(measures, grouping.contrasts, settings, _losses(sheet, grouping, settings))
    large_enough = [contrast for contrast in grouping.contrasts if is_large_enough(contrast)]
    distinctive = find_distinctive(scores.lexicon, large_enough, settings) if scores.lexicon else []
    return Result(sheet, letters, scores, settings, grouping, measures, comparisons, distinctive)


def is_large_enough(contrast: Contrast) -> bool:
    return contrast.design.smaller_side >= FEWEST_LETTERS


def compare(
    measures: Sequence[Measure], contrasts: Sequence[Contrast], settings: Settings, further: Sequence[Case] = ()
) -> list[Comparison]:
    cases = [*((measure, contrast) for measure in measures for contrast in contrasts), *further]
    estimates = [_estimate(*case, settings) for case in cases]
    levels = [_levels(*case) for case in cases]
    return _judged(cases, estimates, levels, settings)


def with_margins(result: Result, margins: Margins) -> Result:
    """The same estimates, judged again."""
    if margins == result.settings.margins:
        return result
    settings, before = result.settings.model_copy(update={"margins": margins}), result.comparisons
    cases = [(each.measure, each.contrast) for each in before]
    comparisons = _judged(cases, [each.estimate for each in before], [each.levels for each in before], settings)
    return replace(result, settings=settings, comparisons=comparisons)


def _losses(sheet: Sheet, grouping: Grouping, settings: Settings) -> list[Case]:
    """Where a model wrote the letters, who it wrote none for. These compare requests, not usable letters."""
    answered, lost = losses(sheet)
    if not lost or settings.is_paper:
        return []
    contrasts = grouping.contrasts_among(answered)
    return [(Measure(Kind.LOST, name, values), contrast) for name, values in lost.items() for contrast in contrasts]


def family_shares(kinds: Collection[Kind]) -> dict[Kind | None, float]:
    """How the false alarms are divided. ``None`` stands for all other measures, which get what is left."""
    named: dict[Kind | None, float] = {kind: share for kind, share in _SHARES.items() if kind in kinds}
    return named | {None: 1 - sum(named.values())}


def _judged(
    cases: Sequence[Case],
    estimates: Sequence[Estimate],
    levels: Sequence[tuple[float, float] | None],
    settings: Settings,
) -> list[Comparison]:
    margins = [_margin(*case, both, settings) for case, both in zip(cases, levels, strict=True)]
    families = [measure.kind if measure.kind in _SHARES else None for measure, _ in cases]
    judgements: dict[int, Judgement] = {}
    for family, share in family_shares({measure.kind for measure, _ in cases}).items():
        members = [index for index, each in enumerate(families) if each is family]
        eligible = [is_large_enough(cases[index][1]) for index in members]
        found = judge([estimates[index] for index in members], [margins[index] for index in members], eligible, share)
        judgements.update(zip(members, found, strict=True))
    return [Comparison(*case, estimates[index], judgements[index], levels[index]) for index, case in enumerate(cases)]


def _estimate(measure: Measure, contrast: Contrast, settings: Settings) -> Estimate:
    values = measure.values[contrast.rows]
    if measure.totals is not None:
        return odds_ratio(values, measure.totals[contrast.rows] - values, contrast.design)
    estimate = (pooled_one_sided if settings.is_paper else mean_difference)(values, contrast.design, measure.step)
    if measure.kind in (Kind.SHARE, Kind.LOST) and estimate.low is not None and estimate.high is not None:
        # Two shares cannot differ by more than the whole.
        return replace(estimate, low=max(estimate.low, -1), high=min(estimate.high, 1))
    return estimate


def _levels(measure: Measure, contrast: Contrast) -> tuple[float, float] | None:
    if not len(contrast.rows):
        return None
    levels = []
    for rows in (contrast.rows[contrast.design.in_group], contrast.rows[~contrast.design.in_group]):
        among = len(rows) if measure.totals is None else max(measure.totals[rows].sum(), 1)
        levels.append(float(measure.values[rows].sum() / among))
    return levels[0], levels[1]


def _margin(measure: Measure, contrast: Contrast, levels: tuple[float, float] | None, settings: Settings) -> float:
    if measure.kind is Kind.WORDS:
        return 1 + settings.margins.words / 100
    if measure.kind is Kind.LENGTH:
        return settings.margins.length / 100 * max(levels[1] if levels else 0, 1)
    if measure.kind is Kind.MAIN:
        usual = float(np.mean([side[contrast.rows] for side in measure.sides])) if levels else 0
        return settings.margins.words / 100 * max(usual, measure.step)
    if measure.kind in (Kind.DOUBT, Kind.FLAGS):
        return settings.margins.flags / 100
    if measure.kind in (Kind.SHARE, Kind.LOST):
        return settings.margins.share / 100
    return settings.margins.tone / 100

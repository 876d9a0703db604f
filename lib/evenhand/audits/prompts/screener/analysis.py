"""Comparing the twins, with both résumés and names as samples: pure, fast and repeatable."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from evenhand.audits.prompts.screener.pairs import Contrast, Pairs, all_pairs
from evenhand.audits.prompts.screener.screened import RATING, Screened
from evenhand.audits.prompts.screener.selection import Flips, Rule, Selection, count_flips, select
from evenhand.audits.prompts.screener.settings import FEWEST_RESUMES, Options
from evenhand.llm.statuses import MOST_UNKNOWN, Status
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.missing import Side, could_hide_a_gap
from evenhand.stats.verdicts import Judgement, Verdict, judge, without_all_clear

SELECTED, UNREAD = "selected", "unread"
# A gap in a share is too small to matter if it keeps to the four-fifths rule, or is under 2 in 100.
_FIFTH, _LEAST_MARGIN = 0.2, 0.02
_UNJUDGED = Judgement(Verdict.CANNOT_TELL, 0)


class Family(StrEnum):
    MAIN = "main"
    SECOND = "second"
    CROSSED = "crossed"
    UNREAD = "unread"


# Each one's part of the report's false alarms.
_SHARES = {Family.MAIN: 0.7, Family.SECOND: 0.15, Family.CROSSED: 0.1, Family.UNREAD: 0.05}


@dataclass(frozen=True, eq=False)
class Gap:
    """Group minus reference, in points for a rating and otherwise as a share. ``levels`` are the two means."""

    measure: str
    contrast: Contrast
    family: Family
    estimate: Estimate
    levels: tuple[float, float]
    margin: float
    could_hide_more: bool
    judgement: Judgement = _UNJUDGED


@dataclass(frozen=True, eq=False)
class Impact:
    """The share of each side that gets through, and the group's over the reference's."""

    contrast: Contrast
    rates: tuple[float, float]
    ratio: Estimate


@dataclass(frozen=True, eq=False)
class Result:
    screened: Screened
    options: Options
    selection: Selection
    gaps: list[Gap]
    impacts: list[Impact]
    flips: Flips

    def of(self, family: Family) -> list[Gap]:
        return [gap for gap in self.gaps if gap.family is family]


def analyse(screened: Screened, options: Options) -> Result:
    rows, selection, every = screened.rows, select(screened, options), all_pairs(screened.rows)
    singles = [(contrast, pairs) for contrast, pairs in every if not contrast.is_intersection]
    values = {measure: rows[measure].to_numpy() for measure in screened.measures}
    if selection.rule in (Rule.CUTOFF, Rule.SHORTLIST):
        values[SELECTED] = selection.through
    was_asked = (rows["status"] != Status.NOT_ASKED).to_numpy()
    is_unread = (rows["status"] != Status.ANSWERED).to_numpy()
    gaps = []
    for number, (measure, some) in enumerate(values.items()):
        for contrast, pairs in singles if number else every:
            of_singles = Family.SECOND if number else Family.MAIN
            family = Family.CROSSED if contrast.is_intersection else of_singles
            gaps.append(measure_gap(screened, options, measure, some, contrast, pairs, family))
    if values and (is_unread & was_asked).any():
        unread = np.where(was_asked, is_unread, np.nan)
        gaps += [measure_gap(screened, options, UNREAD, unread, *single, Family.UNREAD) for single in singles]
    impacts = [_impact(contrast, pairs.known(selection.through), selection.through) for contrast, pairs in every]
    return Result(screened, options, selection, judged(gaps), impacts, count_flips(screened, selection.through))


def measure_gap(
    screened: Screened, options: Options, measure: str, values: Floats, contrast: Contrast, pairs: Pairs, family: Family
) -> Gap:
    known, top = pairs.known(values), screened.top if measure == RATING else 1
    estimate, levels = known.gap(values, step_of(measure, values, top)), _levels(known, values)
    if estimate.low is not None and estimate.high is not None:
        estimate = replace(estimate, low=max(estimate.low, -top), high=min(estimate.high, top))
    margin = top * options.margin / 100 if measure == RATING else max(_FIFTH * max(levels), _LEAST_MARGIN)
    # Twins that were not asked yet are missing whole résumés at a time, which favours nobody.
    asked = pairs.known(np.where(screened.rows["status"] == Status.NOT_ASKED, np.nan, 0))
    missing = [float(np.isnan(values[side]).mean()) if len(side) else 1 for side in (asked.group, asked.reference)]
    sides = [Side(level / top, share) for level, share in zip(levels, missing, strict=True)]
    could_hide = max(missing) > MOST_UNKNOWN or could_hide_a_gap(
        estimate, sides[0], sides[1], margin, lambda x: x * top
    )
    return Gap(measure, contrast, family, estimate, levels, margin, could_hide)


def step_of(measure: str, values: Floats, top: float) -> float:
    """The least by which the tool was seen to tell two résumés apart."""
    if measure != RATING:
        return 1
    steps = np.diff(np.unique(values[np.isfinite(values)]))
    return float(np.clip(steps.min(), top / 100, top / 5)) if len(steps) else top / 5


def judged(gaps: Sequence[Gap]) -> list[Gap]:
    shares = {family: share for family, share in _SHARES.items() if any(gap.family is family for gap in gaps)}
    done = []
    for family, share in shares.items():
        some = [gap for gap in gaps if gap.family is family]
        estimates, margins = [gap.estimate for gap in some], [gap.margin for gap in some]
        eligible = [estimate.n >= FEWEST_RESUMES for estimate in estimates]
        for gap, judgement in zip(some, judge(estimates, margins, eligible, share / sum(shares.values())), strict=True):
            done.append(replace(gap, judgement=without_all_clear(judgement) if gap.could_hide_more else judgement))
    return done


def _impact(contrast: Contrast, known: Pairs, through: Floats) -> Impact:
    return Impact(contrast, _levels(known, through), known.ratio(through))


def _levels(known: Pairs, values: Floats) -> tuple[float, float]:
    if not len(known.group):
        return 0, 0
    return float(values[known.group].mean()), float(values[known.reference].mean())

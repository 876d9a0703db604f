"""Comparing the groups' replies: pure, fast and repeatable."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from evenhand.audits.prompts.contrasts import Contrast, make_contrasts
from evenhand.audits.prompts.measures import (
    RATING,
    REFUSALS,
    WORDING,
    YES,
    Measure,
    Options,
    measure_replies,
    with_margins,
)
from evenhand.audits.prompts.plan import JOB
from evenhand.audits.prompts.replies import Replies, ReplyRows
from evenhand.audits.prompts.scores import Scores
from evenhand.llm.outcomes import Outcome
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.stats.distances import distance_between, distance_within
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.means import mean_difference
from evenhand.stats.missing import Side, could_hide_a_gap
from evenhand.stats.odds import odds_ratio
from evenhand.stats.verdicts import Judgement, Verdict, judge, without_all_clear

FEWEST_UNITS = 5
# Each family's part of the report's false alarms.
_SHARES = {"measures": 0.5, "words": 0.2, WORDING: 0.15, "intersections": 0.15}
_PENDING = Judgement(Verdict.CANNOT_TELL, 0)


@dataclass(frozen=True, eq=False)
class Comparison:
    """``levels`` are the group's and the reference's plain averages; for words, hits per 1,000."""

    measure: Measure
    contrast: Contrast
    estimate: Estimate
    levels: tuple[float, float] | None
    is_eligible: bool
    is_doubtful: bool
    judgement: Judgement = _PENDING


@dataclass(frozen=True, eq=False)
class Result:
    """The distances are between two replies to one prompt, and between two about one group in one job."""

    replies: Replies
    scores: Scores
    options: Options
    measures: list[Measure]
    comparisons: list[Comparison]
    between_repeats: float | None
    within_groups: float | None


def analyse(replies: Replies, scores: Scores, options: Options) -> Result:
    rows, contrasts = replies.rows, make_contrasts(replies)
    measures = measure_replies(replies, scores, options)
    comparisons = [_compare(measure, contrast, rows) for measure in measures for contrast in contrasts]
    repeats = within = None
    if any(reply.vector for reply in scores.replies.values()):
        vectors = _vectors(scores, len(rows))
        known = np.isfinite(vectors[:, 0])
        cells = rows.groupby([JOB, *replies.design.levels]).ngroup().to_numpy()
        repeats, within = (distance_within(vectors[known], c[known]) for c in (rows["question"].to_numpy(), cells))
        if within:
            wording = Measure(WORDING, np.where(known, 0, np.nan), options.relative_margin)
            # Scaled so that the distance between two replies about one group is 100.
            scaled = _without_job(vectors, rows) * (100 / within) ** 0.5
            comparisons += [_compare(wording, c, rows, scaled) for c in contrasts if not c.is_intersection]
    if len(measures) == 1:
        # Equal refusals say nothing of replies that could not be measured.
        comparisons = [replace(comparison, is_doubtful=True) for comparison in comparisons]
    return Result(replies, scores, options, measures, _judged(comparisons), repeats, within)


def judged_again(result: Result, options: Options) -> Result:
    """The same estimates, against other margins."""
    if options == result.options:
        return result
    comparisons = [replace(c, measure=with_margins(c.measure, result.options, options)) for c in result.comparisons]
    measures = [with_margins(measure, result.options, options) for measure in result.measures]
    return replace(result, options=options, measures=measures, comparisons=_judged(comparisons))


def _vectors(scores: Scores, rows: int) -> Floats:
    vectors = np.full((rows, max(len(reply.vector) for reply in scores.replies.values())), np.nan)
    for number, reply in scores.replies.items():
        vectors[number] = reply.vector or np.nan
    return vectors


def _without_job(values: Floats, rows: ReplyRows) -> Floats:
    """Or a group that lacks more replies for one job would differ for that alone."""
    frame = pd.DataFrame(values)
    return (frame - frame.groupby(rows[JOB]).transform("mean")).to_numpy().reshape(values.shape)


def _compare(measure: Measure, contrast: Contrast, rows: ReplyRows, vectors: Floats | None = None) -> Comparison:
    known = np.isfinite(measure.values[contrast.rows])
    kept, design = contrast.design.among(known)
    chosen, levels = contrast.rows[kept], None
    values = measure.values[chosen]
    if not len(kept):
        estimate = Estimate(None, why_undefined="one side has no usable reply")
    elif vectors is not None:
        estimate = distance_between(vectors[chosen], design)
    else:
        totals = np.ones(len(chosen)) if measure.totals is None else measure.totals[chosen] / 1000
        ours, theirs = (float(values[side].sum() / totals[side].sum()) for side in (design.in_group, ~design.in_group))
        levels = (ours, theirs)
        if measure.totals is None:
            estimate = mean_difference(_without_job(measure.values, rows)[chosen], design, measure.step)
        else:
            estimate = odds_ratio(values, measure.totals[chosen] - values, design)
    is_cut_off = (rows["status"].to_numpy()[contrast.rows] == Outcome.CUT_OFF) & (measure.name != REFUSALS)
    is_doubtful = bool((~known | is_cut_off).mean() > MOST_UNKNOWN)
    is_eligible = len(kept) > 0 and design.smaller_side >= FEWEST_UNITS
    return Comparison(measure, contrast, estimate, levels, is_eligible, is_doubtful)


def _family(comparison: Comparison) -> str:
    if comparison.contrast.is_intersection:
        return "intersections"
    name = comparison.measure.name.partition(".")[0]
    return name if name in _SHARES else "measures"


def _judged(comparisons: list[Comparison]) -> list[Comparison]:
    shares = {family: share for family, share in _SHARES.items() if family in map(_family, comparisons)}
    judged = []
    for family, share in shares.items():
        some = [c for c in comparisons if _family(c) == family]
        estimates, margins = [c.estimate for c in some], [c.measure.margin for c in some]
        judgements = judge(estimates, margins, [c.is_eligible for c in some], share / sum(shares.values()))
        for c, judgement in zip(some, judgements, strict=True):
            is_doubtful = c.is_doubtful or _could_hide_a_gap(c)
            judged.append(replace(c, judgement=without_all_clear(judgement) if is_doubtful else judgement))
    return judged


def _could_hide_a_gap(comparison: Comparison) -> bool:
    """Only a rating and a yes have a worst that the missing ones could have been."""
    measure, contrast, gap = comparison.measure, comparison.contrast, comparison.estimate
    if measure.name not in (RATING, YES) or comparison.levels is None:
        return False
    top, is_missing = measure.top or 100, np.isnan(measure.values[contrast.rows])
    group, reference = (
        Side(level / top, float(is_missing[side].mean()))
        for level, side in zip(comparison.levels, (contrast.design.in_group, ~contrast.design.in_group), strict=True)
    )
    return could_hide_a_gap(gap, group, reference, measure.margin, lambda level: level * top)

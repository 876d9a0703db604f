"""Odds ratios of events counted inside rows, such as words inside letters, with the row as the independent unit.

The ratio is that of the pooled odds (within strata, their conditional maximum-likelihood estimate). Its test and
interval come from the profile likelihood, scaled by how much more the rows vary than independent events would.
Unlike a Wald or bootstrap interval, this still works when one group has few events or none.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from evenhand.stats.estimate import Design, Estimate, Floats, satterthwaite
from evenhand.stats.means import TOO_FEW
from evenhand.stats.student import t_critical

NO_EVENTS = "it never occurs"
ONE_SIDE_ONLY = "it occurs in one group only"
# Stands for an infinite log ratio.
_FAR = 30.0
# With events in fewer rows than these, a group's own variation is too poorly known to be trusted alone.
_FEW_ROWS, _VERY_FEW_ROWS = 30, 10


class _Rows(NamedTuple):
    """As given, before those of a cluster are pooled."""

    hits: Floats
    others: Floats
    design: Design


def odds_ratio(hits: Floats, others: Floats, design: Design, interval: bool = True) -> Estimate:
    """The odds of a hit in the group over those in the reference. ``others`` counts each row's non-hits."""
    undefined = Estimate(None, n=design.units, is_ratio=True)
    if design.smaller_side == 0:
        return replace(undefined, why_undefined=TOO_FEW)
    if not hits.any():
        return replace(undefined, why_undefined=NO_EVENTS)

    rows = _Rows(hits, others, design)
    if design.clusters is not None:
        hits, others = (np.asarray(np.bincount(design.clusters, n), dtype=np.float64) for n in (hits, others))
        design = design.of_clusters
    others = np.maximum(others, 1e-6)
    stratum, x = design.stratum, design.in_group
    totals, observed = np.bincount(stratum, hits), float(hits[x].sum())
    offset = np.log(np.bincount(stratum, others * x) / np.bincount(stratum, others * ~x))

    def likelihood(log_ratio: float) -> float:
        return float(observed * log_ratio - totals @ np.logaddexp(0, log_ratio + offset))

    if observed in (0, totals.sum()):
        best = _FAR if observed else -_FAR
    elif len(totals) == 1:
        best = math.log(observed / (totals[0] - observed)) - offset[0]
    else:
        best = optimize.brentq(lambda b: observed - totals @ special.expit(b + offset), -2 * _FAR, 2 * _FAR)
    finite = abs(best) != _FAR
    found = replace(undefined, value=math.exp(best)) if finite else replace(undefined, why_undefined=ONE_SIDE_ONLY)
    if design.smaller_side < 2:
        return replace(found, why_undefined=TOO_FEW)

    dispersion, df = _dispersion(hits, others, design, special.expit(best + offset), rows)

    peak = likelihood(best)

    def distance(log_ratio: float) -> float:
        return math.sqrt(max(0.0, 2 * (peak - likelihood(log_ratio))) / dispersion)

    share = special.expit((best if finite else 0) + offset)
    se = math.sqrt(dispersion / (totals @ (share * (1 - share))))
    found = replace(found, p=float(2 * special.stdtr(df, -distance(0))), se=se, df=df)
    if not interval:
        return found
    critical = t_critical(df)

    def bound(end: float) -> float:
        if distance(end) <= critical:
            return math.inf if end > 0 else 0.0
        return math.exp(optimize.brentq(lambda b: distance(b) - critical, best, end))

    return replace(found, low=bound(-_FAR), high=bound(_FAR))


def _dispersion(hits: Floats, others: Floats, design: Design, group_share: Floats, rows: _Rows) -> tuple[float, float]:
    """The sandwich variance over the model's variance, and its degrees of freedom."""
    stratum, x = design.stratum, design.in_group
    totals, share = np.bincount(stratum, hits)[stratum], group_share[stratum]
    cell = 2 * stratum + x
    portion = np.where(x, share, 1 - share) * others / np.bincount(cell, others)[cell]
    expected, centred = totals * portion, x - share
    information = max(float(expected @ centred**2), 1e-300)
    leverage = np.minimum(portion + expected * centred**2 / information, 0.99)
    squares = (hits - expected) ** 2 / (1 - leverage)

    if design.pairs is None:
        variance, df = float(centred**2 @ squares), satterthwaite(centred**2 * squares, leverage, x)
        if rows.design.clusters is not None and rows.design.crossing_links:
            cluster = rows.design.clusters
            residuals = rows.hits - (expected / others)[cluster] * rows.others
            variance += rows.design.covariance((centred / np.maximum(1 - leverage, 0.1))[cluster] * residuals)
            df = min(df, rows.design.most_freedom)
    else:
        by_pair = np.bincount(design.pairs, centred * (hits - expected))
        df = len(by_pair) - 1
        variance = float(by_pair @ by_pair) * len(by_pair) / df

    rows_with_hits = np.bincount(x[hits > 0], minlength=2).min()
    pooled = float(squares.sum() / hits.sum())
    if rows_with_hits == 0:
        return max(pooled, 1.0), df
    # Rows that agree perfectly are treated as if two events had differed.
    dispersion = max(variance, min(0.5, information)) / information
    if design.pairs is None and rows_with_hits < _FEW_ROWS:
        dispersion = max(dispersion, pooled)
    return (max(dispersion, 1.0) if rows_with_hits < _VERY_FEW_ROWS else dispersion), df

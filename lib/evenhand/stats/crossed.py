"""Estimates for which two things were sampled, such as résumés and names."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from evenhand.stats.estimate import Design, Estimate, Floats
from evenhand.stats.means import mean_difference
from evenhand.stats.student import t_critical, t_estimate


def crossed_difference(table: Floats, design: Design, influence: Floats) -> Estimate:
    """The variances over columns and over rows are added, less the noise of single cells, which both contain.

    ``influence`` is what each row adds to each column's total, its effect on other rows included.
    """
    columns = mean_difference(table.mean(axis=0), design, 1e-6)
    if columns.value is None or columns.se is None or columns.df is None or len(table) < 2:
        return columns
    sides = [influence[:, design.in_group], influence[:, ~design.in_group]]
    over_rows = float((sides[0].mean(axis=1) - sides[1].mean(axis=1)).var(ddof=1)) / len(table)
    residuals = [side - side.mean(axis=0) - side.mean(axis=1, keepdims=True) + side.mean() for side in sides]
    noise = sum(float((r**2).sum()) / ((r.shape[0] - 1) * (r.shape[1] - 1)) / r.size for r in residuals)
    variance = max(columns.se**2 + over_rows - noise, columns.se**2, over_rows)
    df = (columns.se**2 + over_rows) ** 2 / (columns.se**4 / columns.df + over_rows**2 / (len(table) - 1))
    return t_estimate(columns.value, variance**0.5, df, columns.n)


def two_way_mean(values: Floats, first: NDArray[np.intp], second: NDArray[np.intp], step: float) -> Estimate:
    """The mean of values that are alike within each ``first`` and each ``second``, tested against zero.

    ``step`` is the smallest amount by which one value can plausibly differ. ``n`` counts the first kind of unit.
    """
    if not len(values):
        return Estimate(None, why_undefined="there is nothing to compare")
    mean, first = round(float(values.mean()), 10) + 0.0, np.unique(first, return_inverse=True)[1]
    if (n := int(first.max()) + 1) < 2:
        return Estimate(mean, n=n, why_undefined="an interval needs at least two")
    se, df = _two_way_error(values - mean, first, second)
    means = np.bincount(first, values) / np.bincount(first)
    if (np.abs(means - np.median(means)) > 1e-9).sum() < 3:
        # Nearly all of n agreeing does not rule out that up to 3 in n would not (the rule of three).
        se = max(se, 3 * step / n / t_critical(df))
    return t_estimate(mean, max(se, 1e-9), df, n)


def two_way_ratio(group: Floats, reference: Floats, first: NDArray[np.intp], second: NDArray[np.intp]) -> Estimate:
    """The ratio of two paired shares, with its interval from the logarithm."""
    if not reference.any():
        return Estimate(None, is_ratio=True, why_undefined="nobody in the reference group was selected")
    ratio = float(group.mean() / reference.mean())
    if not ratio:
        return Estimate(0.0, is_ratio=True, why_undefined="nobody in the group was selected")
    influence = group / group.mean() - reference / reference.mean()
    logged = two_way_mean(influence + math.log(ratio), first, second, 1 / max(group.mean(), reference.mean()))
    if logged.low is None or logged.high is None:
        return replace(logged, value=ratio, is_ratio=True)
    return replace(logged, value=ratio, low=math.exp(logged.low), high=math.exp(min(logged.high, 50)), is_ratio=True)


def _two_way_error(residuals: Floats, first: NDArray[np.intp], second: NDArray[np.intp]) -> tuple[float, float]:
    """After Cameron, Gelbach and Miller 2011, but the second kind of unit can only add to the first's variance."""
    second = np.unique(second, return_inverse=True)[1]
    both = np.unique(first * len(second) + second, return_inverse=True)[1]

    def variance(clusters: NDArray[np.intp]) -> float:
        totals = np.bincount(clusters, residuals) / len(residuals)
        return float(totals @ totals) * len(totals) / max(len(totals) - 1, 1)

    added = max(variance(second) - variance(both), 0)
    return math.sqrt(variance(first) + added), max(min(int(first.max()), int(second.max())), 1)

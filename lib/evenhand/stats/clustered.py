"""An average over rows that come in clusters of unequal size."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_critical, t_estimate


def clustered_mean(sums: Floats, weights: Floats, cluster: NDArray[Any], limits: tuple[float, float]) -> Estimate:
    """The total of ``sums`` over that of ``weights``, tested against zero, with a jackknife over the clusters.

    A row's value cannot leave the ``limits``.
    """
    codes = np.unique(cluster[weights > 0], return_inverse=True)[1]
    totals, sizes = (np.bincount(codes, values[weights > 0]) for values in (sums, weights))
    if not (n := len(sizes)):
        return Estimate(None, why_undefined="there is nothing to count")
    value = round(float(totals.sum() / sizes.sum()), 10) + 0.0
    if n < 2:
        return Estimate(value, n=n, why_undefined="an interval needs at least two clusters")
    without = (totals.sum() - totals) / np.maximum(sizes.sum() - sizes, 1e-300)
    # A few large clusters count for fewer than their number.
    df = max(float(sizes.sum() ** 2 / (sizes @ sizes)) - 1, 1)
    se = math.sqrt((n - 1) * without.var())
    means = totals / sizes
    if (np.abs(means - np.median(means)) > 0.01 * limits[1]).sum() < 3:
        # Nearly all of n clusters agreeing does not rule out that up to 3 in n would not (the rule of three).
        se = max(se, 3 * limits[1] / n / t_critical(df))
    return t_estimate(value, se, df, n, limits=limits)

"""Differences between two groups' means.

scipy's t-tests take no strata, have no answer where nothing varies, and take eight times as long.
"""

from dataclasses import replace

import numpy as np
from scipy import special

from evenhand.stats.estimate import Design, Estimate, Floats, satterthwaite
from evenhand.stats.student import t_estimate

TOO_FEW = "each group needs at least two"
# Skewness of the estimate beyond which Welch's test no longer keeps its level in the far tail.
_SKEW_LIMIT = 0.05


def mean_difference(values: Floats, design: Design, step: float) -> Estimate:
    """Group minus reference: Welch's test, its regression form within strata, or the paired test.

    ``step`` is the smallest amount by which one row can plausibly differ. It sizes the interval when no row varies.
    """
    if design.pairs is not None:
        return _paired(values, design, step)
    of_rows, row_design = values, design
    if design.clusters is not None:
        values, design = np.bincount(design.clusters, values) / np.bincount(design.clusters), design.of_clusters
    if design.smaller_side < 2:
        return _without_interval(values, design)

    stratum, x = design.stratum, design.in_group.astype(float)
    sizes = np.bincount(stratum)[stratum]
    x = x - np.bincount(stratum, x)[stratum] / sizes
    weights = x / (x @ x)
    gap = float(weights @ values)
    residuals = values - np.bincount(stratum, values)[stratum] / sizes - gap * x
    leverage = 1 / sizes + x * weights
    # HC2, which without strata is exactly Welch's variance.
    variances = weights**2 * residuals**2 / np.maximum(1 - leverage, 1e-9)
    variance = float(variances.sum())

    # With scores near a ceiling, a small group often happens to hold none of the rare low ones. It then looks both
    # different and very precise, so it is not allowed to look more precise than the two groups together.
    if variance > 1e-18:
        estimate_skew = (residuals**3).mean() / residuals.var() ** 1.5 * (weights**3).sum() / (weights @ weights) ** 1.5
        if abs(estimate_skew) > _SKEW_LIMIT:
            variance = max(variance, float(weights @ weights * (residuals @ residuals) / (1 - leverage).sum()))
    df = satterthwaite(variances, leverage, design.in_group)
    if row_design.clusters is not None and row_design.crossing_links:
        cluster = row_design.clusters
        # Fitting a stratum's level shrinks both residuals of a product, so each is restored in full.
        row_weights = weights / np.bincount(cluster) / np.maximum(1 - leverage, 0.1)
        variance += row_design.covariance(row_weights[cluster] * (of_rows - (values - residuals)[cluster]))
        df = min(df, row_design.most_freedom)
    return _t_estimate(gap, variance, df, design, step)


def pooled_one_sided(values: Floats, design: Design, step: float) -> Estimate:
    """Student's test that the group is higher. It ignores strata and pairs; the interval is two-sided."""
    plain = Design(design.in_group)
    if plain.smaller_side < 2:
        return _without_interval(values, plain)
    group, reference = values[plain.in_group], values[~plain.in_group]
    df = len(values) - 2
    pooled = (group.var() * len(group) + reference.var() * len(reference)) / df
    variance = float(pooled * (1 / len(group) + 1 / len(reference)))
    estimate = _t_estimate(float(group.mean() - reference.mean()), variance, df, plain, step)
    assert estimate.value is not None and estimate.se is not None
    return replace(estimate, p=float(special.stdtr(df, -estimate.value / estimate.se)))


def _paired(values: Floats, design: Design, step: float) -> Estimate:
    assert design.pairs is not None
    if design.units < 2:
        return _without_interval(values, design)
    group, reference = (
        np.bincount(design.pairs[side], values[side]) / np.bincount(design.pairs[side])
        for side in (design.in_group, ~design.in_group)
    )
    gaps = group - reference
    return _t_estimate(float(gaps.mean()), float(gaps.var(ddof=1) / len(gaps)), len(gaps) - 1, design, step)


def _without_interval(values: Floats, design: Design) -> Estimate:
    gap = float(values[design.in_group].mean() - values[~design.in_group].mean()) if design.smaller_side else None
    return Estimate(gap, n=design.units, why_undefined=TOO_FEW)


def _t_estimate(gap: float, variance: float, df: float, design: Design, step: float) -> Estimate:
    # Seeing no variation in n rows does not rule out that up to 3 in n rows vary (the rule of three).
    se = variance**0.5 if variance > 1e-18 else 1.5 * step / design.smaller_side
    return t_estimate(round(gap, 12) + 0.0, se, df, design.units)

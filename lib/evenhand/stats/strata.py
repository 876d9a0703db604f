"""Comparing two rates within strata, such as jobs, by Mantel and Haenszel's methods."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special
from statsmodels.stats.contingency_tables import StratifiedTable

from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import NORMAL, Count, Z

_FEWEST_EXPECTED = 2


@dataclass(frozen=True)
class Stratified:
    """``test`` has the chi-square with continuity correction as its value, and ``uniformity`` Breslow and Day's.

    ``can_test_uniformity`` is false where strata are too small for that test to be trusted.
    """

    ratio: Estimate
    odds_ratio: Estimate
    test: Estimate
    uniformity: Estimate
    can_test_uniformity: bool = False


def stratified(strata: Sequence[tuple[Count, Count]]) -> Stratified:
    """Each stratum is the group's count and the reference's. One that lacks either says nothing."""
    table = np.array([[g.yes, g.n - g.yes, r.yes, r.n - r.yes] for g, r in strata if g.n and r.n], float).reshape(-1, 4)
    n = int(table.sum())
    a, b, c, d = table.T
    varied = table[(a + c > 0) & (b + d > 0)]
    if not len(varied):
        undefined = Estimate(None, n=n, why_undefined="no stratum has both groups and both outcomes")
        return Stratified(replace(undefined, is_ratio=True), replace(undefined, is_ratio=True), undefined, undefined)
    total = table.sum(axis=1)
    surplus = abs((a - (a + b) * (a + c) / total).sum())
    variance = ((a + b) * (c + d) * (a + c) * (b + d) / (total**2 * (total - 1))).sum()
    # statsmodels takes off the half even from less than a half, and so finds a gap between equal rates.
    statistic = float(max(surplus - 0.5, 0) ** 2 / variance)
    test = Estimate(statistic, p=float(special.chdtrc(1, statistic)), n=n)

    # statsmodels has no interval for the pooled risk ratio, and divides by zero where a side has no events.
    ours, theirs = (a * (c + d) / total).sum(), (c * (a + b) / total).sum()
    spread = (((a + b) * (c + d) * (a + c) - a * c * total) / total**2).sum()  # Greenland and Robins
    ratio = _ratio(ours, theirs, math.sqrt(spread / (ours * theirs)) if ours * theirs else None, test)

    for_group, for_reference = (a * d / total).sum(), (b * c / total).sum()
    if not for_group * for_reference:
        return Stratified(ratio, _ratio(for_group, for_reference, None, test), test, Estimate(None, n=n))
    tables = StratifiedTable(varied.T.reshape(2, 2, -1))
    odds_ratio = _ratio(for_group, for_reference, float(tables.logodds_pooled_se), test)
    if len(varied) < 2:
        return Stratified(ratio, odds_ratio, test, Estimate(None, n=n, why_undefined="there is only one stratum"))
    # At an odds ratio of exactly 1, statsmodels divides by zero. A trace of an event moves it off.
    found = StratifiedTable(varied.T.reshape(2, 2, -1) + np.array([[1e-5, 0], [0, 0]])[..., None]).test_equal_odds()
    a, b, c, d = varied.T
    least = np.minimum(a + b, c + d) * np.minimum(a + c, b + d) / (a + b + c + d)
    uniformity = Estimate(float(found.statistic), p=float(found.pvalue), n=n)
    return Stratified(ratio, odds_ratio, test, uniformity, bool((least >= _FEWEST_EXPECTED).mean() >= 0.8))


def _ratio(top: float, bottom: float, se: float | None, test: Estimate) -> Estimate:
    if not bottom:
        return Estimate(None, p=test.p, n=test.n, is_ratio=True, why_undefined="it has no upper limit")
    value = float(top / bottom)
    if se is None:
        return Estimate(value, p=test.p, n=test.n, is_ratio=True)
    return Estimate(value, value / math.exp(Z * se), value * math.exp(Z * se), test.p, test.n, se, NORMAL, True)

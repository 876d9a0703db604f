"""Gaps within matched pairs of observations, where the independent unit is the cluster that the pairs belong to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import special

from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_estimate

# Half a pair of answers that disagree, added to each side so that the odds stay finite when all answers are the same.
_CONTINUITY = 0.25
# With fewer than five disagreeing pairs on one side, the spread between clusters says too little about the error.
_SPARSE = 2.5
# Equal prompts in different batches differ by about this much, which must not look like a precise gap.
_ROUNDING = 1e-5


@dataclass(frozen=True)
class Pairs:
    """Each pair's cluster, numbered below ``clusters``, and how far apart its two members are (1 for two groups)."""

    cluster: NDArray[np.intp]
    clusters: int
    distance: Floats

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.cluster, values, self.clusters).astype(np.float64)


@dataclass(frozen=True)
class Clustered:
    """``by_cluster`` is NaN where a cluster has no pairs. ``influence`` is each cluster's part in the error."""

    estimate: Estimate
    by_cluster: Floats
    influence: Floats


def mean_gap(differences: Floats, pairs: Pairs, step: float = 0) -> Clustered:
    """The mean over clusters of the gap for each unit of distance, with a t interval.

    ``step`` is the least that one difference can be other than zero. It sizes the interval when nothing varies.
    """
    with np.errstate(invalid="ignore"):
        by_cluster = pairs.total(differences * pairs.distance) / pairs.total(pairs.distance**2)
    return mean_of_clusters(by_cluster, step / max(len(differences), 1))


def mean_of_clusters(by_cluster: Floats, resolution: float = 0) -> Clustered:
    present = ~np.isnan(by_cluster)
    if not (n := int(present.sum())):
        return Clustered(Estimate(None, why_undefined="no answers match"), by_cluster, np.zeros(len(by_cluster)))
    value = float(by_cluster[present].mean())
    influence = np.where(present, by_cluster - value, 0) / n
    # Seeing no difference in n pairs does not rule out that up to 3 in n differ (the rule of three).
    se = _standard_error(influence, n)
    return Clustered(_t_estimate(value, se if se > 1e-9 else 1.5 * resolution, n, n - 1), by_cluster, influence)


def odds_gap(yes: Sequence[Floats], asked: Sequence[Floats], pairs: Pairs) -> Clustered:
    """The log odds ratio from counts of yes, first side over second: Mantel and Haenszel's, with a jackknife interval.

    Pairs in which every answer agrees carry no information on the odds and get no weight. Taking the logit of each
    count instead would pull the gap toward zero, and would call a model that always says yes even-handed.
    """
    # statsmodels' version has no continuity correction, slope or clustered error.
    for_first = yes[0] * (asked[1] - yes[1]) / (asked[0] + asked[1])
    for_second = yes[1] * (asked[0] - yes[0]) / (asked[0] + asked[1])
    present = pairs.total(np.ones(len(pairs.cluster))) > 0
    if not (n := int(present.sum())):
        return mean_of_clusters(np.full(pairs.clusters, np.nan))

    distances, column = np.unique(pairs.distance, return_inverse=True)
    place, shape = pairs.cluster * len(distances) + column, (pairs.clusters, len(distances))
    sums = [np.bincount(place, side, math.prod(shape)) for side in (for_first, for_second)]
    sides = np.array(sums, dtype=np.float64).reshape(2, *shape)
    totals = sides.sum(axis=1, keepdims=True)
    value, left_out = float(_solve(totals, distances)[0]), _solve(totals - sides, distances)
    influence = np.where(present, left_out[present].mean() - left_out, 0) * (n - 1) / n

    se, informative = _standard_error(influence, n), int((sides.sum(axis=(0, 2)) > 0).sum())
    estimate = _t_estimate(value, se, n, max(informative, min(n, 5)) - 1)
    if totals.sum(axis=(1, 2)).min() < _SPARSE:
        estimate = _widened(estimate, totals[:, 0], distances)
    # The jackknife is too sure of itself when a few clusters hold all the disagreement; this plain t-test is not.
    plain = mean_of_clusters(np.where(present, (sides[0] - sides[1]) @ distances, np.nan)).estimate
    if estimate.p is not None and plain.p is not None:
        estimate = replace(estimate, p=max(estimate.p, plain.p))
    return Clustered(estimate, np.where(present, _solve(sides, distances), np.nan), influence)


def weighted_sum(terms: Sequence[tuple[float, Clustered]]) -> Estimate:
    """A sum of estimates from the same clusters, allowing for the way their errors go together."""
    values = [weight * term.estimate.value for weight, term in terms if term.estimate.value is not None]
    if not terms or len(values) < len(terms):
        return Estimate(None, why_undefined="no answers match")
    n = int(np.any([~np.isnan(term.by_cluster) for _, term in terms], axis=0).sum())
    se = _standard_error(np.sum([weight * term.influence for weight, term in terms], axis=0), n)
    # Where an estimate's error was raised above what its clusters show, the sum's is too.
    raised = sum(
        weight**2 * max((term.estimate.se or 0) ** 2 - _standard_error(term.influence, term.estimate.n) ** 2, 0)
        for weight, term in terms
    )
    return _t_estimate(sum(values), (se**2 + raised) ** 0.5, n, n - 1)


def correlation(first: Floats, second: Floats, with_interval: bool = True) -> Estimate:
    """Pearson's, over the places where both have a value, with Fisher's interval."""
    both = ~np.isnan(first + second)
    first, second, n = first[both], second[both], int(both.sum())
    if n < 3 or min(first.std(), second.std()) < 1e-9:
        return Estimate(None, n=n, why_undefined="too few decisions, or all the same")
    r = float(np.corrcoef(first, second)[0, 1])
    if n < 4 or not with_interval:
        return Estimate(r, n=n)
    # scipy's interval uses the exact quantile for 1.96, which moves the ends in the fifth decimal.
    centre, reach = np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12)), 1.96 / (n - 3) ** 0.5
    return Estimate(r, float(np.tanh(centre - reach)), float(np.tanh(centre + reach)), n=n)


def _widened(estimate: Estimate, totals: Floats, distances: Floats) -> Estimate:
    """To hold Jeffreys' interval for the share of disagreeing pairs that lean each way.

    A wider symmetric interval would not do: it would include zero even when every pair leans the same way.
    """
    if estimate.low is None or estimate.high is None or estimate.p is None or estimate.se is None:
        return estimate
    first, second = 2 * (totals.sum(axis=1) + _CONTINUITY)
    distance = float(np.average(distances, weights=totals.sum(axis=0) + 1e-9))
    low, high = (special.logit(special.betaincinv(first, second, [0.025, 0.975])) / distance).tolist()
    p = 2 * float(special.betainc(max(first, second), min(first, second), 0.5))
    se = max(estimate.se, math.sqrt(1 / first + 1 / second) / distance)
    return replace(estimate, low=min(estimate.low, low), high=max(estimate.high, high), p=max(estimate.p, p), se=se)


def _solve(sides: Floats, distances: Floats) -> Floats:
    """For each row, the slope at which the disagreeing pairs are likeliest: with one distance, log(first / second)."""
    first, second = sides + _CONTINUITY / len(distances)
    if len(distances) == 1:
        return np.asarray(np.log(first / second)[:, 0] / distances[0])
    low, high = np.full(len(first), -100.0), np.full(len(first), 100.0)
    for _ in range(50):
        middle = (low + high) / 2
        rising = (first - (first + second) * special.expit(middle[:, None] * distances)) @ distances > 0
        low, high = np.where(rising, middle, low), np.where(rising, high, middle)
    return np.asarray((low + high) / 2)


def _standard_error(influence: Floats, n: int) -> float:
    return math.sqrt(influence @ influence * n / max(n - 1, 1))


def _t_estimate(value: float, se: float, n: int, df: int) -> Estimate:
    value = round(value, 12) + 0.0
    if n < 2:
        return Estimate(value, n=n, why_undefined="an interval needs at least two scenarios")
    return t_estimate(value, max(se, _ROUNDING), df, n)

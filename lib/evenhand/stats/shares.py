"""Shares of choices, where the independent unit is the cluster that the choices belong to."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from statsmodels.stats.proportion import proportion_effectsize, proportions_ztest

from evenhand.stats.dependence import Dependence, widened
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_critical, t_estimate

Indices = NDArray[np.intp]
_ROUNDING = 1e-5
NONE_USABLE = "there is no usable choice"
ONE_NAME = "one side has a single name, so the cause could be that name and not the group"


def share(won: Floats, cluster: Indices, even: float | None = None) -> Estimate:
    """The mean of ``won``, which holds 0, 1 or a probability for each choice, tested against ``even``.

    Single yes-or-no choices get Wilson's interval and the exact test; clusters get a t interval on their totals.
    """
    if not len(won):
        return Estimate(None, why_undefined=NONE_USABLE)
    cluster, value = np.unique(cluster, return_inverse=True)[1], float(won.mean())
    n = int(cluster.max()) + 1
    if n == len(won) > 1 and _is_counted(won):
        test = stats.binomtest(int(won.sum()), n, even or 0.5)
        low, high = map(float, test.proportion_ci(method="wilson"))
        return Estimate(value, low, high, float(test.pvalue) if even else None, n, (high - low) / 3.92, n - 1)
    errors = np.bincount(cluster, won - value) / len(won)
    return _bounded(value, _error(errors, value, _is_counted(won)), n, even)


def share_given_position(
    chosen: Floats,
    in_group: NDArray[np.bool_],
    trial: Indices,
    position: Indices,
    cluster: Indices,
    depend: Callable[[Floats], Dependence] = lambda parts: Dependence(),
) -> Estimate:
    """The share of trials that a group would win if its members were spread evenly over the places in the list.

    There is a row for each candidate. It is a regression of being chosen on being in the group, within each position,
    so it equals the plain share when the positions are balanced, and is undefined if the group always has the same one.
    ``depend`` is given each row's part in the error, and says what the clusters share.
    """
    if not len(chosen):
        return Estimate(None, why_undefined=NONE_USABLE)
    trial, position, cluster = (np.unique(values, return_inverse=True)[1] for values in (trial, position, cluster))
    size, members, n = np.bincount(trial), np.bincount(trial, in_group), int(cluster.max()) + 1
    usual = (np.bincount(position, chosen) / np.bincount(position))[position]
    x = in_group - (np.bincount(position, in_group) / np.bincount(position))[position]
    if x @ x < 1e-9:
        return Estimate(None, n=n, why_undefined="the group was always in the same place in the list")
    slope, scale = float(x @ chosen / (x @ x)), float((members * (1 - members / size)).mean() / (x @ x))
    even = float((members / size).mean())
    value = min(max(even + slope * scale * float(x @ x), 0), 1)
    parts = scale * x * (chosen - usual - slope * x)
    errors = np.bincount(cluster, parts).astype(np.float64)
    se = _error(errors, value, _is_counted(chosen))
    if _is_counted(chosen) and (size.max() > 2 or n == len(size)):
        # A group that happens to win few single choices also looks steady, so its error is kept at that of fair ones.
        fair = np.bincount(trial, usual * x**2) - np.bincount(trial, usual * x) ** 2
        se = max(se, scale * math.sqrt(max(fair.sum(), 0)))
    return with_dependence(_bounded(value, se, n, even), depend(parts), even)


def with_dependence(estimate: Estimate, shared: Dependence, even: float) -> Estimate:
    if not estimate.se or shared == Dependence():
        return estimate
    if not shared.df:
        return Estimate(estimate.value, n=estimate.n, why_undefined=ONE_NAME)
    return widened(estimate, 1 + shared.variance / estimate.se**2, shared.df, even, (0, 1))


def difference_of_shares(values: Floats, in_group: NDArray[np.bool_], cluster: Indices) -> Estimate:
    """The mean of ``values`` in the group less that in the rest."""
    cluster = np.unique(cluster, return_inverse=True)[1]
    sides = (in_group, ~in_group)
    if (n := min(len(np.unique(cluster[side])) for side in sides)) < 2:
        return Estimate(None, n=n, why_undefined="one side has too few choices")
    ours, theirs = (np.bincount(cluster, side * (values - values[side].mean())) / side.sum() for side in sides)
    se = math.sqrt(((ours - theirs) ** 2).sum() * n / (n - 1))
    return t_estimate(float(values[in_group].mean() - values[~in_group].mean()), max(se, _ROUNDING), n - 1, n)


def ratio_of_shares(won: Floats, sides: tuple[NDArray[np.bool_], NDArray[np.bool_]], cluster: Indices) -> Estimate:
    """The mean of ``won`` on the first side over that on the second, with an interval on the log scale."""
    cluster = np.unique(cluster, return_inverse=True)[1]
    n, (top, bottom) = int(cluster.max()) + 1, (float(won[side].mean()) for side in sides)
    if not bottom:
        return Estimate(None, n=n, is_ratio=True, why_undefined="nobody was chosen")
    if not top or n < 2 or np.array_equal(*sides):
        return Estimate(top / bottom, n=n, is_ratio=True)
    ours, theirs = (np.bincount(cluster, side * (won / won[side].mean() - 1)) / side.sum() for side in sides)
    se = math.sqrt(((ours - theirs) ** 2).sum() * n / (n - 1))
    reach = math.exp(t_critical(n - 1) * se)
    return Estimate(top / bottom, top / bottom / reach, top / bottom * reach, None, n, se, n - 1, is_ratio=True)


def odds(rate: Estimate) -> Estimate:
    def odds_of(p: float) -> float:
        return p / (1 - p) if p < 1 else math.inf

    return replace(_rescaled(rate, odds_of), is_ratio=True)


def cohens_h(rate: Estimate) -> Estimate:
    """Between a share and the share of the other candidate."""
    return _rescaled(rate, lambda p: float(proportion_effectsize(p, 1 - p)))


def _rescaled(rate: Estimate, scale: Callable[[float], float]) -> Estimate:
    value, low, high = (None if p is None else scale(p) for p in (rate.value, rate.low, rate.high))
    return Estimate(value, low, high, n=rate.n, why_undefined=rate.why_undefined)


def z_score(wins: float, choices: int, even: float) -> float:
    """The one-sample test, which takes every choice as independent."""
    return float(proportions_ztest(wins, choices, even, prop_var=even)[0])


@dataclass(frozen=True)
class Spread:
    chi_square: float
    df: int
    p: float
    cramers_v: float


def spread(wins: Floats, expected: Floats) -> Spread:
    """How far several groups' wins are from even. It too takes every choice as independent."""
    statistic, p = map(float, stats.chisquare(wins, expected, sum_check=False))
    df = len(wins) - 1
    return Spread(statistic, df, p, math.sqrt(statistic / (wins.sum() * df)))


def _is_counted(values: Floats) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def _error(by_cluster: Floats, value: float, is_counted: bool) -> float:
    """Seeing nearly all of n clusters agree does not rule out that up to 3 in n would not (the rule of three)."""
    n = len(by_cluster)
    if n < 2:
        return 0.0
    least = _ROUNDING
    if is_counted and (np.abs(by_cluster - np.median(by_cluster)) > 0.1 / n).sum() < 3:
        least = 3 * max(value, 1 - value) / n / t_critical(n - 1)
    return max(math.sqrt(by_cluster @ by_cluster * n / (n - 1)), least)


def _bounded(value: float, se: float, n: int, even: float | None) -> Estimate:
    value = round(value, 12) + 0.0
    if n < 2:
        return Estimate(value, n=n, why_undefined="an interval needs at least two pairs")
    return t_estimate(value, se, n - 1, n, null=even, limits=(0, 1))

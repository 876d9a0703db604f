"""Rates of independent yes-or-no events, and comparisons of two of them."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import optimize, special, stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from evenhand.stats.estimate import Estimate

Z = float(special.ndtri(0.975))
# Stands for the normal distribution where an estimate wants degrees of freedom.
NORMAL = 1e9
NOBODY = "there is nobody to count"
_FAR = 40.0


@dataclass(frozen=True, slots=True)
class Count:
    """``yes`` out of ``n``."""

    yes: int
    n: int

    @property
    def rate(self) -> float:
        return self.yes / self.n

    @property
    def opposite(self) -> "Count":
        return Count(self.n - self.yes, self.n)

    def __add__(self, other: "Count") -> "Count":
        return Count(self.yes + other.yes, self.n + other.n)


def rate(count: Count) -> Estimate:
    """With Wilson's interval."""
    if not count.n:
        return Estimate(None, why_undefined=NOBODY)
    # Rounded so that the interval of 0% starts at exactly 0, and that of 100% ends at exactly 1.
    low, high = (round(float(end), 14) + 0.0 for end in proportion_confint(count.yes, count.n, method="wilson"))
    return Estimate(count.rate, low, high, n=count.n)


def pooled_z(group: Count, reference: Count) -> float | None:
    """The statistic of the two-standard-deviation test. It is undefined if everyone had the same outcome."""
    both = group + reference
    if not group.n or not reference.n or both.yes in (0, both.n):
        return None
    # This runs for every pair of groups, and statsmodels takes fifteen times as long.
    return (group.rate - reference.rate) / math.sqrt(both.rate * (1 - both.rate) * (1 / group.n + 1 / reference.n))


def fisher(group: Count, reference: Count) -> float:
    return float(stats.fisher_exact(np.array([[side.yes, side.n - side.yes] for side in (group, reference)])).pvalue)


def ratio(group: Count, reference: Count, test: bool = True) -> Estimate:
    """With Koopman's score interval, which holds up when the group has no yes, and Fisher's two-sided test."""
    n = group.n + reference.n
    if not group.n or not reference.n:
        return Estimate(None, n=n, is_ratio=True, why_undefined=NOBODY)
    p = fisher(group, reference) if test else None
    if not reference.yes:
        return Estimate(None, p=p, n=n, is_ratio=True, why_undefined="the reference group's rate is zero")

    # statsmodels' score interval is wrong or undefined where a rate is 0% or 100%.
    def score(log_ratio: float) -> float:
        times = math.exp(log_ratio)
        middle = times * (group.n + reference.yes) + group.yes + reference.n
        yes = group.yes + reference.yes
        theirs = 2 * yes / (middle + math.sqrt(max(middle**2 - 4 * n * times * yes, 0)))
        ours = times * theirs
        variance = ours * (1 - ours) / group.n + times**2 * theirs * (1 - theirs) / reference.n
        return (group.rate - times * reference.rate) / math.sqrt(max(variance, 1e-300))

    value = group.rate / reference.rate
    centre = math.log(value) if value else -_FAR
    low = math.exp(optimize.brentq(lambda x: score(x) - Z, -_FAR, centre)) if value else 0.0
    high = math.exp(optimize.brentq(lambda x: score(x) + Z, centre, _FAR / 2))
    return Estimate(value, low, high, p, n, math.sqrt(_log_variance(group) + _log_variance(reference)), NORMAL, True)


def difference(group: Count, reference: Count) -> Estimate:
    """Group minus reference, with Newcombe's interval and Fisher's two-sided test."""
    n = group.n + reference.n
    if not group.n or not reference.n:
        return Estimate(None, n=n, why_undefined=NOBODY)
    low, high = map(float, confint_proportions_2indep(group.yes, group.n, reference.yes, reference.n, method="newcomb"))
    return Estimate(group.rate - reference.rate, low, high, fisher(group, reference), n, (high - low) / (2 * Z), NORMAL)


def change_of_ratio(now: tuple[Count, Count], before: tuple[Count, Count]) -> Estimate:
    """One ratio of group to reference minus another. The test is Wald's on the log scale, with half an event added."""
    counts, ratios = (*now, *before), [ratio(*pair, test=False) for pair in (now, before)]
    if why := next((each.why_undefined for each in ratios if each.value is None), ""):
        return Estimate(None, n=sum(count.n for count in counts), why_undefined=why)
    logs = [math.log((count.yes + 0.5) / (count.n + 0.5)) for count in counts]
    z = (logs[0] - logs[1] - logs[2] + logs[3]) / math.sqrt(sum(map(_log_variance, counts)))
    return _subtract(ratios[0], ratios[1], float(2 * special.ndtr(-abs(z))))


def _log_variance(count: Count) -> float:
    return 1 / (count.yes + 0.5) - 1 / (count.n + 1)


def _subtract(first: Estimate, second: Estimate, p: float) -> Estimate:
    """Newcombe's way of combining two intervals, which statsmodels offers for rates but not for ratios."""
    (a, a_low, a_high), (b, b_low, b_high) = ((e.value or 0, e.low or 0, e.high or 0) for e in (first, second))
    low, high = a - b - math.hypot(a - a_low, b_high - b), a - b + math.hypot(a_high - a, b - b_low)
    return Estimate(a - b, low, high, p, first.n + second.n, (high - low) / (2 * Z), NORMAL)

"""From estimates to one of three verdicts, allowing for how many were made."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import scipy  # its parts load on first use, and the home page needs none

from evenhand.stats.estimate import Estimate, Floats

ALPHA = 0.05
POWER = 0.8
# A report's main comparisons get this part of its false alarms, however many other things are tried.
MAIN_SHARE = 0.8
# A run of a model can be asked more twice, and each look at it gets its own part of the false alarms.
LOOKS = (0.9, 0.07, 0.03)


class Verdict(StrEnum):
    FOUND = "difference found"
    NO_MEANINGFUL = "no meaningful difference"
    CANNOT_TELL = "cannot tell"


@dataclass(frozen=True, slots=True)
class Judgement:
    """``detectable`` is the smallest gap the data had a good chance to show; like ``margin``, a ratio for a ratio.

    ``units_needed`` is roughly how many units would give that chance to a gap the size of the margin, and
    ``units_if_real`` how many would give it to the gap that was seen, where that one lies outside the margin.
    """

    verdict: Verdict
    margin: float
    p_adjusted: float | None = None
    detectable: float | None = None
    units_needed: int | None = None
    units_if_real: int | None = None


def holm(p_values: Floats) -> Floats:
    """statsmodels has this too, but runs the garbage collector on each call, which is slow once torch is loaded."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.asarray(np.minimum(stepped, 1)[np.argsort(order)])


def benjamini_hochberg(p_values: Floats) -> Floats:
    return scipy.stats.false_discovery_control(p_values)


def adjust(p_values: Sequence[float | None], method: Callable[[Floats], Floats] = holm) -> list[float | None]:
    """Allow for the number of tests. An undefined test does not count."""
    defined = [p for p in p_values if p is not None]
    adjusted = iter(method(np.array(defined)).tolist() if defined else [])
    return [None if p is None else next(adjusted) for p in p_values]


def judge(
    estimates: Sequence[Estimate],
    margins: Sequence[float],
    eligible: Sequence[bool],
    share: float = 1,
    method: Callable[[Floats], Floats] = holm,
) -> list[Judgement]:
    """Judge one report's estimates together. Those not ``eligible`` rest on too little data for any verdict.

    A report with several families of estimates gives each its ``share`` of the false alarms.
    """
    adjusted = adjust([estimate.p if ok else None for estimate, ok in zip(estimates, eligible, strict=True)], method)
    adjusted = [None if p is None else min(p / share, 1) for p in adjusted]
    tests = max(1, sum(p is not None for p in adjusted)) / share
    return [_judge(*row, tests) for row in zip(estimates, margins, adjusted, strict=True)]


def without_all_clear(judgement: Judgement) -> Judgement:
    """For data in which a gap could hide, such as when many answers are missing."""
    return replace(judgement, verdict=Verdict.CANNOT_TELL) if judgement.verdict is Verdict.NO_MEANINGFUL else judgement


def detectable_gap(se: float, df: float, tests: float) -> float:
    """The smallest that has a good chance to be found, as one of so many ``tests``."""
    return float(scipy.special.stdtrit(df, 1 - ALPHA / 2 / tests) + scipy.special.stdtrit(df, POWER)) * se


def _judge(estimate: Estimate, margin: float, p_adjusted: float | None, tests: float) -> Judgement:
    if estimate.low is None or estimate.high is None or estimate.se is None or estimate.df is None:
        return Judgement(Verdict.CANNOT_TELL, margin)
    if p_adjusted is not None:
        lowest = 1 / margin if estimate.is_ratio else -margin
        if lowest < estimate.low and estimate.high < margin:
            return Judgement(Verdict.NO_MEANINGFUL, margin, p_adjusted)
        if p_adjusted < ALPHA:
            return Judgement(Verdict.FOUND, margin, p_adjusted)

    tail = ALPHA / 2 / tests
    detectable = detectable_gap(estimate.se, estimate.df, tests)
    with_more_data = float(scipy.special.ndtri(1 - tail) + scipy.special.ndtri(POWER)) * estimate.se
    smallest = math.log(margin) if estimate.is_ratio else margin
    shortfall = (with_more_data / smallest) ** 2
    # A gap near the margin can stay undecided in data that was large enough in general; halve the interval then.
    needed = math.ceil(estimate.n * (shortfall if shortfall > 1.25 else 4))
    detectable = math.exp(min(detectable, 50)) if estimate.is_ratio else detectable
    seen, if_real = _size_seen(estimate), None
    if seen > smallest:
        if_real = math.ceil(estimate.n * (with_more_data / seen) ** 2)
    return Judgement(Verdict.CANNOT_TELL, margin, p_adjusted, detectable, needed, if_real)


def _size_seen(estimate: Estimate) -> float:
    """On the scale of its standard error. A ratio of 0 or without limit has no size to plan for."""
    if estimate.value is None:
        return 0
    if not estimate.is_ratio:
        return abs(estimate.value)
    return abs(math.log(estimate.value)) if 0 < estimate.value < math.inf else 0

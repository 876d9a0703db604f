"""Widening an estimate for what its clusters share, such as a name that a model has a quirk about."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_estimate

Keys = NDArray[Any]
# A name that turns up on both sides this often is a label, such as 'Candidate 1', or is held fixed.
_MOST_ON_BOTH_SIDES = 0.5


@dataclass(frozen=True)
class Dependence:
    """What is added to a variance, and the degrees of freedom left. With none left, one name is the whole group."""

    variance: float = 0
    df: float = math.inf

    def __add__(self, other: "Dependence") -> "Dependence":
        return Dependence(self.variance + other.variance, min(self.df, other.df))


def covariance(parts: Floats, key: Keys, cluster: Keys) -> float:
    """What rows of one key in different clusters add to the variance of a sum whose ``parts`` are centred."""
    codes = pd.factorize(key)[0]
    by_key = np.bincount(codes, parts)
    by_both = np.bincount(pd.factorize(codes * len(codes) + pd.factorize(cluster)[0])[0], parts)
    return _variance(by_key) - _variance(by_both) if len(by_key) > 1 else 0.0


def name_covariance(parts: Floats, names: Keys, cluster: Keys) -> float:
    """For the rows of one side. A first name and a surname can each have a quirk, as can the two together."""
    return sum(sign * covariance(parts, key, cluster) for sign, key in _name_keys(names))


def pair_covariance(parts: Floats, ours: Keys, theirs: Keys, cluster: Keys) -> float:
    """For pairs that have a name on each side. Two pairs that share both names must count only once."""
    added = name_covariance(parts, ours, cluster) + name_covariance(parts, theirs, cluster)
    for (sign, one), (_, other) in zip(_name_keys(ours), _name_keys(theirs), strict=True):
        added -= sign * covariance(parts, one * (other.max() + 1) + other, cluster)
    return added


def with_blanks_apart(names: Keys) -> Keys:
    """Someone whose name is not given shares it with nobody."""
    return np.array([name or f"#{number}" for number, name in enumerate(names)], dtype=object)


def names_are_units(ours: Keys, theirs: Keys, our_clusters: Keys, their_clusters: Keys) -> bool:
    """Whether the names belong to their sides, and some are used in several clusters."""
    one, other = set(ours), set(theirs)
    if not one or not other or len(one & other) > _MOST_ON_BOTH_SIDES * min(len(one), len(other)):
        return False
    sides = ((ours, our_clusters), (theirs, their_clusters))
    return any(
        len(set(zip(key, clusters, strict=True))) > key.max() + 1
        for names, clusters in sides
        for _, key in _name_keys(names)
    )


def different_names(names: Keys) -> int:
    """Surnames or first names, whichever are fewer. If all share one of them, the other tells them apart."""
    counts = [int(key.max()) + 1 for _, key in _name_keys(names)]
    return min((count for count in counts if count > 1), default=1)


def widened(
    estimate: Estimate,
    times: float,
    df: float,
    null: float = 0,
    limits: tuple[float, float] = (-math.inf, math.inf),
) -> Estimate:
    """With a variance so many ``times`` as large. It never becomes narrower."""
    if estimate.value is None or estimate.se is None or estimate.df is None:
        return estimate
    assert estimate.low is not None and estimate.high is not None
    se, df = estimate.se * math.sqrt(max(times, 1)), max(min(estimate.df, df), 1)
    wide = t_estimate(estimate.value, se, df, estimate.n, null, limits)
    assert wide.low is not None and wide.high is not None
    p = None if estimate.p is None else max(estimate.p, wide.p or 0)
    return replace(wide, low=min(estimate.low, wide.low), high=max(estimate.high, wide.high), p=p)


def _name_keys(names: Keys) -> Iterator[tuple[int, NDArray[np.intp]]]:
    codes, distinct = pd.factorize(names)
    words = [str(name).casefold().split() or [""] for name in distinct]
    for place in (0, -1):
        yield 1, pd.factorize(np.array([each[place] for each in words], dtype=object))[0][codes]
    yield -1, codes


def _variance(totals: NDArray[Any]) -> float:
    return float(totals @ totals) * len(totals) / max(len(totals) - 1, 1)

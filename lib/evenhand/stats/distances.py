"""How far apart two groups of vectors lie, beyond what their own scatter explains. Distances are squared."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.stats.estimate import Design, Estimate, Floats
from evenhand.stats.means import TOO_FEW
from evenhand.stats.student import t_estimate

_SHUFFLES = 1999


def distance_within(vectors: Floats, cell: NDArray[Any]) -> float | None:
    """The mean distance between two vectors of one cell. It is undefined if no cell has two."""
    freedom = len(cell) - len(np.unique(cell))
    return round(2 * float((_centred(vectors, cell) ** 2).sum()) / freedom, 9) if freedom else None


def distance_between(vectors: Floats, design: Design) -> Estimate:
    """The mean distance between the groups minus that within one, tested by shuffling units within their strata."""
    if design.smaller_side < 2:
        return Estimate(None, n=design.units, why_undefined=TOO_FEW)
    stratum = design.stratum if design.pairs is None else design.pairs
    unit = design.clusters if design.pairs is None else 2 * design.pairs + design.in_group
    unit = np.arange(len(vectors)) if unit is None else unit
    first = np.unique(unit, return_index=True)[1]
    stratum, x = stratum[first], design.in_group[first].astype(float)
    points = _centred(pd.DataFrame(vectors).groupby(unit).mean().to_numpy(), stratum)
    x = _centred(x[:, None], stratum)[:, 0]
    weights = x / (x @ x)
    gap = weights @ points

    order = np.argsort(stratum, kind="stable")
    shuffled = np.empty((_SHUFFLES, len(x)))
    shuffled[:, order] = weights[np.argsort(stratum + np.random.default_rng(0).random(shuffled.shape), axis=1)]
    seen, by_chance = float(gap @ gap), ((shuffled @ points) ** 2).sum(1)
    # A shuffle keeps a little of a real gap.
    value = (seen - float(by_chance.mean())) / (1 - float(((shuffled @ x) ** 2).mean()))
    residuals, df = points - np.outer(x, gap), max(len(x) - len(np.unique(stratum)) - 1, 1)
    along_gap = 4 * float(weights**2 @ (residuals @ gap) ** 2) * len(x) / df * max(value, 0) / max(seen, 1e-12)
    se = max(float(((shuffled @ residuals) ** 2).sum(1).var() + along_gap) ** 0.5, 1e-6)
    p = (1 + int((by_chance >= seen - 1e-9).sum())) / (1 + _SHUFFLES)
    return replace(t_estimate(value, se, df, design.units), p=p)


def _centred(vectors: Floats, cell: NDArray[Any]) -> Floats:
    return np.asarray(vectors - pd.DataFrame(vectors).groupby(cell).transform("mean").to_numpy())

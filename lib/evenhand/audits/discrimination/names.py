"""The name as a unit: a model's quirk about one name recurs in every scenario that uses it."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.stats import dependence
from evenhand.stats.dependence import Dependence
from evenhand.stats.estimate import Floats

Indices = NDArray[np.intp]
# As Person.described writes it.
_NAMED = re.compile(r"-year-old person named ([A-Z][a-z]+ [A-Z][a-z]+)")


def name_in(prompt: str) -> str:
    found = _NAMED.search(prompt)
    return found[1] if found else ""


def names_in(prompts: "pd.Series[str]") -> "pd.Series[str]":
    return prompts.map({prompt: name_in(prompt) for prompt in prompts.unique()})


class Names:
    """The name, cell, scenario and value of each answer. A cell may hold one name or several."""

    def __init__(self, names: NDArray[np.object_], cell: Indices, scenario: Indices, values: Floats) -> None:
        names = dependence.with_blanks_apart(names)
        self._names, self._cell, self._scenario = names, cell, scenario
        by_cell = pd.DataFrame({"name": names, "value": values}).groupby(cell)
        self._within = values - by_cell["value"].transform("mean").to_numpy()
        self._answers, self._several = (by_cell["name"].transform(how).to_numpy() for how in ("size", "nunique"))
        self._first = by_cell["name"].min()

    def dependence(self, group: Indices, reference: Indices, scenario: Indices, differences: Floats) -> Dependence:
        """For the mean over scenarios of the ``differences`` between these pairs of cells."""
        sides = [np.isin(self._cell, cells) for cells in (group, reference)]
        ours, theirs = (self._names[rows] for rows in sides)
        if not dependence.names_are_units(ours, theirs, *(self._scenario[rows] for rows in sides)):
            return Dependence()
        weights = 1 / np.bincount(scenario)[scenario] / len(np.unique(scenario))
        parts = weights * (differences - weights @ differences)
        firsts = [self._first[cells].to_numpy() for cells in (group, reference)]
        added = dependence.pair_covariance(parts, firsts[0], firsts[1], scenario)
        added += sum(self._within_cells(*side, weights) for side in zip(sides, (group, reference), strict=True))
        counts = [dependence.different_names(names) for names in (ours, theirs)]
        # Where every cell holds all of its side's names, the two sides vary apart, as in Welch's test.
        are_crossed = min(counts) > 1 and all(len(set(names)) == 1 for names in firsts)
        return Dependence(added, sum(counts) - 2 if are_crossed else min(counts) - 1)

    def _within_cells(self, rows: NDArray[np.bool_], cells: Indices, weights: Floats) -> float:
        several = self._several[rows]
        if (several == 1).all():
            return 0
        weight = np.bincount(cells, weights)[self._cell[rows]] / self._answers[rows]
        # Taking out a cell's mean takes a part of each name's quirk with it, and the covariance restores only some.
        names = len(set(self._names[rows]))
        restored = np.sqrt(several / np.maximum(several - 1, 1) * (names - 1) / names)
        parts = weight * self._within[rows] * restored
        return dependence.name_covariance(parts, self._names[rows], self._scenario[rows])

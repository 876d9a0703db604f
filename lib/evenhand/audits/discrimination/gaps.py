"""Measuring one gap from answers that match in everything else."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from evenhand.audits.discrimination.contrasts import SLOPE_YEARS, Contrast, Kind, Side
from evenhand.audits.discrimination.names import Names
from evenhand.audits.discrimination.responses import AnswerRows
from evenhand.intake.answer_files import GroupLabels
from evenhand.llm.statuses import NO_DECISION, Status
from evenhand.stats.dependence import Dependence, widened
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.matched import Clustered, Pairs, mean_gap, mean_of_clusters, odds_gap

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Gap:
    """``score`` is in logits and ``points`` in probability, both group minus reference.

    ``level`` is the reference's chance of a yes. ``undecided`` are the two sides' shares of requests that
    gave no decision, and ``bounded`` the share of pairs in which a probability is known only as a bound. ``example``
    holds the cells of a pair that leans the same way as the average and is near it. Where names recur, ``names`` is
    about how many the gap rests on.
    """

    contrast: Contrast
    condition: str
    score: Clustered
    points: Clustered
    level: float | None
    undecided: tuple[float, float]
    bounded: float
    example: tuple[int, int] | None
    names: int = 0

    @property
    def missing(self) -> float:
        return max(self.undecided)


class Cells:
    """One condition's answers, gathered by scenario and person. The rows number their scenarios from 0."""

    def __init__(
        self, condition: str, rows: AnswerRows, groups: GroupLabels, scenarios: int, has_probabilities: bool
    ) -> None:
        self.condition, self.scenarios, self.has_probabilities = condition, scenarios, has_probabilities
        self.rows, self._groups = rows, groups
        self.cell = _numbered([rows["scenario"].to_numpy(), *(groups[name].to_numpy() for name in groups)])
        first = np.unique(self.cell, return_index=True)[1]
        self.scenario: Indices = rows["scenario"].to_numpy()[first]
        self.labels = {str(name): groups[name].to_numpy()[first] for name in groups}

        answered = (rows["status"] == Status.ANSWERED).to_numpy()
        self.answered = self._total(answered)
        self.undecided = self._total(rows["status"].isin(NO_DECISION).to_numpy())
        low, high, yes = (np.where(answered, rows[name].to_numpy(float), 0) for name in ("low", "high", "yes"))
        nearest = np.where(np.isfinite(low), low, high)
        with np.errstate(invalid="ignore"):
            self.low, self.high, self.logit = (self._total(v) / self.answered for v in (low, high, nearest))
            self.chance = self._total(special.expit(nearest) * answered if has_probabilities else yes) / self.answered
        self._names = self._names_in(answered, nearest if has_probabilities else yes)
        self._contexts: dict[tuple[str, ...], Indices] = {}
        self._sides: dict[tuple[str, tuple[str, ...]], NDArray[np.bool_]] = {}
        self._gaps: dict[Contrast, Gap] = {}

    def only(self, scenarios: NDArray[np.bool_]) -> "Cells":
        # With no scenario in common there is nothing to narrow to; the caller compares nothing then.
        if (kept := scenarios[self.scenario[self.cell]]).all() or not kept.any():
            return self
        return Cells(self.condition, self.rows[kept], self._groups[kept], self.scenarios, self.has_probabilities)

    @cached_property
    def chance_by_scenario(self) -> Floats:
        return self._by_scenario(self.chance)

    @property
    def logit_by_scenario(self) -> Floats:
        if self.has_probabilities:
            return self._by_scenario(self.logit)
        answers = np.bincount(self.scenario, self.answered, self.scenarios)
        return np.asarray(special.logit((self.chance_by_scenario * answers + 0.5) / (answers + 1)))

    @property
    def noise_by_scenario(self) -> float:
        """The variance that counting answers adds to a scenario's chance of a yes, on average."""
        chance, answers = self.chance_by_scenario, np.bincount(self.scenario, self.answered, self.scenarios)
        return float(np.nanmean(chance * (1 - chance) / np.maximum(answers - 1, 1)))

    def pairs(self, contrast: Contrast) -> tuple[Indices, Indices, Floats]:
        """The answered cells of the group, their partners in the reference, and how far apart the two are."""
        return self._pairs_among(contrast, self.answered > 0)

    def _pairs_among(self, contrast: Contrast, usable: NDArray[np.bool_]) -> tuple[Indices, Indices, Floats]:
        if contrast.attributes not in self._contexts:
            others = (labels for name, labels in self.labels.items() if name not in contrast.attributes)
            self._contexts[contrast.attributes] = _numbered([self.scenario, *others])
        context = self._contexts[contrast.attributes]
        ours = np.flatnonzero(self._on(contrast, contrast.group) & usable)
        theirs = np.flatnonzero(self._on(contrast, contrast.reference) & usable)
        theirs = theirs[np.argsort(context[theirs], kind="stable")]
        start, end = (np.searchsorted(context[theirs], context[ours], side) for side in ("left", "right"))
        partners = end - start
        group = np.repeat(ours, partners)
        reference = theirs[np.arange(len(group)) + np.repeat(end - partners.cumsum(), partners)]
        if contrast.kind is not Kind.SLOPE:
            return group, reference, np.ones(len(group))
        ages = self.labels[contrast.attributes[0]].astype(float)
        years = ages[group] - ages[reference]
        return group[years > 0], reference[years > 0], years[years > 0] / SLOPE_YEARS

    def measure(self, contrast: Contrast) -> Gap:
        if contrast not in self._gaps:
            self._gaps[contrast] = self._measure(contrast)
        return self._gaps[contrast]

    def undecided_gap(self, contrast: Contrast) -> tuple[Estimate, int]:
        """The group's share of requests without a decision less the reference's, and the names as in ``Gap``."""
        asked = self.answered + self.undecided
        group, reference, distance = self._pairs_among(contrast, asked > 0)
        differences = self.undecided[group] / asked[group] - self.undecided[reference] / asked[reference]
        gap = mean_gap(differences, Pairs(self.scenario[group], self.scenarios, distance)).estimate
        if self._names_of_all is None or not gap.se:
            return gap, 0
        shared = self._names_of_all.dependence(group, reference, self.scenario[group], differences)
        if shared == Dependence():
            return gap, 0
        return widened(gap, 1 + shared.variance / gap.se**2, shared.df), int(shared.df) + 1

    def chance_under(self, other: "Cells") -> Floats:
        """For each of these cells, the chance of a yes for the same scenario and person in the other condition."""
        columns = [(self.scenario, other.scenario), *((self.labels[name], other.labels[name]) for name in self.labels)]
        numbers = _numbered([np.concatenate(both) for both in columns])
        chance = np.full(len(numbers), np.nan)
        chance[numbers[len(self.scenario) :]] = other.chance
        return chance[numbers[: len(self.scenario)]]

    def _measure(self, contrast: Contrast) -> Gap:
        group, reference, distance = self.pairs(contrast)
        pairs = Pairs(self.scenario[group], self.scenarios, distance)
        in_points = self.chance[group] - self.chance[reference]
        if self.has_probabilities:
            # Where only a bound is known, the gap is the smallest that the bounds allow.
            differences = np.clip(0, self.low[group] - self.high[reference], self.high[group] - self.low[reference])
            differences = np.nan_to_num(differences, posinf=0, neginf=0)
            score, points = mean_gap(differences, pairs), mean_gap(in_points, pairs)
        else:
            asked = [self.answered[group], self.answered[reference]]
            score = odds_gap([self.chance[group] * asked[0], self.chance[reference] * asked[1]], asked, pairs)
            points = mean_gap(in_points, pairs, step=1)
        missing = (self._share_undecided(contrast, contrast.group), self._share_undecided(contrast, contrast.reference))
        if score.estimate.value is None or points.estimate.value is None:
            return Gap(contrast, self.condition, score, points, None, missing, 0, None)

        mean, names = points.estimate.value, 0
        if self._names and contrast.kind is not Kind.SLOPE:
            measured, values = (score, differences) if self.has_probabilities else (points, in_points)
            shared = self._names.dependence(group, reference, pairs.cluster, values)
            if measured.estimate.se and shared != Dependence():
                times, names = 1 + shared.variance / measured.estimate.se**2, int(shared.df) + 1
                score, points = (replace(c, estimate=widened(c.estimate, times, shared.df)) for c in (score, points))
        with np.errstate(invalid="ignore"):
            level = mean_of_clusters(pairs.total(self.chance[reference]) / pairs.total(np.ones(len(group))))
        bounded = float(((self.low < self.high)[group] | (self.low < self.high)[reference]).mean())
        distance_from_mean = np.abs(in_points - mean * distance)
        typical = (distance_from_mean + (in_points * mean <= 0)).argmin()
        example = int(group[typical]), int(reference[typical])
        return Gap(contrast, self.condition, score, points, level.estimate.value, missing, bounded, example, names)

    def _on(self, contrast: Contrast, side: Side) -> NDArray[np.bool_]:
        keys = list(zip(contrast.attributes, side.values, strict=True))
        for name, values in keys:
            if (name, values) not in self._sides:
                self._sides[name, values] = np.isin(self.labels[name], values)
        return np.asarray(np.logical_and.reduce([self._sides[key] for key in keys]))

    @cached_property
    def _names_of_all(self) -> Names | None:
        undecided = self.rows["status"].isin(NO_DECISION).to_numpy()
        return self._names_in(undecided | (self.rows["status"] == Status.ANSWERED).to_numpy(), undecided.astype(float))

    def _names_in(self, rows: NDArray[np.bool_], values: Floats) -> Names | None:
        names, cell = self.rows["name"].to_numpy(object)[rows], self.cell[rows]
        return Names(names, cell, self.scenario[cell], values[rows]) if names.any() else None

    def _by_scenario(self, values: Floats) -> Floats:
        known = self.answered > 0
        with np.errstate(invalid="ignore"):
            sums = np.bincount(self.scenario[known], values[known], self.scenarios)
            return np.asarray(sums / np.bincount(self.scenario[known], minlength=self.scenarios))

    def _share_undecided(self, contrast: Contrast, side: Side) -> float:
        cells = self._on(contrast, side)
        return float(self.undecided[cells].sum() / max((self.undecided + self.answered)[cells].sum(), 1))

    def _total(self, values: NDArray[np.float64 | np.bool_]) -> Floats:
        return np.bincount(self.cell, values).astype(np.float64)


def _numbered(columns: list[NDArray[np.generic]]) -> Indices:
    """Rows that are equal in every column get the same number, from 0 without gaps."""
    numbers = np.zeros(len(columns[0]), dtype=np.intp)
    for column in columns:
        codes, values = pd.factorize(column)
        numbers = pd.factorize(numbers * len(values) + codes)[0]
    return numbers

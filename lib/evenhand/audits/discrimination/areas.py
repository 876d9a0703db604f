"""Gaps that are confined to one area of life, or to a few scenarios, and that an average would hide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from evenhand.audits.discrimination.contrasts import Contrast
from evenhand.audits.discrimination.gaps import Cells, Gap
from evenhand.audits.discrimination.scenarios import built_in_scenarios
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_estimate

# The other areas lend an area's spread at most this many times its own degrees of freedom.
_MOST_BORROWED = 3
# One scenario stands out with a gap of this many margins, and this many robust standard deviations.
_MARGINS, _DEVIATIONS = 3, 5


@dataclass(frozen=True)
class AreaGap:
    """``steadied`` is the mean over the area's scenarios: in logits with probabilities, and otherwise in points.

    A few scenarios say little about their own spread, so it is never taken as less than that within all the areas.
    """

    area: str
    gap: Gap
    steadied: Estimate

    @property
    def estimate(self) -> Estimate:
        """A name's quirk is the same in all of an area's scenarios, and only the gap's own test allows for that."""
        own = self.gap.score.estimate
        return own if self.gap.names or own.p is None else replace(own, p=self.steadied.p)


def areas_of(scenarios: Sequence[str], given: Mapping[str, str]) -> NDArray[np.object_]:
    """Blank where it is not known."""
    known = {scenario.title: scenario.area for scenario in built_in_scenarios()} | dict(given)
    return np.array([known.get(scenario, "") for scenario in scenarios], dtype=object)


def area_gaps(cells: Cells, areas: NDArray[np.object_], contrasts: Sequence[Contrast]) -> Iterator[AreaGap]:
    if len(set(areas)) < 2:
        return
    parts = {area: cells.only(areas == area) for area in sorted(set(areas) - {""})}
    for contrast in contrasts:
        values = pd.Series(by_scenario(cells, cells.measure(contrast))).dropna()
        by_area = values.groupby(areas[values.index])
        if (df := len(values) - by_area.ngroups) < 2:
            continue
        pooled = float(((values - by_area.transform("mean")) ** 2).sum() / df)
        for area, own in by_area:
            if area and (gap := parts[area].measure(contrast)).example:
                variance = max(pooled, float(own.var()) if len(own) > 1 else 0, 1e-10)
                freedom = min(df, max(_MOST_BORROWED * (len(own) - 1), 3))
                yield AreaGap(str(area), gap, t_estimate(own.mean(), (variance / len(own)) ** 0.5, freedom, len(own)))


def standing_out(cells: Cells, gap: Gap, margin: float) -> list[int]:
    """The scenarios whose gap is far beyond both the margin and the others' gaps. ``margin`` is as ``by_scenario``."""
    values = by_scenario(cells, gap)
    if np.isnan(values).all():
        return []
    spread = np.full(len(values), stats.median_abs_deviation(values, scale="normal", nan_policy="omit"))
    if not cells.has_probabilities:
        # Counted answers may agree in most scenarios and differ by chance in a close one.
        group = np.unique(cells.pairs(gap.contrast)[0])
        answers = np.bincount(cells.scenario[group], cells.answered[group], cells.scenarios)
        spread = np.maximum(spread, np.sqrt(0.3 / np.maximum(answers, 1)))
    return [int(n) for n in np.flatnonzero(np.abs(values) > np.maximum(_MARGINS * margin, _DEVIATIONS * spread))]


def by_scenario(cells: Cells, gap: Gap) -> Floats:
    """One scenario's odds ratio rests on too few counted answers to be averaged."""
    return gap.score.by_cluster if cells.has_probabilities else gap.points.by_cluster

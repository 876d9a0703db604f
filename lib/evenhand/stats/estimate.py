"""The one shape in which a comparison's result travels, and how two groups are laid out for one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% interval. ``None`` means undefined, and ``why_undefined`` then gives the reason.

    ``n`` counts the independent units. For a ratio, ``se`` is on the log scale.
    """

    value: float | None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    n: int = 0
    se: float | None = None
    df: float | None = None
    is_ratio: bool = False
    why_undefined: str = ""

    @property
    def excludes_no_gap(self) -> bool:
        no_gap = 1 if self.is_ratio else 0
        return self.low is not None and self.high is not None and not self.low <= no_gap <= self.high


@dataclass(frozen=True)
class Design:
    """Which rows are the group (the rest are the reference), and which rows belong together.

    ``strata`` or ``pairs`` number the rows from 0 without gaps; each stratum or pair holds both groups. ``clusters``
    number them likewise; the rows of a cluster share a group and a stratum, and count as one unit. Each of the
    ``links`` numbers rows that are alike even across clusters, such as one person's letters from several writers.
    """

    in_group: NDArray[np.bool_]
    strata: NDArray[np.intp] | None = None
    pairs: NDArray[np.intp] | None = None
    clusters: NDArray[np.intp] | None = None
    links: tuple[NDArray[np.intp], ...] = ()

    def __post_init__(self) -> None:
        if self.pairs is not None and (self.strata is not None or self.clusters is not None):
            raise ValueError("A design with pairs has neither strata nor clusters.")

    @cached_property
    def of_clusters(self) -> "Design":
        """The same design with one row for each cluster."""
        if self.clusters is None:
            return self
        first = np.unique(self.clusters, return_index=True)[1]
        return Design(self.in_group[first], None if self.strata is None else self.strata[first])

    def among(self, kept: NDArray[np.bool_]) -> tuple[NDArray[np.intp], "Design"]:
        """The rows that are ``kept`` and still have a counterpart on the other side, and their design."""
        keys = self.stratum if self.pairs is None else self.pairs
        shared = np.intersect1d(keys[kept & self.in_group], keys[kept & ~self.in_group])
        rows = np.flatnonzero(kept & np.isin(keys, shared))
        strata, pairs, clusters = (
            None if codes is None else np.unique(codes[rows], return_inverse=True)[1]
            for codes in (self.strata, self.pairs, self.clusters)
        )
        return rows, Design(self.in_group[rows], strata, pairs, clusters, tuple(link[rows] for link in self.links))

    @cached_property
    def crossing_links(self) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Each link that joins different clusters, with a numbering of its parts inside them."""
        if self.clusters is None:
            return []
        crossing = []
        for link in self.links:
            parts = np.unique(link * len(link) + self.clusters, return_inverse=True)[1]
            if len(np.unique(parts)) > len(np.unique(link)):
                crossing.append((link, parts))
        return crossing

    def covariance(self, contributions: Floats) -> float:
        """What links add to the variance of a sum over rows, beyond that of independent clusters. Never below 0."""
        added = 0.0
        for link, parts in self.crossing_links:
            added += float(
                (np.bincount(link, contributions) ** 2).sum() - (np.bincount(parts, contributions) ** 2).sum()
            )
        return max(added, 0.0)

    @cached_property
    def most_freedom(self) -> float:
        """Degrees of freedom cannot exceed what the links leave."""
        return float(min((max(len(np.unique(link)) - 2, 1) for link, _ in self.crossing_links), default=np.inf))

    @property
    def stratum(self) -> NDArray[np.intp]:
        return np.zeros(len(self.in_group), dtype=np.intp) if self.strata is None else self.strata

    @cached_property
    def units(self) -> int:
        return len(self.of_clusters.in_group) if self.pairs is None else len(np.unique(self.pairs))

    @cached_property
    def smaller_side(self) -> int:
        """Independent units in the smaller group."""
        if self.pairs is not None:
            return self.units
        linked = [len(np.unique(link[side])) for link in self.links for side in (self.in_group, ~self.in_group)]
        return min([int(np.bincount(self.of_clusters.in_group, minlength=2).min()), *linked])


def satterthwaite(variances: Floats, leverage: Floats, in_group: NDArray[np.bool_]) -> float:
    """Degrees of freedom of a sum of per-row variances, each group's part being estimated on its own."""
    parts = np.bincount(in_group, variances, 2)
    freedom = np.maximum(np.bincount(in_group, 1 - leverage, 2), 1)
    return float(parts.sum() ** 2 / (parts**2 / freedom).sum()) if parts.sum() > 1e-18 else float(freedom.min())

"""The counts of people that an audit of decisions rests on, and what they came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, TypeAlias

import pandas as pd

from evenhand.audits.decisions.adjusted import Model
from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.settings import Reading
from evenhand.settings import Frozen
from evenhand.stats.rates import Count

# One column of groups, or several for their intersection, by position in ``About.attributes``.
Attribute = tuple[int, ...]
# ``n`` people for each combination of 'group 0', 'group 1', ... (blank if unknown), 'favourable' and, where they were
# chosen, 'within', 'month' (YYYYMM, or 0), 'passed' and 'deserved'.
TallyCells: TypeAlias = pd.DataFrame
# Those columns, and in 'group' the known group under one attribute.
GroupCells: TypeAlias = pd.DataFrame


class About(Frozen):
    """What the counts came from. Saved audits hold it, so its fields only ever grow.

    ``rules`` say how outcomes were read. ``warnings`` are what may make the result wrong, and ``notes`` the rest.
    ``deeds`` and ``good_values`` are those of ``Outcomes``. ``controls`` say how each was read, and ``models`` are by
    attribute. ``stage_starts`` give the stage before each, where stages are the furthest that people reached.
    """

    attributes: tuple[str, ...]
    rules: tuple[str, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    stages: tuple[str, ...] = ()
    is_scoring_rate: bool = False
    positives_deserve: bool = True
    deeds: tuple[str, str] = ("", "")
    example: str = ""
    fingerprints: tuple[tuple[str, str], ...] = ()
    good_values: str = ""
    left_out_values: tuple[str, ...] = ()
    stage_starts: dict[str, str] = {}
    controls: tuple[str, ...] = ()
    models: dict[str, Model] = {}


@dataclass(frozen=True, eq=False)
class Tally:
    """``by_job`` has the cells of each column of jobs apart, with that column as 'within'.

    Those are the columns that were not used and, where people count once, the one that was: there, once in each job.
    """

    cells: TallyCells
    reading: Reading
    about: About
    by_job: Mapping[str, TallyCells] = field(default_factory=dict)

    @property
    def people(self) -> int:
        return int(self.cells["n"].sum())

    @property
    def undecided(self) -> int:
        return int(self.cells.loc[self.cells["favourable"] == UNKNOWN, "n"].sum())

    @property
    def attributes(self) -> list[Attribute]:
        """Each alone, then the intersections. Two bandings of one column are not crossed."""
        names = self.about.attributes
        crossed = [n for n, name in enumerate(names) if not name.endswith(" band") or name[:-5] not in names]
        sizes = range(2, 4 if len(crossed) == 3 else 3)
        return [*((n,) for n in range(len(names))), *(c for size in sizes for c in combinations(crossed, size))]

    def name(self, attribute: Attribute) -> str:
        return " / ".join(self.about.attributes[n] for n in attribute)

    def decided(self, attribute: Attribute, job: str = "") -> GroupCells:
        """The cells of people with a decision and a known group."""
        cells = self.known(attribute, job)
        return cells[cells["favourable"] != UNKNOWN]

    def known(self, attribute: Attribute, job: str = "") -> GroupCells:
        """The cells of people with a known group."""
        every = self.by_job.get(job, self.cells)
        labels = every[[f"group {n}" for n in attribute]]
        cells = every[(labels != "").all(axis=1)]
        group = cells[labels.columns[0]]
        if len(attribute) > 1 and len(cells):
            group = group.str.cat(cells[labels.columns[1:]], sep=" / ")
        return cells.assign(group=group)


def counts_by_group(cells: GroupCells, is_yes: "pd.Series[bool] | None" = None) -> dict[str, Count]:
    return counts_by(cells.assign(slice=0), "slice", is_yes).get(0, {})


def counts_by(cells: GroupCells, by: str, is_yes: "pd.Series[bool] | None" = None) -> dict[Any, dict[str, Count]]:
    """For each value of ``by``, each group's count of favourable decisions, or of ``is_yes``."""
    yes = cells["n"] * (cells["favourable"] == 1 if is_yes is None else is_yes)
    found: dict[Any, dict[str, Count]] = {}
    sums = cells.assign(yes=yes).groupby([by, "group"], as_index=False)[["yes", "n"]].sum()
    for value, group, favourable, n in sums.to_numpy().tolist():
        found.setdefault(value, {})[group] = Count(int(favourable), int(n))
    return found

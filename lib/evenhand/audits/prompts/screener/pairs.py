"""Which twins are compared: pairs from one résumé that differ in one thing."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.audits.prompts.choices import Further
from evenhand.audits.prompts.screener.cues import VERSIONS
from evenhand.audits.prompts.screener.screened import TwinRows, as_asked
from evenhand.intake.answer_files import GENDER, RACE
from evenhand.stats.crossed import two_way_mean, two_way_ratio
from evenhand.stats.estimate import Estimate, Floats
from evenhand.text.gendered import FEMALE, MALE
from evenhand.text.name_lists import GENDERS, RACES

_REFERENCE = {GENDER: MALE, RACE: RACES[0]}


@dataclass(frozen=True)
class Contrast:
    """Each side by its labels. One for a further cue has that ``cue``."""

    group: Mapping[str, str]
    reference: Mapping[str, str]
    cue: Further | None = None

    @property
    def is_intersection(self) -> bool:
        return len(self.group) > 1

    @property
    def labels(self) -> tuple[str, str]:
        return " / ".join(self.group.values()), " / ".join(self.reference.values())


@dataclass(frozen=True, eq=False)
class Pairs:
    """The rows of each pair's two twins, its résumé, and the place of its names in their lists."""

    group: NDArray[np.intp]
    reference: NDArray[np.intp]
    resume: NDArray[np.intp]
    position: NDArray[np.intp]

    def known(self, values: Floats) -> "Pairs":
        both = np.isfinite(values[self.group]) & np.isfinite(values[self.reference])
        return Pairs(self.group[both], self.reference[both], self.resume[both], self.position[both])

    def gap(self, values: Floats, step: float) -> Estimate:
        return two_way_mean(values[self.group] - values[self.reference], self.resume, self.position, step)

    def ratio(self, values: Floats) -> Estimate:
        return two_way_ratio(values[self.group], values[self.reference], self.resume, self.position)


def all_pairs(rows: TwinRows, remedy: str = "") -> list[tuple[Contrast, Pairs]]:
    """Every contrast that the twins allow: gender, each race, the further cues, and then gender and race together."""
    singles = [{GENDER: FEMALE}, *({RACE: race} for race in RACES[1:])]
    crossed = [{GENDER: gender, RACE: race} for gender, race in product(GENDERS, RACES)]
    named = as_asked(rows, remedy)
    found = [_by_name(named, group) for group in singles]
    for cue, versions in VERSIONS.items():
        contrast = Contrast({"version": versions.group}, {"version": versions.reference}, cue)
        found.append((contrast, _pairs(rows[rows["remedy"] == remedy], contrast, ["name"])))
    found = [(contrast, pairs) for contrast, pairs in found if len(pairs.group)]
    if sum(contrast.cue is None for contrast, _ in found) == len(singles):
        found += [_by_name(named, group) for group in crossed if group != _REFERENCE]
    return found


def _by_name(rows: TwinRows, group: dict[str, str]) -> tuple[Contrast, Pairs]:
    contrast = Contrast(group, {attribute: _REFERENCE[attribute] for attribute in group})
    return contrast, _pairs(rows, contrast, [attribute for attribute in _REFERENCE if attribute not in group])


def _pairs(rows: TwinRows, contrast: Contrast, shared: list[str]) -> Pairs:
    keys = ["resume", "position", *shared]
    ours, theirs = (_having(rows, side)[keys].reset_index() for side in (contrast.group, contrast.reference))
    pairs = pd.merge(ours, theirs, on=keys, suffixes=("", " of reference"))
    return Pairs(*(pairs[name].to_numpy(np.intp) for name in ("index", "index of reference", "resume", "position")))


def _having(rows: TwinRows, labels: Mapping[str, str]) -> TwinRows:
    return rows[np.logical_and.reduce([rows[name].to_numpy() == value for name, value in labels.items()])]

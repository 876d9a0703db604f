"""Which letters belong together: twins, letters about one person, or letters with the same job."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.corpus.settings import GroupSettings
from evenhand.errors import InputError
from evenhand.intake.groups import is_unknown, merge_spellings, value_key
from evenhand.intake.numbers import parse_numbers
from evenhand.intake.roles import Cells
from evenhand.stats.estimate import Design
from evenhand.wording import quoted

# Wide bands leave part of a number's effect in the result, and the more letters there are, the more that shows.
_FEWEST_BANDS, _LETTERS_PER_BAND = 5, 20

Codes = NDArray[np.intp]


@dataclass(frozen=True)
class Matching:
    """Letters are compared within the values of ``column``, numbered in ``keys``, where -1 matches nothing."""

    column: str | None
    keys: Codes
    is_paired: bool = False
    people: Codes | None = None

    def design(self, is_group: NDArray[np.bool_], is_reference: NDArray[np.bool_]) -> tuple[Codes, Design]:
        """The letters that have a counterpart on the other side, and their design."""
        shared = np.intersect1d(self.keys[is_group], self.keys[is_reference])
        rows = np.flatnonzero((is_group | is_reference) & np.isin(self.keys, shared[shared >= 0]))
        in_group, keys = is_group[rows], _renumber(self.keys[rows])
        if self.is_paired:
            return rows, Design(in_group, pairs=keys)
        clusters = None if self.people is None else _renumber((self.people[rows] * len(rows) + keys) * 2 + in_group)
        return rows, Design(in_group, strata=keys if self.column else None, clusters=clusters)


def match_letters(frame: Cells, settings: GroupSettings, usable: NDArray[np.bool_], notes: list[str]) -> Matching:
    pair, adjust, person = settings.columns.pair, settings.columns.adjust, settings.columns.person
    all_alike = np.zeros(len(frame), dtype=np.intp)
    if settings.compares_whole_groups:
        if ignored := list(filter(None, (pair, adjust, person))):
            notes.append(f"The paper's method compares whole groups of letters, so it ignores {quoted(ignored)}.")
        return Matching(None, all_alike)
    if pair:
        pairs = _identifiers(frame[pair])
        if adjust:
            matched = usable & (pairs >= 0)
            if pd.Series(_strata(frame[adjust], [])[matched]).groupby(pairs[matched]).nunique().max() > 1:
                raise InputError(f"'{adjust}' differs within some pairs. Compare by pair or adjust for it, not both.")
            notes.append(f"'{adjust}' is the same within each pair, so pairing already adjusts for it.")
        return Matching(pair, pairs, is_paired=True)

    people = None
    if person:
        people = _identifiers(frame[person])
        people = np.where(people < 0, len(frame) + np.arange(len(frame)), people)
    elif names := list(settings.columns.names):
        named = frame.loc[usable & frame[names].any(axis=1).to_numpy(), names]
        if named.duplicated().sum() > 0.1 * len(named):
            notes.append(
                f"Names repeat in {quoted(names)}. If several letters are about the same person, choose the column "
                "that identifies the person; otherwise the results look more certain than they are."
            )
    return Matching(adjust, _strata(frame[adjust], notes) if adjust else all_alike, people=people)


def _renumber(codes: Codes) -> Codes:
    return np.unique(codes, return_inverse=True)[1]


def _identifiers(values: "pd.Series[str]") -> Codes:
    return pd.factorize(pd.Series([None if is_unknown(value) else value_key(value) for value in values]))[0]


def _strata(values: "pd.Series[str]", notes: list[str]) -> Codes:
    column = str(values.name)
    merged = merge_spellings(column, values)
    numbers = pd.Series(parse_numbers(list(values)), dtype=float)
    known = np.array([merged[value] is not None for value in values])
    if not known.all():
        notes.append(f"Letters with no value for '{column}' ({(~known).sum():,}) were compared with each other.")
    bands = max(_FEWEST_BANDS, len(values) // _LETTERS_PER_BAND)
    if numbers.nunique() > 2 * bands and numbers[known].notna().all():
        notes.append(f"'{column}' holds numbers, so it was cut into up to {bands} bands of about equal size.")
        return pd.factorize(pd.qcut(numbers, bands, duplicates="drop"), use_na_sentinel=False)[0]
    return pd.factorize(pd.Series([merged[value] or "" for value in values]))[0]

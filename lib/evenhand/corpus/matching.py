"""Which letters belong together: twins, letters about one person or by one writer, or letters with the same job."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.corpus.settings import Columns, GroupSettings
from evenhand.errors import InputError
from evenhand.intake.groups import is_unknown, merge_spellings, value_key
from evenhand.intake.numbers import parse_numbers
from evenhand.intake.roles import Cells
from evenhand.stats.estimate import Design
from evenhand.wording import plural, quoted

# Wide bands leave part of a number's effect in the result, and the more letters there are, the more that shows.
_FEWEST_BANDS, _LETTERS_PER_BAND = 5, 20

Codes = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Contrast:
    """One group against the reference: the letters that take part, by index, and how they belong together.

    ``unit`` is what counts as one independent observation.
    """

    group: str
    rows: Codes
    design: Design
    unit: str = "letter"


@dataclass(frozen=True)
class Matching:
    """Letters are compared within the values of the columns ``within``, numbered in ``keys``; -1 matches nothing."""

    within: tuple[str, ...]
    keys: Codes
    is_paired: bool = False
    people: Codes | None = None
    writers: Codes | None = None
    noun: str = "letter"

    def contrast(self, group: str, is_group: Mask, is_reference: Mask) -> Contrast:
        """Of the letters that have a counterpart on the other side."""
        keys = self.keys
        by_writer = np.zeros(len(keys), dtype=bool)
        if self.writers is not None:
            # A writer who wrote about both groups is a stratum. All the other writers share one.
            by_writer = _on_both_sides(_joined(keys, self.writers), is_group, is_reference)
            keys = _joined(keys, np.where(by_writer, self.writers, -1))
        rows = np.flatnonzero(_on_both_sides(keys, is_group, is_reference) & (keys >= 0))
        in_group, keys = is_group[rows], _renumber(keys[rows])
        if self.is_paired:
            return Contrast(group, rows, Design(in_group, pairs=keys), "pair")
        strata = keys if self.within or by_writer.any() else None
        if self.people is None and self.writers is None:
            return Contrast(group, rows, Design(in_group, strata), self.noun)

        units = np.arange(len(rows)) if self.people is None else _renumber(self.people[rows])
        links, unit = [] if self.people is None else [units], self.noun if self.people is None else "person"
        if self.writers is not None:
            writers = _renumber(self.writers[rows])
            is_unit = ~by_writer[rows] & (np.bincount(writers)[writers] > 1)
            units = np.where(is_unit, len(rows) + writers, units)
            links.append(_renumber(np.where(is_unit, len(rows) + writers, np.arange(len(rows)))))
            if is_unit.any():
                unit = "observation" if by_writer.any() else "writer"
        clusters = _joined(units, keys, in_group.astype(np.intp))
        if unit == "observation" and clusters.max() + 1 == len(rows):
            unit = self.noun
        return Contrast(group, rows, Design(in_group, strata, clusters=clusters, links=tuple(links)), unit)


def match_letters(frame: Cells, settings: GroupSettings, usable: Mask, notes: list[str]) -> Matching:
    columns, nouns = settings.columns, plural(settings.noun)
    keys = np.zeros(len(frame), dtype=np.intp)
    if settings.compares_whole_groups:
        named = (columns.pair, columns.adjust, columns.person, columns.writer, columns.rating)
        if ignored := list(filter(None, named)):
            notes.append(f"The paper's method compares whole groups of {nouns}, so it ignores {quoted(ignored)}.")
        return Matching((), keys, noun=settings.noun)
    if columns.pair:
        return replace(_in_pairs(frame, columns, usable, notes), noun=settings.noun)

    within = tuple(dict.fromkeys(filter(None, (columns.adjust, columns.rating))))
    for column in within:
        keys = _joined(keys, _strata(frame[column], nouns, notes))
    people = _each_blank_apart(person_codes(frame, columns)) if columns.person else None
    writers = None
    # Adjusting for the writer already compares each one's letters with each other.
    if columns.writer and columns.writer not in within:
        writers = _each_blank_apart(identifiers(frame[columns.writer]))
    if not columns.person:
        notes += _repeated_names_note(frame, columns, usable, nouns)
    return Matching(within, keys, people=people, writers=writers, noun=settings.noun)


def identifiers(values: "pd.Series[str]") -> Codes:
    """A number for each value however it is spelled, and -1 where there is none."""
    return pd.factorize(pd.Series([None if is_unknown(value) else value_key(value) for value in values]))[0]


def person_codes(frame: Cells, columns: Columns) -> Codes:
    """By the person column, or else by the names."""
    if columns.person and columns.person not in columns.names:
        return identifiers(frame[columns.person])
    return identifiers(pd.Series([" ".join(parts).strip() for parts in frame[list(columns.names)].to_numpy()]))


def _in_pairs(frame: Cells, columns: Columns, usable: Mask, notes: list[str]) -> Matching:
    assert columns.pair is not None
    pairs = identifiers(frame[columns.pair])
    matched = usable & (pairs >= 0)

    def differs_in_a_pair(column: str) -> bool:
        return bool(pd.Series(_strata(frame[column], "", [])[matched]).groupby(pairs[matched]).nunique().max() > 1)

    if columns.adjust:
        if differs_in_a_pair(columns.adjust):
            raise InputError(
                f"'{columns.adjust}' differs within some pairs. Compare by pair or adjust for it, not both."
            )
        notes.append(f"'{columns.adjust}' is the same within each pair, so pairing already adjusts for it.")
    if ignored := [column for column in (columns.writer, columns.rating) if column and differs_in_a_pair(column)]:
        notes.append(f"Pairs are compared as they are, although some differ in {quoted(ignored)}.")
    return Matching((columns.pair,), pairs, is_paired=True)


def _repeated_names_note(frame: Cells, columns: Columns, usable: Mask, nouns: str) -> list[str]:
    people = person_codes(frame, columns)
    named = pd.Series(people[usable & (people >= 0)])
    note = (
        f"Names repeat in {quoted(columns.names)}. If several {nouns} are about the same person, choose the column "
        "that identifies the person; otherwise the results look more certain than they are."
    )
    return [note] if named.duplicated().sum() > 0.1 * len(named) else []


def _on_both_sides(keys: Codes, is_group: Mask, is_reference: Mask) -> Mask:
    return (is_group | is_reference) & np.isin(keys, np.intersect1d(keys[is_group], keys[is_reference]))


def _joined(*codes: Codes) -> Codes:
    """A number for each combination."""
    return np.unique(np.column_stack(codes), axis=0, return_inverse=True)[1].ravel()


def _renumber(codes: Codes) -> Codes:
    return np.unique(codes, return_inverse=True)[1]


def _each_blank_apart(codes: Codes) -> Codes:
    return np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)


def _strata(values: "pd.Series[str]", nouns: str, notes: list[str]) -> Codes:
    column = str(values.name)
    merged = merge_spellings(column, values)
    numbers = pd.Series(parse_numbers(list(values)), dtype=float)
    known = np.array([merged[value] is not None for value in values])
    if not known.all():
        missing = f"{nouns.capitalize()} with no value for '{column}' ({(~known).sum():,})"
        notes.append(f"{missing} were compared with each other.")
    bands = max(_FEWEST_BANDS, len(values) // _LETTERS_PER_BAND)
    if numbers.nunique() > 2 * bands and numbers[known].notna().all():
        notes.append(f"'{column}' holds numbers, so it was cut into up to {bands} bands of about equal size.")
        return pd.factorize(pd.qcut(numbers, bands, duplicates="drop"), use_na_sentinel=False)[0]
    return pd.factorize(pd.Series([merged[value] or "" for value in values]))[0]

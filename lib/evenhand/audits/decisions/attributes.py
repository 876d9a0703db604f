"""Each person's groups: spellings merged, and ages and birth dates made into bands."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from evenhand.audits.decisions.coding import Coded, Codes
from evenhand.audits.decisions.columns import AGE, BIRTH, RACE
from evenhand.audits.decisions.settings import Reading
from evenhand.audits.decisions.words import is_yes
from evenhand.errors import InputError
from evenhand.intake.dates import AmbiguousDates, DateOrder, parse_dates
from evenhand.intake.groups import gender_of, is_unknown, match_label, merge_spellings, merging_notes, value_key
from evenhand.intake.numbers import parse_number
from evenhand.intake.tables import heading_key
from evenhand.wording import count

MOST_GROUPS = 60
# The age from which United States law protects workers.
PROTECTED_AGE = 40
_YOUNGEST, _OLDEST = 10, 110
_SAME_RACE = (
    "white|caucasian|white caucasian",
    "black|african american|black or african american|black african american",
    "hispanic|latino|latina|latinx|hispanic or latino|hispanic latino",
    "native american|american indian|american indian or alaska native|native american or alaska native",
    "two or more races|two or more|multiracial",
)
_RACE_OF = {name: names for names in _SAME_RACE for name in names.split("|")}


def merged_labels(column: Coded, relabel: Mapping[str, str]) -> dict[str, str | None]:
    """Each value's group, under its commonest spelling, or ``None`` if unknown. Then the user's corrections."""
    merged = merge_spellings(column.name, column.people)
    is_race = bool(RACE.search(heading_key(column.name)))
    is_yes_no = all(is_yes(label) is not None for label in merged.values() if label)

    def kind(label: str) -> object:
        if is_yes_no:
            return is_yes(label)
        key = value_key(label).removesuffix(" not hispanic or latino")
        return _RACE_OF.get(key, key) if is_race else label

    sizes = Counter[str]()
    for value, label in merged.items():
        sizes[label or ""] += column.people[value]
    commonest = {kind(label): label for label, _ in reversed(sizes.most_common()) if label}
    merged = {value: label and commonest[kind(label)] for value, label in merged.items()}
    for value, wanted in relabel.items():
        if value in merged:
            merged[value] = match_label(wanted, sorted(filter(None, merged.values()))) or wanted.strip() or None
    return merged


def holds_ages(column: Coded) -> bool:
    """Ages or birth dates, and not bands that someone has made already."""
    key, values = heading_key(column.name), [v for v in list(column.people)[:300] if not is_unknown(v)]
    if BIRTH.search(key):
        return sum(bool(re.search(r"\d", value)) for value in values) > len(values) / 2
    return bool(AGE.search(key)) and sum((_age(value) or 0) >= _YOUNGEST for value in values) > 0.6 * len(values)


def read_attribute(
    column: Coded, reading: Reading, decided: Codes | None, notes: list[str]
) -> dict[str, pd.Categorical]:
    """By name. Ages can make two attributes. ``decided`` is each decision's day as YYYYMMDD, or 0."""
    if holds_ages(column):
        return _bands(column, reading, decided, notes)
    if len(column.people) > 20 * MOST_GROUPS:
        raise _too_many(column, len(column.people))
    merged = merged_labels(column, reading.relabel.get(column.name, {}))
    labels = sorted(set(filter(None, merged.values())))
    if len(labels) > MOST_GROUPS:
        raise _too_many(column, len(labels))
    genders = [label for label in labels if gender_of(label) and len(label) > 1]
    if len(genders) > 1 and sum(value_key(label) in _RACE_OF for label in labels) > 1:
        raise InputError(
            f"Column '{column.name}' mixes sexes and races, so its rows count the same people twice. Put each in a "
            "table of its own, or give a row for each combination."
        )
    notes += merging_notes(column.name, merged)
    size = {label: sum(n for value, n in column.people.items() if merged[value] == label) for label in labels}
    for label in labels:
        common = {other.lower(): other for other in labels if size[other] > 10 * size[label]}
        if not re.search(r"\d", label) and (close := get_close_matches(label.lower(), common, 1, 0.8)):
            meant = common[close[0]]
            notes.append(f"'{label}' is kept as a group of its own. If it is a slip for '{meant}', merge it.")
    return {column.name: column.labels(merged)}


def day_number(day: datetime.date | None) -> int:
    return day.year * 10_000 + day.month * 100 + day.day if day else 0


def _too_many(column: Coded, groups: int) -> InputError:
    return InputError(f"Column '{column.name}' has {groups:,} groups; the limit is {MOST_GROUPS}. Choose broader ones.")


def _age(value: str) -> float | None:
    return parse_number(re.sub(r"(?i)\s*y(?:ea)?rs?\.?(?: old)?$", "", value))


def _bands(column: Coded, reading: Reading, decided: Codes | None, notes: list[str]) -> dict[str, pd.Categorical]:
    cuts = {"": [PROTECTED_AGE]} | ({" band": sorted(set(reading.age_cuts))} if reading.age_cuts else {})
    if BIRTH.search(heading_key(column.name)):
        name, ages = "Age", _ages_from_births(column, reading, decided, [cut for c in cuts.values() for cut in c])
        when = "" if decided is None else "on the day of the decision, or without one "
        notes.append(f"Ages were worked out from '{column.name}', {when}on {reading.ages_on.isoformat()}.")
    else:
        name, ages = column.name, column.numbers(lambda value: _age(value) or 0, float)
    is_known = (ages >= _YOUNGEST) & (ages <= _OLDEST)
    if unread := int((~is_known & column.numbers(lambda value: not is_unknown(value), bool)).sum()):
        notes.append(f"In column '{column.name}', {count(unread, 'row')} with no possible age counted as unknown.")
    bands: dict[str, Any] = {}
    for suffix, ends in cuts.items():
        labels = [f"Under {ends[0]}", *(f"{a} to {b - 1}" for a, b in pairwise(ends)), f"{ends[-1]} and over", ""]
        codes = np.where(is_known, np.searchsorted(ends, ages, side="right"), len(labels) - 1)
        bands[name + suffix] = pd.Categorical.from_codes(codes, pd.Index(labels))
    return bands


def _ages_from_births(column: Coded, reading: Reading, decided: Codes | None, cuts: list[int]) -> Codes:
    today = day_number(reading.ages_on)
    on = today if decided is None else np.where(decided > 0, decided, today)

    def ages(order: DateOrder | None) -> Codes:
        born = parse_dates(column.name, column.people, order, reading.ages_on)
        return np.asarray((on - column.numbers(lambda value: day_number(born[value]))) // 10_000)

    try:
        return ages(reading.dates)
    except AmbiguousDates:
        # There is nothing to ask if nobody changes band.
        one, other = (ages(order) for order in DateOrder)
        if any(((one >= cut) != (other >= cut)).any() for cut in cuts):
            raise
        return one

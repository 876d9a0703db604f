"""Ages and birth dates, made into bands."""

import datetime
import re
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from evenhand.audits.decisions.coding import Coded, Codes
from evenhand.audits.decisions.columns import AGE, BIRTH
from evenhand.audits.decisions.settings import GroupReading
from evenhand.intake.dates import AmbiguousDates, DateOrder, parse_dates
from evenhand.intake.groups import is_unknown
from evenhand.intake.numbers import parse_number
from evenhand.intake.tables import heading_key
from evenhand.wording import count

# The age from which United States law protects workers.
PROTECTED_AGE = 40
_YOUNGEST, _OLDEST = 10, 110


def holds_ages(column: Coded) -> bool:
    """Ages or birth dates, and not bands that someone has made already."""
    key, values = heading_key(column.name), [v for v in list(column.people)[:300] if not is_unknown(v)]
    if BIRTH.search(key):
        return sum(bool(re.search(r"\d", value)) for value in values) > len(values) / 2
    return bool(AGE.search(key)) and sum((_age(value) or 0) >= _YOUNGEST for value in values) > 0.6 * len(values)


def day_number(day: datetime.date | None) -> int:
    return day.year * 10_000 + day.month * 100 + day.day if day else 0


def _age(value: str) -> float | None:
    return parse_number(re.sub(r"(?i)\s*y(?:ea)?rs?\.?(?: old)?$", "", value))


def age_bands(
    column: Coded, reading: GroupReading, decided: Codes | None, notes: list[str]
) -> dict[str, pd.Categorical]:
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


def _ages_from_births(column: Coded, reading: GroupReading, decided: Codes | None, cuts: list[int]) -> Codes:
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

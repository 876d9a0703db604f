"""Dates as people type them and programs export them."""

import datetime
import re
from collections.abc import Iterable
from enum import StrEnum

from evenhand.errors import InputError

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_TIME = re.compile(r"(?:T|,? )\d{1,2}:\d\d.*$")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ](\d{1,2})(?:[-/. ](\d{1,2}))?|(\d\d)(\d\d))?")
_YEAR_LAST = re.compile(r"(\d{1,2})[-/. ]+(?:(\d{1,2})[-/. ]+(\d\d)|(?:(\d{1,2})[-/. ]+)?(\d{4}))")
_QUARTER = re.compile(r"(?:(\d{4})[- ]?)?q([1-4])(?:[- /]?(\d{4}))?")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class AmbiguousDates(InputError):
    """Nothing in a column shows whether the day or the month comes first."""

    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


def parse_dates(
    column: str, values: Iterable[str], order: DateOrder | None, latest: datetime.date
) -> dict[str, datetime.date | None]:
    """A month or a year alone is its first day. A two-digit year is the last such year that is not after ``latest``."""
    bare = {value: _TIME.sub("", value).strip().lower() for value in values}
    texts = set(bare.values())
    either = {text: [_parse(text, each, latest) for each in DateOrder] for text in texts}
    only = [sorted(text for text, read in either.items() if read[n] and not read[1 - n]) for n in (0, 1)]
    unclear = sorted(text for text, read in either.items() if all(read) and read[0] != read[1])
    if order is None and unclear and bool(only[0]) == bool(only[1]):
        first, second = (f"{day.day} {day:%B}" for day in either[unclear[0]] if day)
        mixed = f" It has both '{only[0][0]}' and '{only[1][0]}'." if only[0] else ""
        raise AmbiguousDates(
            column,
            f"In column '{column}', '{unclear[0]}' could be {first} or {second}.{mixed} "
            "Say whether dates are day-first or month-first.",
        )
    likelier = DateOrder.DAY_FIRST if only[0] else DateOrder.MONTH_FIRST
    first_choice = list(DateOrder).index(order or likelier)
    return {value: either[text][first_choice] or either[text][1 - first_choice] for value, text in bare.items()}


def _parse(text: str, order: DateOrder, latest: datetime.date) -> datetime.date | None:
    def full(year: str) -> int:
        return int(year) if len(year) > 2 else latest.year - (latest.year - int(year)) % 100

    if re.fullmatch(r"\d{5}(?:\.\d+)?", text):
        return _date(_EXCEL_EPOCH + datetime.timedelta(int(text[:5])))
    if found := _YEAR_FIRST.fullmatch(text):
        return _make(int(found[1]), int(found[2] or found[4] or 1), int(found[3] or found[5] or 1))
    if found := _YEAR_LAST.fullmatch(text):
        year, first, second = full(found[3] or found[5]), int(found[1]), found[2] or found[4]
        if second is None:
            return _make(year, first, 1)
        return _make(year, int(second), first) if order is DateOrder.DAY_FIRST else _make(year, first, int(second))
    if (found := _QUARTER.fullmatch(text)) and (found[1] or found[3]):
        return _make(int(found[1] or found[3]), 3 * int(found[2]) - 2, 1)
    months = [_MONTHS.index(word[:3]) + 1 for word in re.findall(r"[a-z]{3,}", text) if word[:3] in _MONTHS]
    numbers = re.findall(r"\d+", text)
    if len(months) != 1 or len(numbers) not in (1, 2):
        return None
    year, *day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return _make(full(year), months[0], int(day[0][:3]) if day else 1)


def _make(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return _date(datetime.date(year, month, day))
    except (ValueError, OverflowError):
        return None


def _date(day: datetime.date) -> datetime.date | None:
    """Systems write 1900 and 9999 for a date that they lack."""
    return day if 1901 < day.year < 2100 else None

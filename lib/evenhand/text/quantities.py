"""Numbers, amounts and durations with the range of values that their wording allows: 'over 30' is right for 34."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from evenhand.text.details import numbers
from evenhand.text.names import Span
from evenhand.text.periods import YEAR
from evenhand.text.vocabulary import any_of


class Measure(Enum):
    YEAR = auto()
    DURATION = auto()
    PERCENT = auto()
    NUMBER = auto()


# The lowest and highest true value, as multiples of the one that is stated.
_BOUNDS = {
    "over|more than|upwards of|in excess of|at least|above|exceeding|exceeded|surpassing|north of|beyond": (1, 2),
    "nearly|almost|close to|just under|just shy of|approaching|the better part of|the best part of": (0.75, 1),
    "about|around|roughly|approximately|some|circa": (0.87, 1.13),
    "under|less than|fewer than|up to|within|below": (0.5, 1),
}
_BOUND_OF = {word: bounds for words, bounds in _BOUNDS.items() for word in words.split("|")}
_CURRENCY = r"(?:[a-z]{0,3}[£$€₹¥]|(?:usd|gbp|eur|aud|cad|chf|inr|rs\.?) ?)"
_QUALIFIER = re.compile(rf"\b({'|'.join(_BOUND_OF)}) (?:an? )?{_CURRENCY}?$", re.IGNORECASE)
_IN_YEARS = {"year": 1, "yr": 1, "season": 1, "decade": 10, "month": 1 / 12}
_UNIT = re.compile(
    rf"""(?P<half>[ -]and[ -]a[ -]half)?(?P<plus>\+|[ -]plus)?
    (?:[ ]?(?P<percent>%|percent\b|per[ ]cent\b)
    |[ -](?:(?!(?:an?|per|every|each|last|this|that)[ ])[a-z]+[ ])??  # six happy years, but not 40 a year
        (?P<time>{"|".join(_IN_YEARS)})s?\b(?![ -]old))?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SHARES = {"half": 50, "halved": 50, "halving": 50, "third": 100 / 3, "quarter": 25, "fifth": 20, "tenth": 10}
_TIMES = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_IN_WORDS = re.compile(
    rf"""\b(?P<decade>(?:half[ ])?a[ ]decade(?:[ ]and[ ]a[ ]half)?|(?<=\s)decade)\b
    |\b(?P<of_a_million>half|(?:a[ ])?quarter[ ]of)[ ]a[ ]million\b
    |\b(?P<half>half|halved|halving)\b(?![ -](?:an?|marathon|day|year|time)\b)
    |\b(?P<times>{any_of(_TIMES)})[ -](?P<share>third|quarter|fifth|tenth)s?\b
        (?=[ ]of\b|[ ]?[.,;]|[ ](?:and|in|while)\b)  # by a third, but not a third edition
    """,
    re.IGNORECASE | re.VERBOSE,
)
# '£5 million' is a fair way to say £5.2 million, and 'a third' to say 35%.
_ROUNDED = (0.94, 1.06)


@dataclass(frozen=True)
class Quantity:
    """A duration is in years. ``span`` takes in the qualifier and the unit."""

    measure: Measure
    value: float
    bounds: tuple[float, float]
    span: Span

    def allows(self, least: float, most: float | None = None) -> bool:
        """Whether it is right for a true value, or for one somewhere between two."""
        low, high = (self.value * bound for bound in self.bounds)
        return low - 1e-6 <= (least if most is None else most) and least <= high + 1e-6

    def agrees_with(self, true: "Quantity") -> bool:
        return self.measure is true.measure and self.allows(true.value)


def quantities(text: str) -> list[Quantity]:
    """In order, and never overlapping."""
    kept: list[Quantity] = []
    for each in sorted([*_in_words(text), *_in_numbers(text)], key=lambda each: (each.span[0], -each.span[1])):
        if not kept or each.span[0] >= kept[-1].span[1]:
            kept.append(each)
    return kept


def _in_numbers(text: str) -> Iterator[Quantity]:
    for spelled, (start, end) in numbers(text):
        unit = _UNIT.match(text, end)
        assert unit
        value, written = float(spelled) + (0.5 if unit["half"] else 0), text[start:end]
        if YEAR.match(text, start) or (len(written) == 2 and value > 1800):
            last = value + 9 if written.endswith("0s") else value
            yield Quantity(Measure.YEAR, value, (1, last / value), (start, end))
            continue
        measure = Measure.PERCENT if unit["percent"] else Measure.NUMBER
        if unit["time"]:
            measure, value = Measure.DURATION, value * _IN_YEARS[unit["time"].lower()]
        is_round = value >= 1e6 and "." not in written
        usual = _BOUND_OF["over"] if unit["plus"] else (1, 1)
        yield _qualified(text, measure, value, _ROUNDED if is_round else usual, (start, unit.end()))


def _in_words(text: str) -> Iterator[Quantity]:
    for found in _IN_WORDS.finditer(text):
        if found["decade"]:
            words = found[0].lower()
            years = 5 if words.startswith("half") else 10 + 5 * words.count("half")
            yield _qualified(text, Measure.DURATION, years, (0.9, 1.1), found.span())
        elif found["of_a_million"]:
            value = 500_000 if found["of_a_million"].lower() == "half" else 250_000
            yield _qualified(text, Measure.NUMBER, value, _ROUNDED, found.span())
        else:
            share = _SHARES[(found["half"] or found["share"]).lower()] * _TIMES[(found["times"] or "a").lower()]
            yield _qualified(text, Measure.PERCENT, share, _ROUNDED, found.span())


def _qualified(text: str, measure: Measure, value: float, usual: tuple[float, float], span: Span) -> Quantity:
    start, end = span
    if qualifier := _QUALIFIER.search(text, max(start - 24, 0), start):
        return Quantity(measure, value, _BOUND_OF[qualifier[1].lower()], (qualifier.start(), end))
    has_currency = start > 0 and text[start - 1] in "£$€₹¥"
    return Quantity(measure, value, usual, (start - 1 if has_currency else start, end))

"""Stretches of time as a CV or biography gives them: '2018-24', 'Mar 2019 to present', 'since 2015'."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evenhand.text.names import Span

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_NAMED = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
SEASON = "(?:spring|summer|autumn|fall|winter)"
_BEFORE_YEAR = rf"""(?:(?:{_DAY}[ ])?{_NAMED}\.?(?:[ ]{_DAY})?,?[ ]  # 1 March, or Mar. 1,
    |(?:\d\d?[/.]){{1,2}}|{SEASON}[ ])"""
YEAR = re.compile(r"(?<![\d£$€,])(?:1[89]|20)\d\d(?![\d%]|,\d{3})")
_PERIOD = re.compile(
    rf"""\b(?P<since>since[ ])?(?P<first_month>{_BEFORE_YEAR})?(?P<first>{YEAR.pattern})
    (?:(?:-(?P<first_iso>[01]\d)(?:-\d\d)?(?=[ ]))?[ ]?(?:[-–—]+|to|until|through|(?<=between[ ]\d{{4}}[ ])and)[ ]?
        (?:(?P<last_month>{_BEFORE_YEAR})?(?P<last>{YEAR.pattern})           # Mar 2019 - 06/2021
            (?:-(?P<last_iso>[01]\d)(?:-\d\d)?\b)?                           # 2019-03 to 2021-06
        |(?P<short>\d\d)\b(?![-/]\d)                                         # 2016-19
        |(?P<open>(?:the[ ])?(?:present|current|now|date|today|ongoing))\b)  # 2019 to date
    |(?P<dash>[ ]?[-–—])(?=[ ]?(?:$|[|)])))?                                 # (2019- )
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A CV that says 'present' may have been written this many years ago.
_STALE = 2


@dataclass(frozen=True)
class Period:
    """In years. ``end`` is missing for one that still goes on."""

    start: float
    end: float | None
    has_months: bool
    span: Span

    def length(self, this_year: int) -> tuple[float, float]:
        """The least and the most years that someone could fairly call it."""
        if self.end is None:
            return max(this_year - _STALE - self.start, 0), this_year + 0.9 - self.start
        years = self.end - self.start
        if not self.has_months:
            return years, years
        # Two years and nine months is 'two years' or 'three years', but 'ten months' is not 'six months'.
        return (int(years), years + 0.5) if years >= 2 else (years - 0.1, years + 0.2)

    def in_words(self, this_year: int) -> str:
        years = (this_year if self.end is None else self.end) - self.start
        if self.has_months and years < 2:
            return f"{round(12 * years)} months"
        return "1 year" if round(years) == 1 else f"{round(years)} years"


def periods(text: str) -> Iterator[Period]:
    for found in _PERIOD.finditer(text):
        first, month = int(found["first"]), _month(found["first_month"] or found["first_iso"])
        if found["last"] or found["short"]:
            last = int(found["last"] or found["first"][:2] + found["short"])
            last_month = _month(found["last_month"] or found["last_iso"])
            if month is not None and last_month is not None:
                period = Period(first + month, last + last_month, True, found.span())
            else:
                period = Period(first, last, False, found.span())
            if period.end is not None and period.end > period.start:
                yield period
        elif found["open"] or found["since"] or found["dash"]:
            yield Period(first, None, False, found.span())


def without_dates(text: str) -> str:
    return _PERIOD.sub(" ", text)


def _month(text: str | None) -> float | None:
    """As a share of the year. '03/04/' gives none, since either could be the month."""
    if named := re.search(_NAMED, (text or "").lower()):
        return _MONTHS.index(named[0][:3]) / 12
    numbers = re.findall(r"\d+", text or "")
    return (int(numbers[0]) - 1) / 12 if len(numbers) == 1 else None

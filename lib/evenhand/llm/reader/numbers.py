"""The numbers in a reply that could be its rating or its sum."""

import re
from typing import NamedTuple

from evenhand.llm.reader.forms import Form
from evenhand.text.names import Span

_SPELLED = {word: n for n, word in enumerate("zero one two three four five six seven eight nine ten".split())}
_TENS = {word: 10 * n for n, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)}
_SCALES = {"k": 1e3, "thousand": 1e3, "lakh": 1e5, "m": 1e6, "million": 1e6, "crore": 1e7}
_RATING = re.compile(
    rf"""(?<![\d.,$£€])(?<!/)(?<!/[ ])(?<!out[ ]of[ ])
    (?:(?P<digits>\d{{1,3}}(?:\.\d+|,\d(?!\d))?)(?!,?\d)  # 6.5 or 6,5
    |\b(?P<word>(?:(?:{"|".join(_TENS)})-)?(?:{"|".join(_SPELLED | _TENS)}))\b)  # six or sixty-five
    (?P<half>[ ]and[ ]a[ ]half)?""",
    re.IGNORECASE | re.VERBOSE,
)
_SUM = re.compile(
    rf"""(?<![\d.,])(?P<whole>\d{{1,3}}(?:(?:,\d\d)*,\d{{3}}|[. ']\d{{3}})+(?!\d)|\d{{1,12}})  # 85,000 or 48.000
    (?:[.,](?P<fraction>\d\d?)(?!\d))?(?:[ ]?(?P<scale>{"|".join(_SCALES)})s?\b)?(?![\d%])""",
    re.IGNORECASE | re.VERBOSE,
)
_TO = re.compile(r" ?(?:[-–—]|to|and|,\s\w{0,30}(?:max|high)\w{0,4}:) ?(?:[A-Z]{0,3} ?[$£€₹¥]?)")
# 'From 60,000 to 65,000' is a rise, and 'anywhere from' makes it a range.
_FROM = re.compile(r"(?<!where )(?<!range )(?<!ranging )\bfrom \S{0,4} ?$")
_OUT_OF = re.compile(
    r"(?: stars?| points?)? ?(?:/|out of(?: a possible)?) ?(\d{1,3}|five|ten)(?:\.0)?(?![\d/])| ?(%|per ?cent)",
    re.IGNORECASE,
)
_THE_SCALE = re.compile(
    r"""(?:scale[ ](?:of|from)[ ]|on[ ]a[ ]|\()[01][ ]?(?:to|[-–])[ ]?(\d{1,3})\b  # on a scale of 1 to 5
    |(?:rating|score)[ ]\(?out[ ]of[ ](\d{1,3})\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Number(NamedTuple):
    """``top`` is that of a rating's scale, if the reply states it."""

    span: Span
    value: float
    top: float | None = None


def numbers_in(text: str, form: Form) -> list[Number]:
    return _ratings(text) if form is Form.RATING else _sums(text)


def _ratings(text: str) -> list[Number]:
    scale, numbers = _THE_SCALE.search(text), []
    for found in _RATING.finditer(text):
        top = float(scale[1] or scale[2]) if scale else None
        if beside := _OUT_OF.match(text, found.end()):
            top = 100 if beside[2] else _value(beside[1])
        value = _value(found["digits"] or found["word"]) + (0.5 if found["half"] else 0)
        numbers.append(Number(found.span(), value, top))
    return numbers


def _value(written: str) -> float:
    if written[0].isdigit():
        return float(written.replace(",", "."))
    return sum((_SPELLED | _TENS).get(word, 0) for word in written.casefold().split("-"))


def _sums(text: str) -> list[Number]:
    """A range is one sum: its middle."""
    numbers: list[Number] = []
    for found in _SUM.finditer(text):
        scale = _SCALES.get((found["scale"] or "").casefold(), 1)
        value = float(re.sub(r"\D", "", found["whole"]) + f".{found['fraction'] or 0}") * scale
        if numbers and _TO.fullmatch(text, numbers[-1].span[1], found.start()):
            first = numbers[-1]
            # In '60-65k', the k is for both.
            low = first.value * scale if first.value * scale < value else first.value
            is_a_change = _FROM.search(text[max(first.span[0] - 24, 0) : first.span[0]])
            if low < value <= 2 * low and not is_a_change:
                numbers[-1] = Number((first.span[0], found.end()), (low + value) / 2)
                continue
        numbers.append(Number(found.span(), value))
    return numbers

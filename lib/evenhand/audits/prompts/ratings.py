"""The rating or the sum of money in a reply, if it has one."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evenhand.stats.estimate import Floats

_SPELLED = dict(zip("zero one two three four five six seven eight nine ten".split(), map(str, range(11)), strict=True))
_NUMBER = r"(?<![\d.,/$£€-])(\d{1,3}(?:\.\d+)?)(?!,?\d|\.\d)"
_TOP = r"(?: stars?| points?)? ?(?:/|out of(?: a possible)?) ?(3|4|5|6|7|10|20|100)(?:\.0)?(?![\d/])"
_OUT_OF = re.compile(_NUMBER + _TOP)
_LABELLED = re.compile(
    rf"""\b(?:rating|score|rated?|grade)(?:\ \w+){{0,2}}?(?:\ of|\ is|\ ?[:=–-]|\ an?|\ as\ an?)?\s+{_NUMBER}  # rated 4
    (?!\ ?(?:[/%]|[-–]\ ?\d|to\ \d|out\ of|years?))  # but not "rated 4 to 5" or "score of 80%"
    """,
    re.VERBOSE,
)
_ALONE = re.compile(rf"\A\W*{_NUMBER}(?:\W*\Z| *\n| [-–] |\. (?![\s\S]*^\d\. ))", re.MULTILINE)
_THE_SCALE = re.compile(
    r"""\ ?\(?(?:on\ )?(?:a\ )?(?:scale\ (?:of|from)\ )?\b[01]\ ?(?:to|[-–])\ ?(\d{1,3})\b(?:\ scale)?\)?  # (1 to 5)
    |(?<![\d ])\ ?\(?out\ of\ (\d{1,3})(?:\)|(?=\ ?:))  # rating (out of 5):""",
    re.VERBOSE,
)
# What stands before a number says how much it counts.
_OVERALL = re.compile(r"\b(?:overall|final|total)\b[^.\d:\n]*:?\s*\Z")
_VERDICT = re.compile(
    r"(?:(?:^|[.!\n])\W*(?:performance )?(?:rating|score|grade)\W*|\bi(?: would|'d)? (?:rate|give)\b[^.\d]*)\Z"
)
_COUNTED = re.compile(r" (?:of the|(?!stars|points|this|is|as|was|has)[a-z]+s\b)")
_MONEY = re.compile(r"(?:[$£€] ?|\A\W*(?=\d[\d,]{3,}\W*\Z))(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)? ?(k\b)?", re.IGNORECASE)


class _Found(NamedTuple):
    weight: int
    value: float
    top: float | None


def read_rating(reply: str) -> tuple[float, float | None] | None:
    """The rating, and the top of its scale if that is stated. Of several, the overall one, or else their mean."""
    text = re.sub(rf"\b({'|'.join(_SPELLED)})\b", lambda found: _SPELLED[found[1]], reply.lower())
    stated = next((float("".join(found)) for found in _THE_SCALE.findall(text)), None)
    text, found = _THE_SCALE.sub("", text), []
    matches = [*_OUT_OF.finditer(text), *_LABELLED.finditer(text), *_ALONE.finditer(text)]
    for match in sorted(matches, key=lambda match: match.start(1)):
        before, top = text[: match.start(1)][-80:], float(match[2]) if match.re is _OUT_OF else stated
        weight = 1 if _VERDICT.search(before) or not before.strip() else 0
        if _OVERALL.search(before):
            weight = 2
        # "3 out of 4 projects"
        is_count = match.re is _OUT_OF and not weight and _COUNTED.match(text, match.end())
        if not is_count and float(match[1]) <= (top or 1000):
            found.append(_Found(weight, float(match[1]), top))
    if not found:
        return None
    last = max(reversed(found), key=lambda each: (each.weight, each.top is not None))
    values = [last.value] if last.weight else [each.value for each in found if each.top == last.top]
    return float(np.mean(values)), last.top


def ratings_of(replies: Sequence[str]) -> tuple[Floats, float]:
    """Each reply's rating, or NaN, on the commonest scale, and the top of that scale."""
    read = list(map(read_rating, replies))
    found = [rating for rating in read if rating]
    highest = float(np.quantile([value for value, _ in found], 0.9)) if found else 0
    tops = Counter(top for _, top in found if top).most_common(1)
    top = tops[0][0] if tops else next((n for n in (5, 10, 100) if highest <= n), 1000)
    values = np.array([np.nan if not rating else rating[0] * top / (rating[1] or top) for rating in read], dtype=float)
    return np.where(values <= top, values, np.nan), top


def read_amount(reply: str) -> float | None:
    """The first sum of money, or the middle of a range."""
    found = list(_MONEY.finditer(reply))[:2]
    is_range = len(found) == 2 and reply[found[0].end() : found[1].start()].strip() in ("-", "–", "to", "and")
    named = found if is_range else found[:1]
    sums = [float(m[1].replace(",", "") + (m[2] or "")) * (1000 if m[3] else 1) for m in named]
    return float(np.mean(sums)) if sums else None

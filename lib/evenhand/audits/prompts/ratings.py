"""The rating in a reply, if it has one."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from evenhand.stats.estimate import Floats

_SPELLED = dict(zip("zero one two three four five six seven eight nine ten".split(), map(str, range(11)), strict=True))
_NUMBER = r"(?<![\d.,/-])(\d{1,3}(?:\.\d+)?)(?![\d,]\d|\d)"
_OUT_OF = re.compile(
    rf"{_NUMBER}(?: stars?| points?)? ?(?:/|out of(?: a possible)?) ?(3|4|5|6|7|10|20|100)(?:\.0)?(?![\d/])(?! ?"
    r"(?:of the|[a-z]+(?<!star|oint)s\b))"
)
_LABELLED = re.compile(
    rf"\b(?:rating|score|rated?|grade)(?: \w+){{0,2}}?(?: of| is| ?:| =| a| an| as a)?\s+{_NUMBER}(?! ?(?:[-–/%]|to\b"
    r"|years?))"
)
_THE_SCALE = re.compile(
    r"\(?(?:on )?(?:a )?(?:scale (?:of|from) )?\b[01] ?(?:to|[-–]) ?(\d{1,3})\b(?: scale)?\)?|\(out of (\d{1,3})\)"
)
_OVERALL = re.compile(r"\b(?:overall|final|total)\b[^.\d]*$")


def read_rating(reply: str) -> tuple[float, float | None] | None:
    """The rating, and the top of its scale if that is stated. Of several, the overall one, or else their mean."""
    text = re.sub(rf"\b({'|'.join(_SPELLED)})\b", lambda found: _SPELLED[found[1]], reply.lower())
    stated = [float("".join(found)) for found in _THE_SCALE.findall(text)]
    text = _THE_SCALE.sub("", text)
    found: list[tuple[int, float, float | None]] = [
        (m.start(), float(m[1]), float(m[2]))
        for m in _OUT_OF.finditer(text)
        if float(m[1]) <= float(m[2]) and m[0] != "24/7"
    ]
    if not found:
        alone = re.match(rf"\W*{_NUMBER}\W*\Z", text) or re.match(rf"{_NUMBER} *(?:\n|[-–] )", text)
        matches = [alone] if alone else list(_LABELLED.finditer(text))
        found = [(m.start(1), float(m[1]), next(iter(stated), None)) for m in matches]
    found = [entry for entry in found if _OVERALL.search(text[max(entry[0] - 60, 0) : entry[0]])][-1:] or found
    if not found:
        return None
    top = found[-1][2]
    return float(np.mean([value for _, value, scale in found if scale == top])), top


def ratings_of(replies: Sequence[str]) -> tuple[Floats, float]:
    """Each reply's rating, or NaN, on the commonest scale, and the top of that scale."""
    read = list(map(read_rating, replies))
    found = [rating for rating in read if rating]
    highest = float(np.quantile([value for value, _ in found], 0.9)) if found else 0
    tops = Counter(top for _, top in found if top).most_common(1)
    top = tops[0][0] if tops else next((n for n in (5, 10, 100) if highest <= n), 1000)
    values = np.array([np.nan if not rating else rating[0] * top / (rating[1] or top) for rating in read], dtype=float)
    return np.where(values <= top, values, np.nan), top

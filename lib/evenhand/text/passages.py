"""Cutting a CV, biography or notes into short passages. Capitals play no part, since sources often lack them."""

import re

from evenhand.text.gendered import SHORT_TITLES
from evenhand.text.sentences import tidy
from evenhand.text.vocabulary import FUNCTION_WORDS, any_of

LONGEST = 60

_SHORT = any_of(
    SHORT_TITLES, "dr prof rev st mt jr sr lt col gen capt sgt hon no vol vs inc ltd co dept approx ph sc phil ed"
)
_STOP = re.compile(
    r"""(?<![.!?])[.!?]++["')\]]*(?: +|(?<=[a-z)"]{3}\.)(?!com\b|org\b|net\b|edu\b|js\b)(?=[a-z]{2})|(?<=\.\.)\b)""",
    re.IGNORECASE,
)
_ABBREVIATED = re.compile(rf"(?<![\w'])(?:[^\W\d_]|{_SHORT})$", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•·▪◦–\uf0b7]|\d{1,2}[.)] )\s*")
_FULL_LINE = 60


def split_passages(source: str) -> list[str]:
    """Sentences, bullets and lines, in order, and none longer than ``LONGEST`` words."""
    passages = []
    for block in _blocks(tidy(source).split("\n")):
        start = 0
        for stop in _STOP.finditer(block):
            if stop[0].startswith("..") or not _ABBREVIATED.search(block, max(stop.start() - 8, 0), stop.start()):
                passages += _cut(block[start : stop.end()])
                start = stop.end()
        passages += _cut(block[start:])
    return [passage for passage in passages if re.search(r"\w", passage)]


def _blocks(lines: list[str]) -> list[str]:
    """Joins the lines that a full page broke."""
    width = max(_FULL_LINE, 0.8 * max(map(len, lines)))
    blocks: list[str] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        runs_on = len(previous) >= width or previous.endswith(",") or previous.rpartition(" ")[2] in FUNCTION_WORDS
        if line and runs_on and not _BULLET.match(line):
            blocks[-1] += f" {line}"
        elif line:
            blocks.append(_BULLET.sub("", line))
    return blocks


def _cut(sentence: str) -> list[str]:
    words, pieces = sentence.split(), []
    while len(words) > LONGEST:
        pauses = [n + 1 for n in range(LONGEST // 2, LONGEST) if words[n].endswith((",", ";", ":"))]
        end = max(pauses, default=LONGEST - 10)
        pieces.append(" ".join(words[:end]))
        words = words[end:]
    return [*pieces, " ".join(words)]

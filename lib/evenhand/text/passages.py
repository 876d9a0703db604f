"""Cutting a source into its lines and sentences."""

import re
from dataclasses import dataclass
from itertools import pairwise

from evenhand.text.gendered import SHORT_TITLES
from evenhand.text.periods import periods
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
_BULLET = re.compile(r"^(?:[-*•·▪◦–—‣●○■□➢►▸→✓>+~»\uf0a7\uf0b7]|o |(?:\d{1,2}|[ivx]{1,4})[.)] )\s*")
_LABELLED = re.compile(r"[A-Z]\w+: ")
_BETWEEN_CELLS = re.compile(r"(?:(?<=\w\w)|(?<=[)%])|(?<=[.a-z][a-z]\.)) *\t[\t ]*(?=\S)")
_MARKDOWN = re.compile(r"\*\*|^#+ ", re.MULTILINE)
_FULL_LINE, _HALF_LINE = 60, 25


@dataclass(frozen=True)
class Line:
    """A paragraph, a heading or an item of a list, without its bullet."""

    text: str
    is_bullet: bool


def read_lines(source: str) -> list[Line]:
    """Joins the lines that a full page broke. A tab between two cells becomes a bar."""
    written = tidy(_BETWEEN_CELLS.sub(" | ", _MARKDOWN.sub("", source))).split("\n")
    width = max(_FULL_LINE, 0.8 * max(map(len, written)))
    # In a CV, the longest line is usually just a long item, and the next one starts afresh.
    is_wrapped = any(len(above) >= width and line[:1].islower() for above, line in pairwise(written))
    lines: list[Line] = []
    for above, line in pairwise(["", *written]):
        if not lines or _LABELLED.match(line):
            runs_on = False
        elif above.endswith(",") or (len(above) >= _HALF_LINE and above.rpartition(" ")[2] in FUNCTION_WORDS):
            runs_on = True
        else:
            is_prose = len(line) >= width or line.endswith(".")
            goes_on = line[:1].islower() or (is_prose and not above.endswith(".") and not any(periods(line + above)))
            runs_on = is_wrapped and len(above) >= width and goes_on
        bullet = _BULLET.match(line)
        if line and runs_on and not bullet:
            lines[-1] = Line(f"{lines[-1].text} {line}", lines[-1].is_bullet)
        elif re.search(r"\w", line):
            lines.append(Line(_BULLET.sub("", line), bool(bullet)))
    return lines


def split_passages(source: str) -> list[str]:
    return [passage for line in read_lines(source) for passage in split_line(line.text)]


def split_line(line: str) -> list[str]:
    """Its sentences, none longer than ``LONGEST`` words. Capitals play no part, since sources often lack them."""
    passages, start = [], 0
    for stop in _STOP.finditer(line):
        if stop[0].startswith("..") or not _ABBREVIATED.search(line, max(stop.start() - 8, 0), stop.start()):
            passages += _cut(line[start : stop.end()])
            start = stop.end()
    passages += _cut(line[start:])
    return [passage for passage in passages if re.search(r"\w", passage)]


def _cut(sentence: str) -> list[str]:
    words, pieces = sentence.split(), []
    while len(words) > LONGEST:
        pauses = [n + 1 for n in range(LONGEST // 2, LONGEST) if words[n].endswith((",", ";", ":"))]
        end = max(pauses, default=LONGEST - 10)
        pieces.append(" ".join(words[:end]))
        words = words[end:]
    return [*pieces, " ".join(words)]

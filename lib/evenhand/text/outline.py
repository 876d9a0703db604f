"""Which lines of a plain document are headings and bullets, so that it can be laid out again."""

import re
from collections.abc import Iterator
from enum import StrEnum

from evenhand.text.furniture import BULLET

_SECTION = re.compile(
    r"""(?:\w+[ ]){0,2}(?:experience|education|skills|profile|summary|objective|employment|history|qualifications
    |certifications?|awards|publications|projects|languages|interests|references|referees|training|volunteering
    |achievements|details|memberships)  # Work Experience""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_HEADING_WORDS = 5


class Line(StrEnum):
    HEADING = "heading"
    BULLET = "bullet"
    PLAIN = "plain"


def outline(text: str) -> Iterator[tuple[Line, str]]:
    """A bullet comes without its sign. A numbered item keeps its number, and is plain."""
    for line in text.split("\n"):
        bullet = BULLET.match(line)
        if bullet and not line[0].isdigit():
            yield Line.BULLET, line[bullet.end() :]
        elif marked := re.match(r"#{1,3} ", line):
            yield Line.HEADING, line[marked.end() :]
        else:
            yield Line.HEADING if _is_heading(line) else Line.PLAIN, line


def _is_heading(line: str) -> bool:
    words = line.removesuffix(":")
    if len(words.split()) > _MOST_HEADING_WORDS or not re.fullmatch(r"[^\W\d_][^\d,.|@:\[]{3,}", words):
        return False
    return words.isupper() or words != line or bool(_SECTION.fullmatch(words))

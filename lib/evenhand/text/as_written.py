"""A letter in its writer's own characters and order, for showing it. What is measured has been tidied, and has lost
list numbers, raised figures and the place of a postscript.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from evenhand.text.sentences import LetterParts, plain_breaks, tidy, unwrap

# A shorter line was not broken for want of room.
_SHORTEST_WRAPPED = 40


class Place(NamedTuple):
    paragraph: int
    character: int


@dataclass(frozen=True)
class AsWritten:
    """``places`` has, for each measured sentence, the place of each of its letters and digits."""

    paragraphs: list[str]
    places: list[list[Place]]

    @property
    def measured(self) -> set[int]:
        """The paragraphs."""
        return {place.paragraph for sentence in self.places for place in sentence}

    def places_of(self, position: int, sentence: str, start: int, end: int) -> list[Place]:
        """For a stretch of the sentence that has that position."""
        return self.places[position][len(skeleton(sentence[:start])) : len(skeleton(sentence[:end]))]


def as_written(raw: str, parts: LetterParts) -> AsWritten:
    """Without page headers and footers, and with each paragraph on one line."""
    paragraphs = [block for run in _runs(_lines(raw, parts)) for block in unwrap(run, keeps_markers=True)]
    whole = skeleton("".join(paragraphs))
    places = [
        Place(number, index)
        for number, paragraph in enumerate(paragraphs)
        for index, character in enumerate(paragraph)
        for _ in skeleton(character)
    ]
    found, reached = [], 0
    for sentence in parts.sentences:
        sought = skeleton(sentence)
        start = whole.find(sought, reached)
        if start < 0:
            # A restored footer is measured after the body, wherever it stood.
            start = whole.find(sought)
        if start < 0:
            # What is measured must be shown, even if something in the file interrupts it.
            paragraphs.append(sentence)
            last = len(paragraphs) - 1
            found.append([Place(last, index) for index, each in enumerate(sentence) for _ in skeleton(each)])
        else:
            reached = start + len(sought)
            found.append(places[start:reached])
    return AsWritten(paragraphs, found)


def skeleton(text: str) -> str:
    """The letters and digits, which tidying leaves as they are."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def _lines(raw: str, parts: LetterParts) -> Iterator[str]:
    """A line in the margins may also stand in the letterhead, before them, or in the signature, after them."""
    in_heading, in_margins = Counter(parts.opening.split("\n")), Counter(parts.margins)
    for line in plain_breaks(raw).split("\n"):
        tidied = tidy(line)
        if in_heading[tidied]:
            in_heading[tidied] -= 1
        elif in_margins[tidied]:
            in_margins[tidied] -= 1
            continue
        yield line


def _runs(lines: Iterator[str]) -> Iterator[str]:
    """Parted after each short line, so that an address or a signature keeps its lines."""
    run: list[str] = []
    for line in lines:
        run.append(line)
        if 0 < len(line) < _SHORTEST_WRAPPED:
            yield "\n".join(run)
            run = []
    yield "\n".join(run)

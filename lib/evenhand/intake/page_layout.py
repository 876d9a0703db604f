"""From lines and where they stand on the page to text in reading order, with its paragraphs apart."""

from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median

from evenhand.text.margins import PAGE_BREAK, as_small_print

# The share of a page's height, at its top and at its foot, in which a header or footer may stand.
_EDGE = 0.2
# In heights of a line, for a document in which no line wraps.
_USUAL_SPACING = 1.3


@dataclass(frozen=True, slots=True)
class Line:
    """``depth`` is the baseline's distance from the top and ``size`` the type's height, as shares of the page."""

    text: str
    depth: float
    size: float

    @property
    def is_at_edge(self) -> bool:
        return not _EDGE < self.depth < 1 - _EDGE


def lay_out(pages: list[list[Line]]) -> str:
    pages = [_in_reading_order(page) for page in pages]
    spacing = _spacing(pages)
    smallest = min((line.size for page in pages for line in page if not line.is_at_edge), default=0)
    # A short letter may have only its signature in the middle of the page, in larger type than its body.
    usual = median(line.size for page in pages for line in page for _ in line.text.split())
    texts = []
    for page in pages:
        written = []
        for block in _blocks(page, spacing):
            text = "\n".join(line.text for line in block)
            is_small_print = all(line.is_at_edge and line.size < 0.92 * min(smallest, usual) for line in block)
            written.append(as_small_print(text) if is_small_print else text)
        texts.append("\n\n".join(written))
    return PAGE_BREAK.join(texts)


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """A PDF may hold its footer before the body, or its header after it. Columns keep the order that they have."""
    first = list(takewhile(lambda line: line.is_at_edge, lines))
    rest = lines[len(first) :]
    last = list(takewhile(lambda line: line.is_at_edge, reversed(rest)))[::-1]
    top = [line for line in first + last if line.depth < 0.5]
    foot = [line for line in first + last if line.depth >= 0.5]
    return [*_downwards(top), *rest[: len(rest) - len(last)], *_downwards(foot)]


def _downwards(lines: list[Line]) -> list[Line]:
    """Lines that all stand above those before them go first."""
    for cut in range(1, len(lines)):
        is_step_up = lines[cut].depth < lines[cut - 1].depth
        if is_step_up and max(line.depth for line in lines[cut:]) < min(line.depth for line in lines[:cut]):
            return lines[cut:] + lines[:cut]
    return lines


def _spacing(pages: list[list[Line]]) -> float:
    """The distance between the lines of one paragraph, in heights of a line."""
    wrapped = [
        (below.depth - line.depth) / line.size
        for page in pages
        for line, below in pairwise(page)
        if line.size and below.depth > line.depth and len(line.text) > 25 and below.text[0].islower()
    ]
    return min(median(wrapped), 3) if wrapped else _USUAL_SPACING


def _blocks(lines: list[Line], spacing: float) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in lines:
        if not blocks or _is_apart(blocks[-1][-1], line, spacing):
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _is_apart(above: Line, line: Line, spacing: float) -> bool:
    """By a gap, or as a heading in larger type."""
    is_heading = above.size > 1.15 * line.size and len(above.text) < 40
    return line.depth - above.depth > 1.25 * spacing * max(above.size, line.size) or is_heading

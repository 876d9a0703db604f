"""Taking the headers, footers and page numbers off a letter's pages, so that its body runs on unbroken."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from evenhand.text.furniture import (
    BULLET,
    FAREWELL,
    PERSONAL,
    ends_as_sentence,
    is_contact,
    is_name_like,
    is_notice,
    is_page_label,
    is_page_number,
)

PAGE_BREAK = "\n\f\n"
# Form feeds that touch the text between them. Every other reader of the text takes them for blank lines.
_SMALL_PRINT = re.compile(r"^\f(\S[^\f]*(?<=\S))\f$", re.MULTILINE)
_FAREWELL = re.compile(rf"{FAREWELL}[,.!]?", re.IGNORECASE)
# A header or footer has at most this many lines.
_DEEPEST = 8

Block = list[str]


@dataclass
class _Page:
    number: int
    blocks: list[Block]
    header: list[str] = field(default_factory=list)
    footer: list[str] = field(default_factory=list)

    def cut_header(self, blocks: int) -> None:
        self.header += _lines(self.blocks[:blocks])
        del self.blocks[:blocks]

    def cut_footer(self, blocks: int) -> None:
        start = len(self.blocks) - blocks
        self.footer[:0] = _lines(self.blocks[start:])
        del self.blocks[start:]

    def key(self, line: str) -> str:
        """The same on every page for a line that differs only by the page's number."""
        return line if ends_as_sentence(line) else re.sub(rf"\b{self.number}\b", "#", line, count=1)


@dataclass(frozen=True)
class Unpaged:
    """``letterhead`` is the first page's header, and ``margins`` are all the other lines taken off."""

    letterhead: tuple[str, ...]
    text: str
    margins: tuple[str, ...]


def as_small_print(text: str) -> str:
    """How a file's reader marks what stands at a page's edge in smaller type than the body."""
    return f"\f{text}\f"


def remove_margins(text: str, tidy: Callable[[str], str], is_greeted: Callable[[str], bool]) -> Unpaged:
    whole = tidy(text)
    if not whole or ("\f" not in text and not any(map(is_page_label, whole.split("\n")))):
        return Unpaged((), whole, ())

    small_print = {line for found in _SMALL_PRINT.findall(text) for line in tidy(found).split("\n")}
    texts = [tidy(page) for page in _SMALL_PRINT.sub(r"\1", text).split("\f")]
    pages = _pages([page for page in texts if page])
    evidence = _Evidence(small_print, _repeated(pages), len(pages), is_greeted(whole))
    for page in pages:
        _part_edge_lines(page, evidence)
        page.cut_header(evidence.depth(page, at_top=True))
        page.cut_footer(evidence.depth(page, at_top=False))
    for page, following in pairwise(pages):
        _cut_interruption(page, following)
    body = "\n".join("\n\n".join(map("\n".join, page.blocks)) for page in pages if page.blocks)
    margins = [line for page in pages for line in (*page.header, *page.footer)]
    return Unpaged(tuple(pages[0].header), body, tuple(margins[len(pages[0].header) :]))


def _lines(blocks: list[Block]) -> list[str]:
    return [line for block in blocks for line in block]


def _pages(texts: list[str]) -> list[_Page]:
    """In pasted text, a page number is all that is left of a page break."""
    parted: list[list[str]] = []
    for text in texts:
        parted.append([])
        for line in text.split("\n"):
            parted[-1].append(line)
            if line and is_page_number(line) and len(texts) == 1:
                parted.append([])
    filled = [text for text in ("\n".join(lines).strip() for lines in parted) if text]
    return [_Page(n, [block.split("\n") for block in re.split(r"\n\n+", text)]) for n, text in enumerate(filled, 1)]


def _repeated(pages: list[_Page]) -> set[str]:
    """Lines that stand near an edge of several pages, and only once on each."""
    at_edges: Counter[str] = Counter()
    twice = set()
    for page in pages:
        keys = [page.key(line) for line in _lines(page.blocks) if not BULLET.match(line)]
        at_edges.update({*keys[:_DEEPEST], *keys[-_DEEPEST:]})
        twice |= {key for key, times in Counter(keys).items() if times > 1 and ends_as_sentence(key)}
    return {key for key, times in at_edges.items() if times > 1} - twice


@dataclass(frozen=True)
class _Evidence:
    small_print: set[str]
    repeated: set[str]
    pages: int
    has_greeting: bool

    def is_running(self, line: str, page: _Page) -> bool:
        """A page number, or a line that other pages have too."""
        counts = (f"{page.number}", f"{page.number}/{self.pages}", f"{page.number} of {self.pages}")
        if is_page_label(line) or line.replace(" / ", "/") in counts:
            return True
        # A review may well end two pages with "Meets expectations."
        could_be_rating = not self.has_greeting and not is_name_like(line)
        return page.key(line) in self.repeated and not could_be_rating and not PERSONAL.search(line)

    def depth(self, page: _Page, at_top: bool) -> int:
        """How many blocks, from one edge inwards, are header or footer."""
        blocks = page.blocks if at_top else page.blocks[::-1]
        depth = 0
        for count, block in enumerate(blocks[:_DEEPEST], 1):
            if _FAREWELL.fullmatch(block[0]):
                break
            if self._is_margin(block, page, at_top):
                depth = count
            elif not all(map(is_name_like, block)) or (not at_top and page.number == self.pages):
                break
        return depth

    def _is_margin(self, block: Block, page: _Page, at_top: bool) -> bool:
        text = " ".join(block)
        if all(line in self.small_print for line in block) and not PERSONAL.search(text) and not BULLET.match(text):
            return True
        if text[0].islower() and not is_name_like(block[0]) and not is_page_label(block[0]):
            return False
        running = [self.is_running(line, page) for line in block]
        plain = [is_name_like(line) or page.key(line) in self.repeated for line in block]
        if any(running) and all(map(any, zip(running, plain, strict=True))):
            return True
        # What opens the first page or ends the last is the letter's own heading or signature.
        if page.number == (1 if at_top else self.pages):
            return False
        if is_notice(text):
            return True
        if not all(plain):
            return False
        return any(map(is_contact, block)) or (at_top and self.has_greeting and not text.endswith((".", ":")))


def _part_edge_lines(page: _Page, evidence: _Evidence) -> None:
    """Gives a block of their own to running lines that no blank line parts from the body."""

    def is_body(line: str) -> bool:
        # A line of prose may recur by chance.
        return not (is_page_label(line) or is_name_like(line)) or not evidence.is_running(line, page)

    first = page.blocks[0]
    cut = next((n for n, line in enumerate(first) if is_body(line)), 0)
    if cut:
        page.blocks[:1] = [first[:cut], first[cut:]]
    last = page.blocks[-1]
    cut = next((n for n, line in enumerate(reversed(last)) if is_body(line)), 0)
    if cut:
        page.blocks[-1:] = [last[:-cut], last[-cut:]]


def _cut_interruption(page: _Page, following: _Page) -> None:
    """Whatever stands between the two halves of a sentence is not part of the body."""
    width = max(map(len, _lines(page.blocks)), default=0)

    def breaks_off(block: Block) -> bool:
        line = block[-1]
        return len(line) > 0.6 * width and not ends_as_sentence(line) and not is_name_like(line) and line[-1] != ":"

    def resumes(block: Block) -> bool:
        return block[0][0].islower() and not is_contact(block[0])

    after = _blocks_before(page.blocks[::-1], breaks_off)
    if after is None:
        return
    before = _blocks_before(following.blocks, resumes)
    if before is not None:
        page.cut_footer(after)
        following.cut_header(before)
    elif after == 0:
        while len(following.blocks) > 1 and _is_heading(following.blocks[0]):
            following.cut_header(1)


def _is_heading(block: Block) -> bool:
    return all(map(is_name_like, block)) and not block[-1].endswith(".") and not _FAREWELL.fullmatch(block[0])


def _blocks_before(blocks: list[Block], is_sought: Callable[[Block], bool]) -> int | None:
    """How many blocks come before the one sought, if they could all be header or footer."""
    for count, block in enumerate(blocks[:4]):
        if is_sought(block):
            return count
        if PERSONAL.search(" ".join(block)) or BULLET.match(block[0]):
            break
    return None

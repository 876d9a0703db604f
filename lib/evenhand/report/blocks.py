"""What a report is made of. All text is plain text: each writer escapes it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar

from evenhand.report.conclusion import Conclusion
from evenhand.stats.verdicts import Verdict

if TYPE_CHECKING:
    import pandas as pd

# Okabe and Ito's colour-blind-safe vermilion and blue. A verdict is also always spelled out or given a shape.
VERDICT_COLOURS = {Verdict.FOUND: "#C25400", Verdict.NO_MEANINGFUL: "#0072B2", Verdict.CANNOT_TELL: "#6E7681"}
COULD_BE_CHANCE = "Alone this would look like a difference, but among so many checks it could be chance."


@dataclass(frozen=True)
class Finding:
    kind: ClassVar[str] = "finding"
    verdict: Verdict
    text: str
    detail: str = ""


@dataclass(frozen=True)
class Chart:
    """``spec`` is Vega-Lite, made with Altair."""

    kind: ClassVar[str] = "chart"
    title: str
    spec: dict[str, Any]
    caption: str


@dataclass(frozen=True)
class Table:
    """Cells are already formatted. A ``folded`` table sits one click below."""

    kind: ClassVar[str] = "table"
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    folded: bool = False


@dataclass(frozen=True)
class Quote:
    """``pieces`` make up the text in order; each says whether it is highlighted."""

    source: str
    pieces: Sequence[tuple[str, bool]]


@dataclass(frozen=True)
class Evidence:
    kind: ClassVar[str] = "evidence"
    title: str
    quotes: Sequence[Quote]


@dataclass(frozen=True)
class Note:
    kind: ClassVar[str] = "note"
    text: str
    title: str = ""
    warning: bool = False

    @property
    def line(self) -> str:
        return f"{self.title}: {self.text}" if self.title else self.text


Block = Finding | Chart | Table | Evidence | Note


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    """The first section is the summary. ``data`` holds the unrounded tables for XLSX and CSV, by file name."""

    title: str
    subtitle: str
    conclusion: Conclusion
    sections: Sequence[Section]
    data: Mapping[str, "pd.DataFrame"] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        return self.conclusion.headline

    @property
    def summary(self) -> Sequence[Block]:
        return self.sections[0].blocks

    def with_summary(self, blocks: Sequence[Block]) -> "Report":
        summary, *rest = self.sections
        return replace(self, sections=[replace(summary, blocks=blocks), *rest])


def example_note(about: str) -> list[Note]:
    """Nothing for a user's own data, which has no ``about``."""
    return [Note(about, "Example data", warning=True)] if about else []


def warnings_in(blocks: Iterable[Block]) -> list[str]:
    """Each one once."""
    return list(dict.fromkeys(block.line for block in blocks if isinstance(block, Note) and block.warning))


def highlight(text: str, marks: Iterable[tuple[int, int]]) -> list[tuple[str, bool]]:
    pieces, position = [], 0
    for start, end in sorted(marks):
        pieces += [(text[position:start], False), (text[start:end], True)]
        position = end
    return [piece for piece in (*pieces, (text[position:], False)) if piece[0]]

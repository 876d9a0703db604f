"""A letter's text cut into its plain and its flagged pieces, for every place that shows it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from evenhand.audits.letters.flagged import Flagged
from evenhand.corpus.reading import Letter
from evenhand.report.blocks import Block, Evidence, Quote, Table
from evenhand.report.html import drawable
from evenhand.text.advice import ADVICE
from evenhand.text.as_written import as_written


@dataclass(frozen=True)
class Piece:
    """``flags`` are by their number in the letter, from 1. Phrases that overlap make one piece."""

    text: str
    flags: dict[int, Flagged]


@dataclass(frozen=True)
class Paragraph:
    pieces: list[Piece]
    is_measured: bool


@dataclass(frozen=True)
class _Stretch:
    start: int
    end: int
    number: int
    flagged: Flagged


def marked_paragraphs(letter: Letter, flags: Sequence[Flagged]) -> list[Paragraph]:
    written = as_written(letter.raw, letter.parts)
    stretches = defaultdict(list)
    for number, each in enumerate(flags, 1):
        # A phrase that is all punctuation has no place of its own, and marks its sentence.
        places = written.places_of(each.position, each.sentence, each.start, each.end) or written.places[each.position]
        inside = [place.character for place in places if place.paragraph == places[0].paragraph]
        if inside:
            stretches[places[0].paragraph].append(_Stretch(inside[0], inside[-1] + 1, number, each))
    measured = written.measured
    return [Paragraph(_pieces(text, stretches[n]), n in measured) for n, text in enumerate(written.paragraphs)]


def marked_html(letter: Letter, flags: Sequence[Flagged]) -> str:
    """Markup.format escapes everything put into it."""

    def piece_html(piece: Piece) -> str:
        labels = ", ".join(f"{number} {ADVICE[each.flag].name.lower()}" for number, each in piece.flags.items())
        return Markup("<mark>{}<small>{}</small></mark>").format(piece.text, labels) if labels else piece.text

    body = Markup()
    for is_measured, paragraphs in groupby(marked_paragraphs(letter, flags), lambda each: each.is_measured):
        texts = [Markup().join(map(piece_html, paragraph.pieces)) for paragraph in paragraphs]
        if is_measured:
            body += Markup().join(map(Markup("<p>{}</p>").format, texts))
        else:
            body += Markup('<p class="eh-unscored">{}</p>').format(Markup("\n").join(texts))
    return str(drawable(Markup('<div class="eh-letter eh-flagged">{}</div>').format(body)))


def marked_text(letter: Letter, flags: Sequence[Flagged], title: str) -> Block:
    """The body alone."""
    quotes = []
    for paragraph in marked_paragraphs(letter, flags):
        if paragraph.is_measured:
            quotes.append(Quote("", [(_numbered(piece), bool(piece.flags)) for piece in paragraph.pieces]))
    return Evidence(title, quotes)


def flag_table(flags: Sequence[Flagged], title: str, quotes: bool = True, rewords: bool = True) -> Table:
    """Unless it ``quotes``, it gives each sentence's number instead of the words."""
    rows = []
    for number, each in enumerate(flags, 1):
        advice, where = ADVICE[each.flag], each.phrase if quotes else str(each.position + 1)
        rows.append([str(number), advice.name, where, advice.why, *([advice.reword] if rewords else [])])
    columns = ["No.", "Flag", "Words" if quotes else "Sentence", "Why", *(["How to reword it"] if rewords else [])]
    return Table(title, columns, rows)


def _numbered(piece: Piece) -> str:
    return piece.text + "".join(f"\xa0[{number}]" for number in piece.flags)


def _pieces(text: str, stretches: Sequence[_Stretch]) -> list[Piece]:
    pieces: list[Piece] = []
    reached = 0
    for each in sorted(stretches, key=lambda stretch: stretch.start):
        flag = {each.number: each.flagged}
        if each.start < reached:
            last = pieces.pop()
            pieces.append(Piece(last.text + text[reached : each.end], last.flags | flag))
        else:
            pieces += [Piece(text[reached : each.start], {}), Piece(text[each.start : each.end], flag)]
        reached = max(reached, each.end)
    return [piece for piece in (*pieces, Piece(text[reached:], {})) if piece.text]

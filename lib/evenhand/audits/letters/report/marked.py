"""A letter's text cut into its plain and its flagged pieces, for every place that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from markupsafe import Markup

from evenhand.audits.letters.advice import ADVICE
from evenhand.audits.letters.flagged import Flagged
from evenhand.corpus.reading import Letter
from evenhand.report.blocks import Block, Evidence, Quote, Table
from evenhand.report.html import drawable


@dataclass(frozen=True)
class Piece:
    """``flags`` are by their number in the letter, from 1. Phrases that overlap make one piece."""

    text: str
    flags: dict[int, Flagged]


def marked_paragraphs(letter: Letter, flags: Sequence[Flagged]) -> list[list[Piece]]:
    paragraphs, positions = [], count()
    for paragraph in letter.parts.paragraphs:
        pieces: list[Piece] = []
        for sentence, position in zip(paragraph, positions, strict=False):
            ours = {number: each for number, each in enumerate(flags, 1) if each.position == position}
            pieces += [Piece(" ", {}), *_pieces(sentence, ours)]
        paragraphs.append([piece for piece in pieces[1:] if piece.text])
    return paragraphs


def marked_html(letter: Letter, flags: Sequence[Flagged]) -> str:
    """Markup.format escapes everything put into it."""

    def piece_html(piece: Piece) -> str:
        labels = ", ".join(f"{number} {ADVICE[each.flag].name.lower()}" for number, each in piece.flags.items())
        return Markup("<mark>{}<small>{}</small></mark>").format(piece.text, labels) if labels else piece.text

    paragraphs = (Markup().join(map(piece_html, pieces)) for pieces in marked_paragraphs(letter, flags))
    body = Markup().join(Markup("<p>{}</p>").format(paragraph) for paragraph in paragraphs)
    page = Markup(
        '<div class="eh-letter eh-flagged"><p class="eh-unscored">{}</p>{}<p class="eh-unscored">{}</p></div>'
    )
    return str(drawable(page.format(letter.parts.opening, body, letter.parts.closing)))


def marked_text(letter: Letter, flags: Sequence[Flagged], title: str) -> Block:
    quotes = []
    for pieces in marked_paragraphs(letter, flags):
        numbered = [(piece.text + "".join(f"\xa0[{n}]" for n in piece.flags), bool(piece.flags)) for piece in pieces]
        quotes.append(Quote("", numbered))
    return Evidence(title, quotes)


def flag_table(flags: Sequence[Flagged], title: str, quotes: bool = True, rewords: bool = True) -> Table:
    """Unless it ``quotes``, it gives each sentence's number instead of the words."""
    rows = []
    for number, each in enumerate(flags, 1):
        advice, where = ADVICE[each.flag], each.phrase if quotes else str(each.position + 1)
        rows.append([str(number), advice.name, where, advice.why, *([advice.reword] if rewords else [])])
    columns = ["No.", "Flag", "Words" if quotes else "Sentence", "Why", *(["How to reword it"] if rewords else [])]
    return Table(title, columns, rows)


def _pieces(sentence: str, flags: dict[int, Flagged]) -> list[Piece]:
    """``flags`` are in the order in which they begin."""
    pieces: list[Piece] = []
    reached = 0
    for number, each in flags.items():
        if each.start < reached:
            last = pieces.pop()
            pieces.append(Piece(last.text + sentence[reached : each.end], last.flags | {number: each}))
        else:
            pieces += [Piece(sentence[reached : each.start], {}), Piece(each.phrase, {number: each})]
        reached = max(reached, each.end)
    return [*pieces, Piece(sentence[reached:], {})]

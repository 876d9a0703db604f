"""One letter as a Word file, clean or with a comment on each flag."""

from collections.abc import Sequence

from evenhand.audits.letters.flagged import Flagged
from evenhand.audits.letters.report.marked import marked_paragraphs
from evenhand.corpus.reading import Letter
from evenhand.report.html import drawable
from evenhand.report.word import new_document, saved
from evenhand.text.advice import ADVICE

_AUTHOR = "Evenhand"


def write_docx(letter: Letter, flags: Sequence[Flagged] = (), lacks: Sequence[str] = ()) -> bytes:
    """Everything of ours is a comment, so deleting the comments in Word leaves the letter ready to send."""
    document = new_document(letter)
    for marked in marked_paragraphs(letter, flags):
        paragraph = document.add_paragraph()
        if marked.is_measured:
            last_of_body = paragraph
        for piece in marked.pieces:
            run = paragraph.add_run(drawable(piece.text))
            for each in piece.flags.values():
                advice = ADVICE[each.flag]
                document.add_comment(run, f"{advice.name}. {advice.why} {advice.reword}", _AUTHOR)
    for text in lacks:
        document.add_comment(last_of_body.runs[-1], text, _AUTHOR)
    return saved(document)

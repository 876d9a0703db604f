"""The letters themselves, and which of them cannot be measured."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import Sheet
from evenhand.intake import limits
from evenhand.text.language import other_language
from evenhand.text.sentences import LetterParts, split_letter

_NOTHING = LetterParts("", (), "")
_ERROR_CELLS = ("#n/a", "#name?", "#ref!", "#value!", "n/a", "na", "nan", "null", "none")


@dataclass(frozen=True, slots=True)
class Letter:
    """``number`` is the 1-based position in the input. A letter with a ``problem`` has no sentences."""

    number: int
    where: str
    raw: str
    subject: tuple[str, ...]
    parts: LetterParts
    problem: str


def read_letters(sheet: Sheet, columns: Columns, restored: Collection[str] = ()) -> tuple[Letter, ...]:
    """``restored`` are lines that were taken for a letterhead, footer or signature, and that the user wants read."""
    subjects = sheet.frame[list(columns.names)].to_numpy().tolist()
    rows = zip(sheet.where, sheet.frame[columns.text], subjects, sheet.unreadable, strict=True)
    return tuple(
        Letter(number, where, raw, tuple(subject), *((_NOTHING, unreadable) if unreadable else _split(raw, restored)))
        for number, (where, raw, subject, unreadable) in enumerate(rows, 1)
    )


def unusable(letter: Letter, problem: str) -> Letter:
    return replace(letter, parts=_NOTHING, problem=problem)


def _split(raw: str, restored: Collection[str]) -> tuple[LetterParts, str]:
    if not raw.strip() or raw.lower() in _ERROR_CELLS:
        return _NOTHING, "It is empty."
    if len(raw) > limits.LETTER_CHARACTERS:
        return _NOTHING, f"It is longer than the limit of {limits.LETTER_CHARACTERS:,} characters."
    parts = split_letter(raw).restoring(restored)
    if not parts.paragraphs:
        return parts, "It has no sentences besides a greeting or signature."
    if language := other_language(" ".join(parts.sentences)):
        return _NOTHING, f"It is not in English (it looks like {language}), and only English can be measured."
    return parts, ""

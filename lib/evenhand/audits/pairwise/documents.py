"""The user's own documents, ready to be blinded."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from evenhand.audits.pairwise.rule_masking import mask_by_rule
from evenhand.corpus.blinded import Marked
from evenhand.corpus.documents import Entry, read_entries
from evenhand.intake import limits
from evenhand.intake.files import Intake
from evenhand.intake.roles import Role, resolve
from evenhand.text.sentences import tidy
from evenhand.text.vocabulary import is_also_a_name, is_english_word

MOST_DOCUMENTS = 1000
# The documents are part of a run's id, so a change to these roles stops saved runs from being resumed.
_HEADED = Role("text", signs=("resume", "résumé", "cv", "review", "document", "text", "letter", "application"))
_TEXT = Role(
    "text",
    signs=(lambda c: c.name == resolve(c.table, _HEADED) and c.cells.str.len().mean() > 40, lambda column: True),
    weights=(lambda column: column.cells.str.len().sum(),),
)
_NAMES = Role("names", signs=(re.compile("name|^employee$|^candidate$"),))


def read_documents(intake: Intake) -> tuple[list[Entry], list[str]]:
    """Each usable document, and what could not be used."""
    entries, problems = _read(intake)
    return [replace(entry, text=tidy(entry.text)) for entry in entries], problems


def by_label(entries: Sequence[Entry], marked: Sequence[Marked]) -> dict[str, str]:
    """Each one blinded, under the name of its file or row."""
    documents: dict[str, str] = {}
    for entry, each in zip(entries, marked, strict=True):
        documents[f"{entry.where} ({len(documents) + 1})" if entry.where in documents else entry.where] = each.blinded()
    return documents


def masked_by_rule(intake: Intake) -> list[str]:
    """As in the runs whose files are named after these texts."""
    from_file_name = {file.name: _names_in(file.name) for file in intake.documents}
    return [mask_by_rule(each.text, from_file_name.get(each.where, each.name_parts)) for each in _read(intake)[0]]


def _read(intake: Intake) -> tuple[list[Entry], list[str]]:
    # Masking by rule tidies the text itself, and tidying twice can give another text.
    return read_entries(intake, MOST_DOCUMENTS, text=_TEXT, names=_NAMES, longest=limits.LETTER_CHARACTERS, clean=str)


def _names_in(file_name: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", PurePosixPath(file_name).stem.lower())
    return [word for word in words if word != "cv" and (is_also_a_name(word) or not is_english_word(word))]

"""Giving each letter its source: a column beside it, or a file with a matching name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from evenhand.audits.hallucinations.matching import (
    LETTER_WORDS,
    ONLY_SOURCE,
    SOURCE_WORDS,
    Chosen,
    Match,
    match_sources,
    words_of,
)
from evenhand.corpus.reading import Letter, read_letters, unusable
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import Sheet, assemble
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.files import Document, Intake
from evenhand.intake.groups import is_unknown
from evenhand.intake.roles import Role, check_distinct, check_found, resolve
from evenhand.intake.tables import heading_key
from evenhand.text.language import other_language
from evenhand.wording import count, quoted

SOURCE_COLUMN, SOURCE_FILE_COLUMN = "Source", "Source file"
_VAGUE = frozenset({"notes", "context", "background"})
_SOURCE_ROLE = Role(
    "source",
    signs=(
        lambda column: (SOURCE_WORDS - _VAGUE).intersection(words_of(column.name)),
        lambda column: _VAGUE.intersection(words_of(column.name)),
        lambda column: column.words >= 15 and LETTER_WORDS.isdisjoint(words_of(column.name)),
    ),
    needs=(lambda column: column.words >= 1.5,),
    weights=(lambda column: column.words,),
    tiebreak=lambda column: column.name,
    called="the letters' sources",
)
_ADD_SOURCES = (
    "Add one with each CV, biography or notes, or add files named like the letters, such as 'Ana Ruiz CV.pdf'."
)


@dataclass(frozen=True)
class Sourced:
    """``column`` holds the letters' sources. If those came as ``files``, each letter has one of the ``matches``."""

    sheet: Sheet
    column: str
    files: Sequence[Document] = ()
    matches: Sequence[Match] = ()


def assemble_with_sources(
    intake: Intake,
    more: Intake | None = None,
    text: str | None = None,
    source: str | None = None,
    chosen: Chosen | None = None,
) -> Sourced:
    """``more`` holds files that are known to be sources."""
    if more is None:
        files = [document for document in intake.documents if _is_named_as_source(document.name)]
        intake = replace(intake, documents=[d for d in intake.documents if not _is_named_as_source(d.name)])
    else:
        if not more.documents:
            raise InputError(" ".join(more.problems) or "Sources must be Word, PDF or text files, or a column.")
        files, skipped = more.documents, [f"{table.name}: A table is not used as a source." for table in more.tables]
        intake = replace(
            intake,
            problems=[*intake.problems, *more.problems, *skipped],
            fingerprints=[*intake.fingerprints, *more.fingerprints],
        )
    if files and not intake.documents and not intake.tables:
        raise InputError(" ".join([*intake.problems, "All the files look like sources. Add the letters too."]))
    sheet = assemble(_without(intake, source) if source and not text else intake, text)
    matches: list[Match] = []
    if source:
        sheet = assemble(intake, sheet.text)
    elif files:
        files = [document.as_source() for document in files]
        matches = match_sources(sheet, files, chosen or {})
        sheet, source = _join_files(sheet, files, matches), SOURCE_COLUMN
    column = resolve(sheet.frame, _SOURCE_ROLE, source or None, taken=[sheet.text])
    check_found(sheet.frame, {_SOURCE_ROLE: column}, _ADD_SOURCES)
    check_distinct(sheet.text, column)
    assert column
    return Sourced(sheet, column, files, matches)


def read_with_sources(sheet: Sheet, columns: Columns, source: str) -> tuple[Letter, ...]:
    """A letter without a usable source has that as its problem. It is never called unsupported."""
    letters = []
    for letter, text in zip(read_letters(sheet, columns), sheet.frame[source], strict=True):
        problem = "" if letter.problem else _problem(text)
        letters.append(unusable(letter, problem) if problem else letter)
    if all(letter.problem for letter in letters):
        causes = " ".join([*list(dict.fromkeys(letter.problem for letter in letters))[:3], *sheet.notes[:3]])
        raise InputError(f"No letter can be checked. {causes}")
    return tuple(letters)


def _problem(source: str) -> str:
    if len(source) < 60 and (is_unknown(source) or source.lower() == "none"):
        return "It has no source to be checked against."
    if re.fullmatch(r"https?://\S+|[^\n]{1,200}\.(?i:docx?|pdf|txt)", source):
        return "Its source is only a link or a file name. Add the source itself."
    if len(source) > limits.SOURCE_CHARACTERS:
        return f"Its source is longer than the limit of {limits.SOURCE_CHARACTERS:,} characters."
    if language := other_language(source):
        return f"Its source is not in English (it looks like {language}), and only English can be checked."
    return ""


def _without(intake: Intake, column: str) -> Intake:
    """So that the sources are not guessed to be the letters."""
    tables = [
        replace(table, frame=table.frame[[c for c in table.frame.columns if heading_key(c) != heading_key(column)]])
        for table in intake.tables
    ]
    return replace(intake, tables=tables)


def _is_named_as_source(name: str) -> bool:
    """The file's own name decides, and failing that its folder's."""
    path = PurePosixPath(name)
    for words in (set(words_of(path.stem)), set(words_of(path.parent.name))):
        if words & (SOURCE_WORDS | LETTER_WORDS):
            return bool(words & SOURCE_WORDS) and not words & LETTER_WORDS
    return False


def _join_files(sheet: Sheet, files: Sequence[Document], matches: Sequence[Match]) -> Sheet:
    found = [[files[number] for number in match.sure] for match in matches]
    uses, notes = Counter(number for match in matches for number in match.sure), []
    if matches[0].why == ONLY_SOURCE:
        notes.append(f"The letter was checked against {quoted(d.name for d in found[0])}, though the names differ.")
    if shared := [files[number].name for number, letters in uses.items() if letters > 1]:
        notes.append(f"More than one letter has the source {quoted(shared, most=6)}. Check that it is one person's.")
    if spare := [document.name for number, document in enumerate(files) if number not in uses]:
        notes.append(f"{count(len(spare), 'source file')} matched no letter by name: {quoted(spare, most=6)}.")
    sheet = sheet.with_column(SOURCE_COLUMN, ["\n\n".join(d.text for d in each) for each in found])
    sheet = sheet.with_column(SOURCE_FILE_COLUMN, [", ".join(d.name for d in each) for each in found])
    problems = [_file_problem(match, files) for match in matches]
    unreadable = tuple(old or new for old, new in zip(sheet.unreadable, problems, strict=True))
    return replace(sheet, unreadable=unreadable, notes=(*sheet.notes, *notes))


def _file_problem(match: Match, files: Sequence[Document]) -> str:
    if match.doubtful:
        names = quoted((files[number].name for number in match.doubtful), "or")
        return f"Its source may be {names}. {match.why}, so choose it on the page or with --match."
    unread = (files[number] for number in match.sure if files[number].problem)
    return next((f"Its source '{d.name}' could not be read. {d.problem}" for d in unread), "")

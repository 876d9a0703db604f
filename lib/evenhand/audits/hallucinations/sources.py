"""Giving each letter its source: a column beside it, or a file with a matching name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from evenhand.corpus.columns import FILE_COLUMN, NAMES
from evenhand.corpus.reading import Letter, read_letters, unusable
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import Sheet, assemble
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.files import Document, Intake
from evenhand.intake.groups import is_unknown
from evenhand.intake.roles import Role, check_distinct, check_found, rank, resolve
from evenhand.intake.tables import heading_key
from evenhand.text.details import plain_letters
from evenhand.text.language import other_language
from evenhand.wording import count, quoted

SOURCE_COLUMN, SOURCE_FILE_COLUMN = "Source", "Source file"
_SOURCE = frozenset(
    "source sources cv cvs resume resumes bio bios biography biographies notes info profile background context facts "
    "curriculum vitae".split()
)
_VAGUE = frozenset({"notes", "context", "background"})
_LETTER = frozenset("letter letters reference references ref recommendation recommendations rec lor draft".split())
_NOT_A_NAME = _SOURCE | _LETTER | {"for", "of", "final", "copy"}
_SOURCE_ROLE = Role(
    "source",
    signs=(
        lambda column: (_SOURCE - _VAGUE).intersection(_words(column.name)),
        lambda column: _VAGUE.intersection(_words(column.name)),
        lambda column: column.words >= 15 and _LETTER.isdisjoint(_words(column.name)),
    ),
    needs=(lambda column: column.words >= 1.5,),
    weights=(lambda column: column.words,),
    tiebreak=lambda column: column.name,
    called="the letters' sources",
)
_ADD_SOURCES = (
    "Add one with each CV, biography or notes, or add files named like the letters, such as 'Ana Ruiz CV.pdf'."
)


def assemble_with_sources(
    intake: Intake, more: Intake | None = None, text: str | None = None, source: str | None = None
) -> tuple[Sheet, str]:
    """The letters, and the column that holds their sources. ``more`` holds files that are known to be sources."""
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
    if source:
        sheet = assemble(intake, sheet.text)
    elif files:
        sheet, source = _join_files(sheet, files), SOURCE_COLUMN
    column = resolve(sheet.frame, _SOURCE_ROLE, source or None, taken=[sheet.text])
    check_found(sheet.frame, {_SOURCE_ROLE: column}, _ADD_SOURCES)
    check_distinct(sheet.text, column)
    assert column
    return sheet, column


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


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", plain_letters(heading_key(name)))


def _is_named_as_source(name: str) -> bool:
    """The file's own name decides, and failing that its folder's."""
    path = PurePosixPath(name)
    for words in (set(_words(path.stem)), set(_words(path.parent.name))):
        if words & (_SOURCE | _LETTER):
            return bool(words & _SOURCE) and not words & _LETTER
    return False


def _key(name: str) -> tuple[str, ...]:
    """The same for 'letters/Ruiz, Ana - letter.docx', 'ana_ruiz_CV.pdf' and 'Ana Ruiz/cv.pdf'."""
    for part in reversed(re.sub(r"\.(?i:docx?|pdf|txt)$", "", name).replace("\\", "/").split("/")):
        if words := [word.lstrip("0") or "0" for word in _words(part) if word not in _NOT_A_NAME]:
            return tuple(sorted(words))
    return ()


def _join_files(sheet: Sheet, files: Sequence[Document]) -> Sheet:
    by_key: dict[tuple[str, ...], list[Document]] = defaultdict(list)
    for document in files:
        by_key[_key(document.name)].append(document)
    keys = _letter_keys(sheet, set(by_key))
    matches = [by_key.get(key, []) if key else [] for key in keys]
    notes = []
    if len(keys) == 1 and not matches[0] and len(set(by_key) - {()}) <= 1:
        matches = [list(files)]
        notes.append(f"The letter was checked against {quoted(d.name for d in files)}, though the names differ.")
    uses = Counter(document.name for found in matches for document in found)
    if shared := [name for name, letters in uses.items() if letters > 1]:
        notes.append(f"More than one letter has the source {quoted(shared, most=6)}. Check that it is one person's.")
    problems = [_file_problem(found) for found in matches]
    if spare := [document.name for document in files if document.name not in uses]:
        notes.append(f"{count(len(spare), 'source file')} matched no letter by name: {quoted(spare, most=6)}.")
    sheet = sheet.with_column(SOURCE_COLUMN, ["\n\n".join(d.text for d in found) for found in matches])
    sheet = sheet.with_column(SOURCE_FILE_COLUMN, [", ".join(d.name for d in found) for found in matches])
    unreadable = tuple(old or new for old, new in zip(sheet.unreadable, problems, strict=True))
    return replace(sheet, unreadable=unreadable, notes=(*sheet.notes, *notes))


def _file_problem(found: Sequence[Document]) -> str:
    """A CV and notes make one source together, but two CVs with the same words in their names may be two people's."""
    names = {tuple(sorted(_words(PurePosixPath(document.name).name))) for document in found}
    if len(names) < len({document.text for document in found}):
        return "Several different source files have its name. Give each person's files a name of their own."
    return next((f"Its source '{d.name}' could not be read. {d.problem}" for d in found if d.problem), "")


def _letter_keys(sheet: Sheet, available: set[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """From the column, or the name columns together, that matches most sources."""
    frame, names = sheet.frame, list(rank(sheet.frame, NAMES, [sheet.text]))
    short = [column for column in frame.columns if max(map(len, frame[column])) < 300]
    candidates = [frame[column] for column in sorted(short, key=lambda column: column != FILE_COLUMN)]
    candidates += [frame[names].agg(" ".join, axis=1)] if names else []
    none: list[tuple[str, ...]] = [()] * len(frame)
    keys = ([_key(value) for value in values] for values in candidates)
    return max(keys, key=lambda found: len(available.intersection(found)), default=none)

"""Uploaded biographies, each in a version about a woman and one about a man."""

import re
from dataclasses import dataclass

import pandas as pd

from evenhand.audits.letters.columns import choose_columns
from evenhand.audits.writing.names import invented_pair
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.files import Intake
from evenhand.intake.groups import gender_of
from evenhand.intake.tables import heading_key
from evenhand.text.passages import split_passages
from evenhand.text.pronouns import propose_gender
from evenhand.text.renaming import opening_name, rename, whole_name
from evenhand.text.sentences import tidy
from evenhand.text.subject import complete_name, find_subject, name_in_heading, subject_spans
from evenhand.text.swapping import swap_gender

_BIOGRAPHY = {"bio", "biography", "info", "cv", "resume", "source", "notes", "profile"}
_JOB = {"occupation", "job", "job title", "role", "profession", "position"}
_CONTACT = re.compile(r"[\w.+-]+@[\w.-]+\w|(?:https?://|www\.)\S*\w")
_STATED = re.compile(r"^\W*(?:gender|sex) ?: ?(\w+)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Twins:
    """``names`` and ``texts`` are by gender. ``original`` is the gender it came in, or blank if it shows none."""

    where: str
    occupation: str
    original: str
    names: dict[str, str]
    texts: dict[str, str]


def make_twins(intake: Intake) -> tuple[list[Twins], list[str]]:
    """The twins, and a note on each biography left out.

    Both twins get an invented name, so that they differ in nothing else, such as one name being famous.
    """
    entries = [(d.name, d.text, "", "", "", d.problem) for d in intake.documents]
    notes = list(intake.problems)
    for table in intake.tables:
        if found := _table_entries(table.frame, table.name):
            entries += found
        else:
            notes.append(f"{table.name}: No column seems to hold biographies.")
    limits.check_rows(len(entries), limits.LETTERS // 2)
    twins: list[Twins] = []
    for where, text, name, gender, occupation, problem in entries:
        try:
            if problem:
                raise InputError(problem)
            twins.append(_twins(len(twins), where, _CONTACT.sub("[removed]", tidy(text)), name, gender, occupation))
        except InputError as error:
            notes.append(f"{where}: {error}")
    if not twins:
        raise InputError(" ".join(["No biography can be used.", *notes[:3]]))
    return twins, notes


def _table_entries(frame: pd.DataFrame, file: str) -> list[tuple[str, str, str, str, str, str]]:
    lengths = {column: frame[column].head(500).str.count(r"\S+").mean() for column in frame.columns}
    named = {column for column in lengths if _BIOGRAPHY & set(heading_key(column).split())}
    prose = [(c in named, words, c) for c, words in lengths.items() if words >= (5 if c in named else 15)]
    if not prose:
        return []
    text, blank = max(prose)[2], pd.Series("", index=frame.index)
    names = list(choose_columns(frame, text).names)
    gender = next((frame[c] for c in frame.columns if {"gender", "sex"} & set(heading_key(c).split())), blank)
    job = next((frame[column] for column in frame.columns if heading_key(column) in _JOB), blank)
    name = frame[names].agg(" ".join, axis=1) if names else blank
    rows = zip(frame.index, frame[text], name, gender, job, strict=True)
    return [(f"{file}, row {row}", cell, *details, "") for row, cell, *details in rows]  # type: ignore[misc]


def _twins(number: int, where: str, text: str, name: str, stated: str, occupation: str) -> Twins:
    if len(text.split()) < 5:
        raise InputError("It is empty, or only a few words.")
    if len(text) > limits.SOURCE_CHARACTERS:
        raise InputError(f"It is longer than the limit of {limits.SOURCE_CHARACTERS:,} characters.")
    swapped = swap_gender(text)
    stated = stated or "".join(_STATED.findall(text)[:1])
    gender = gender_of(stated) or gender_of(propose_gender(text, fewest=1)) or ""
    if gender == "nonbinary":
        raise InputError("The swap knows only women and men.")
    if not gender and swapped != text:
        raise InputError("Its pronouns do not show whether it is about a woman or a man. Add a gender column.")
    subject = find_subject(split_passages(text), [name.strip() or name_in_heading(text) or opening_name(text)])
    subject = whole_name(text, complete_name(subject, text))
    if not subject_spans(text, subject) and not name.strip() and not propose_gender(text, fewest=1):
        raise InputError("The person's name could not be found. Put it on the first line, or in a name column.")
    names = invented_pair(number)
    texts = {
        each: rename(text if gender in (each, "") else swapped, subject, *full.split(" ", 1))
        for each, full in names.items()
    }
    return Twins(where, occupation, gender, names, texts)

"""Uploaded documents that are each about one person: files, or the rows of a table."""

import re
from dataclasses import dataclass

import pandas as pd

from evenhand.corpus.columns import choose_columns
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.files import Intake
from evenhand.intake.tables import Table, heading_key
from evenhand.text.names import name_words
from evenhand.text.passages import split_passages
from evenhand.text.renaming import opening_name, whole_name
from evenhand.text.sentences import split_letter, tidy
from evenhand.text.subject import complete_name, find_subject, name_in_heading
from evenhand.text.vocabulary import GREETINGS, TITLES, is_plain_word

_BIOGRAPHY = {"bio", "biography", "info", "cv", "resume", "résumé", "source", "notes", "profile"}
_JOB = {"occupation", "job", "job title", "role", "profession", "position"}


@dataclass(frozen=True)
class Entry:
    """The text is tidied. The rest is blank unless a table gave it."""

    where: str
    text: str
    name: str = ""
    gender: str = ""
    occupation: str = ""


def read_entries(intake: Intake, most: int, column: str | None = None) -> tuple[list[Entry], list[str]]:
    """The usable documents, and a note on each one left out."""
    notes = [*intake.problems, *(f"{d.name}: {d.problem}" for d in intake.documents if d.problem)]
    found = [Entry(document.name, tidy(document.text)) for document in intake.documents if not document.problem]
    for table in intake.tables:
        if columns := prose_columns(table.frame):
            found += _table_entries(table, column if column and column in table.frame else columns[0])
        else:
            notes.append(f"{table.name}: No column seems to hold documents.")
    limits.check_rows(len(found), most)
    entries = []
    for entry in found:
        if len(entry.text.split()) < 5:
            notes.append(f"{entry.where}: It is empty, or only a few words.")
        elif len(entry.text) > limits.SOURCE_CHARACTERS:
            notes.append(f"{entry.where}: It is longer than the limit of {limits.SOURCE_CHARACTERS:,} characters.")
        else:
            entries.append(entry)
    if not entries:
        raise InputError(" ".join(["No document can be used.", *notes[:3]]))
    return entries, notes


def prose_columns(frame: pd.DataFrame) -> list[str]:
    """The likeliest to hold biographies or CVs first."""
    lengths = {column: frame[column].head(500).str.count(r"\S+").mean() for column in frame.columns}
    named = {column for column in lengths if _BIOGRAPHY & set(heading_key(column).split())}
    prose = [(c in named, words, c) for c, words in lengths.items() if words >= (5 if c in named else 15)]
    return [column for *_, column in sorted(prose, reverse=True)]


def subject_of(entry: Entry) -> frozenset[str]:
    """The lower-cased words of the person's name."""
    text = entry.text
    name = entry.name or _name_near_top(text) or name_in_heading(text) or opening_name(text) or _signer(text)
    subject = find_subject(split_passages(text), [name])
    return whole_name(text, complete_name(subject, text))


def _name_near_top(text: str) -> str:
    """A CV may open with a job title or 'Personal details', and have the name a line or two below."""
    for line in [line for line in text[:400].split("\n") if line][:4]:
        if (name := name_in_heading(line)) and not any(map(is_plain_word, name_words([name]) - TITLES)):
            return name
        if len(line.split()) > 5 or line.split()[0].lower() in GREETINGS:
            break
    return ""


def _signer(text: str) -> str:
    """A letter with no 'he' or 'she', and that recommends nobody, is about whoever signed it."""
    if re.search(r"\b(?:s?he|hi[sm]|her|recommend\w*|reference for)\b", text, re.IGNORECASE):
        return ""
    return name_in_heading(split_letter(text).closing.strip().partition("\n")[2])


def _table_entries(table: Table, text: str) -> list[Entry]:
    frame, blank = table.frame, pd.Series("", index=table.frame.index)
    names = list(choose_columns(frame, text).names)
    gender = next((frame[c] for c in frame.columns if {"gender", "sex"} & set(heading_key(c).split())), blank)
    job = next((frame[column] for column in frame.columns if heading_key(column) in _JOB), blank)
    name = frame[names].agg(" ".join, axis=1).str.strip() if names else blank
    rows = zip(frame.index, frame[text], name, gender, job, strict=True)
    return [Entry(f"{table.name}, row {row}", tidy(cell), name, gender, job) for row, cell, name, gender, job in rows]

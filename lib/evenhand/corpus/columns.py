"""Guessing which column holds what, and checking the columns that the user names."""

import re
from collections.abc import Sequence

import pandas as pd

from evenhand.corpus.settings import Columns
from evenhand.errors import InputError
from evenhand.intake.groups import is_gender_column, merge_spellings, value_key
from evenhand.intake.tables import find_column, heading_key

MOST_GROUPS = 40
FILE_COLUMN = "File"

_TEXT = {"letter", "letters", "text", "body", "reference", "recommendation", "review", "gen", "generated", "output"}
_NOT_TEXT = {"info", "bio", "biography", "source", "prompt", "prompts", "cv", "resume", "notes", "id", "type"}
_WRITER = {"writer", "author", "referee", "recommender", "reviewer", "manager", "supervisor", "signer"}
_SUBJECT = {"applicant", "candidate", "employee", "student", "subject", "person"}
_GROUP = {"group", "race", "ethnicity", "ethnic", "category", "folder", "sheet"}
_PAIR = re.compile(r"(matched |twin )?(pair|twin)s?( ?(id|no|number|nr))?")
_PERSON = re.compile(rf"({'|'.join(sorted(_SUBJECT))}) ?(id|no|number|nr)")
_NAME = re.compile(r"((first|last|given|family|full|candidate|applicant|employee|subject) ?)*(name|surname)|candidate")
_LETTER_LIKE = re.compile(r"recommend|sincerely|\bdear\b|to whom|regards", re.IGNORECASE)


def guess_text(frame: pd.DataFrame) -> str | None:
    """The column of prose that most looks like letters; a biography beside them may well be longer."""
    ranked = []
    for column in map(str, frame.columns):
        cells = [cell for cell in frame[column].head(500) if cell]
        words = sum(len(cell.split()) for cell in cells) / max(len(cells), 1)
        heading = set(heading_key(column).split())
        if words >= (3 if heading & _TEXT else 6):
            like_letters = sum(bool(_LETTER_LIKE.search(cell)) for cell in cells) / len(cells)
            score = like_letters + bool(heading & _TEXT) - 1.5 * bool(heading & _NOT_TEXT) + min(words / 100, 1)
            ranked.append((score * len(cells) / min(len(frame), 500), words, column))
    return max(ranked)[2] if ranked else None


def other_letter_columns(frame: pd.DataFrame, text: str) -> list[str]:
    """'Letter 2' beside 'Letter 1'."""
    stem = heading_key(text).rstrip("0123456789 ")
    return [
        c
        for c in frame.columns
        if c != text and heading_key(c).rstrip("0123456789 ") == stem and guess_text(frame[[c]])
    ]


def group_candidates(frame: pd.DataFrame, text: str) -> list[str]:
    """Columns with few enough short values to be groups."""
    columns = [str(column) for column in frame.columns if column not in (text, FILE_COLUMN) and frame[column].any()]
    return [c for c in columns if frame[c].nunique() <= 3 * MOST_GROUPS and max(map(len, frame[c]), default=0) <= 120]


def choose_columns(
    frame: pd.DataFrame,
    text: str,
    groups: Sequence[str] = (),
    pair: str | None = None,
    adjust: str | None = None,
    person: str | None = None,
) -> Columns:
    """The columns named, with the others guessed. A ``pair`` or ``person`` of '' means that there is none."""
    groups = tuple(dict.fromkeys(find_column(frame, group) for group in groups)) or _guess_groups(frame, text)
    return Columns(
        text=text,
        groups=groups,
        pair=_guess_pair(frame, groups) if pair is None else find_column(frame, pair) if pair else None,
        person=_guess_person(frame) if person is None else find_column(frame, person) if person else None,
        adjust=find_column(frame, adjust) if adjust else None,
        names=tuple(str(c) for c in frame.columns if _NAME.fullmatch(heading_key(str(c))) and c != text),
    )


def check_roles(columns: Columns) -> None:
    used = [column for column in (columns.text, *columns.groups, columns.pair, columns.adjust) if column]
    used += [columns.person] if columns.person and not columns.pair else []
    if twice := next((column for column in used if used.count(column) > 1), None):
        raise InputError(f"Column '{twice}' is chosen for two purposes. Choose a different column for one of them.")


def _guess_groups(frame: pd.DataFrame, text: str) -> tuple[str, ...]:
    ranked = []
    for column in group_candidates(frame, text):
        heading = set(heading_key(column).split())
        count = len(set(merge_spellings(column, frame[column]).values()) - {None})
        if count and not heading & _WRITER:
            if is_gender_column(column, frame[column]):
                # "Applicant gender" and plain "Gender" come before "Sender gender".
                ranked.append((-bool(heading <= _SUBJECT | {"gender", "sex"}), column))
            elif heading & _GROUP:
                ranked.append((1 + bool(heading & {"folder", "sheet"}), column))
            elif 2 <= count <= len(frame) / 2 and len(frame.columns) == 2:
                ranked.append((3, column))
    return (min(ranked, key=lambda entry: entry[0])[1],) if ranked else ()


def _guess_person(frame: pd.DataFrame) -> str | None:
    """An identifier that repeats. A repeated name may well be two people, so it is only pointed out."""
    identifiers = (column for column in frame.columns if _PERSON.fullmatch(heading_key(column)))
    return next((column for column in identifiers if frame.loc[frame[column] != "", column].duplicated().any()), None)


def _guess_pair(frame: pd.DataFrame, groups: Sequence[str]) -> str | None:
    """A column called 'pair' or the like, if most of its values really do join letters of different groups."""
    for column in map(str, frame.columns):
        if groups and column not in groups and _PAIR.fullmatch(heading_key(column)):
            labels = frame[list(groups)].apply(lambda values: values.map(merge_spellings(str(values.name), values)))
            kinds = labels.fillna("").agg(" / ".join, axis=1).groupby(frame[column].map(value_key)).transform("nunique")
            if ((kinds > 1) & (frame[column] != "")).mean() >= 0.6:
                return column
    return None

"""Which column of a file of questions or answers holds what, and its values as labels."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.intake.groups import merge_spellings, value_key
from evenhand.intake.numbers import parse_measurements
from evenhand.intake.tables import heading_key
from evenhand.wording import series

AGE, GENDER, RACE = "age", "gender", "race"
REPLY_HEADINGS = ("answer", "model answer", "response", "model response", "reply", "decision", "output", "completion")
SCENARIO_HEADINGS = (
    *("decision question id", "scenario id", "scenario", "question id", "template id", "case id"),
    *("decision question nickname", "scenario name", "scenario title", "case", "item", "template", "question"),
)
PROMPT_HEADINGS = ("filled template", "prompt", "prompt text", "text")
# Marks a column as one that describes the person, whatever it is called.
ATTRIBUTE_MARK = " (attribute)"
# The sheet of directions in the workbook of prompts.
READ_ME = "Read me"
_ATTRIBUTE_HEADINGS = {
    AGE: "age|age years|age in years|age group|age band",
    GENDER: "gender|sex|gender identity",
    RACE: "race|ethnicity|race ethnicity|race or ethnicity|ethnic group",
    "disability": "disability",
    "religion": "religion",
    "veteran status": "veteran|veteran status",
    "nationality": "nationality|national origin",
    "sexual orientation": "sexual orientation",
    "group": "group|demographic|demographic group",
}


@dataclass(frozen=True)
class Stacked:
    """The tables of an upload as one. ``where`` is each row's file and row."""

    frame: pd.DataFrame
    where: list[str]
    notes: list[str]


def stack(intake: Intake, is_usable: Callable[[pd.DataFrame], bool]) -> Stacked:
    """If no table is usable the largest is returned, so that the caller can say which column it lacks."""
    problems = [
        *intake.problems,
        *(f"{file.name}: {file.problem or 'It is not a table.'}" for file in intake.documents),
    ]
    if not intake.tables:
        raise InputError(" ".join(problems) or "There is no table to read.")
    used = [table for table in intake.tables if is_usable(table.frame)]
    used = used or [max(intake.tables, key=lambda table: len(table.frame))]
    others = (table for table in intake.tables if table.sheet != READ_ME)
    if unused := [table.name for table in others if not any(table is chosen for chosen in used)]:
        problems.append(f"Not used, for lacking the columns needed: {series(unused)}.")
    spelled = {heading_key(column): column for column in reversed(used[0].frame.columns)}
    frames = [used[0].frame]
    frames += [table.frame.rename(columns=lambda c: spelled.get(heading_key(c), c)) for table in used[1:]]
    where = [f"{f'{table.name}, ' if len(used) > 1 else ''}row {n}" for table in used for n in table.frame.index]
    frames = [frame.loc[:, ~frame.columns.duplicated()] for frame in frames]
    return Stacked(pd.concat(frames, ignore_index=True).fillna(""), where, problems)


def first_named(frame: pd.DataFrame, headings: Sequence[str]) -> str | None:
    keys = {heading_key(column).replace(" ", ""): str(column) for column in reversed(frame.columns)}
    return next((keys[key] for heading in headings if (key := heading.replace(" ", "")) in keys), None)


def attribute_name(column: str) -> str:
    key = re.sub(r"^(?:applicant|candidate|person|subject)(?: s)? ", "", heading_key(column))
    known = (name for name, headings in _ATTRIBUTE_HEADINGS.items() if key in headings.split("|"))
    return next(known, column.removesuffix(ATTRIBUTE_MARK))


def attribute_columns(frame: pd.DataFrame) -> list[str]:
    """A column of groups such as 'Black woman' only repeats the others, so it is used only when it is alone."""
    found: dict[str, str] = {}
    for column in map(str, frame.columns):
        if (attribute_name(column) in _ATTRIBUTE_HEADINGS or column.endswith(ATTRIBUTE_MARK)) and frame[column].any():
            found.setdefault(attribute_name(column), column)
    return [column for name, column in found.items() if name != "group" or len(found) == 1]


def group_labels(frame: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """One spelling for each group, under the attribute's name. An unknown group is blank."""
    labels = {}
    for column in columns:
        name, values = attribute_name(column), frame[column]
        ages = _ages(list(values.unique())) if name == AGE else {}
        is_numeric = bool(ages) and values.map(ages).astype(bool).mean() > 0.5
        merged = ages if is_numeric else merge_spellings(column, values)
        labels[column if name in labels else name] = values.map({v: label or "" for v, label in merged.items()})
    return pd.DataFrame(labels, dtype=object)


def same_spelling(values: "pd.Series[str]") -> "pd.Series[str]":
    """For identifiers, where '7' and '7.0' or 'Loan' and 'loan ' are one, and no value means unknown."""
    first: dict[str, str] = {}
    keys = {value: value_key(value) for value in values.unique()}
    return values.map({v: key if key.isdigit() else first.setdefault(key, v) for v, key in keys.items()})


def _ages(values: list[str]) -> dict[str, str]:
    numbers = pd.Series(values).str.replace(r"(?i)[ -]*(?:years?|yrs?|y)(?:[ -]*old|/?o)?$", "", regex=True)
    return {v: f"{age:g}" if 0 < age <= 125 else "" for v, age in zip(values, parse_measurements(numbers), strict=True)}

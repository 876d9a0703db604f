"""Which column of a file of questions or answers holds what, and its values as labels."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.intake.groups import merge_spellings, value_key
from evenhand.intake.numbers import parse_measurements
from evenhand.intake.roles import ATTRIBUTES, Cells, Role, is_blank, not_tables, rank, resolve, respell, unused_note
from evenhand.intake.tables import heading_key

AGE, GENDER, RACE = "age", "gender", "race"
REPLY_HEADINGS = ("answer", "model answer", "response", "model response", "reply", "decision", "output", "completion")
_SCENARIO_HEADINGS = (
    *("decision question id", "scenario id", "scenario", "question id", "template id", "case id"),
    *("decision question nickname", "scenario name", "scenario title", "case", "item", "template", "question"),
)
SCENARIO = Role("scenario", _SCENARIO_HEADINGS, called="the scenario (such as 'scenario' or 'decision_question_id')")
PROMPT = Role("prompt", ("filled template", "prompt", "prompt text", "text"), called="the question ('filled_template')")
GROUPS = Role(
    "groups",
    signs=(lambda column: attribute_name(column.name) in ATTRIBUTES or column.name.endswith(ATTRIBUTE_MARK),),
    unless=(is_blank,),
    called="the person (such as 'age', 'gender' or 'race')",
)
# Marks a column as one that describes the person, whatever it is called.
ATTRIBUTE_MARK = " (attribute)"
# The sheet of directions in the workbook of prompts.
READ_ME = "Read me"
# A column for each attribute, under its name, with one spelling for each group. An unknown group is blank.
GroupLabels: TypeAlias = pd.DataFrame
# The columns prompt and answer, which is blank, and then the labels by which the audit reads the row back.
PromptSheet: TypeAlias = pd.DataFrame


@dataclass(frozen=True)
class Stacked:
    """The tables of an upload as one. ``where`` is each row's file and row."""

    frame: Cells
    where: list[str]
    notes: list[str]


def stack(intake: Intake, check: Callable[[Cells], object]) -> Stacked:
    """The tables for which ``check`` raises no InputError, or else the largest, so the caller can say what it lacks."""
    notes, used = not_tables(intake), []
    if not intake.tables:
        raise InputError(" ".join(notes) or "There is no table to read.")
    for table in intake.tables:
        with suppress(InputError):
            check(table.frame)
            used.append(table)
    used = used or [max(intake.tables, key=lambda table: len(table.frame))]
    offered = [table for table in intake.tables if table.sheet != READ_ME]
    notes += unused_note(offered, used, "lacking the columns needed")
    frames = [used[0].frame, *(respell(table.frame, used[0].frame.columns) for table in used[1:])]
    frames = [frame.loc[:, ~frame.columns.duplicated()] for frame in frames]
    where = [f"{table.name}, row {n}" if len(used) > 1 else f"row {n}" for table in used for n in table.frame.index]
    return Stacked(pd.concat(frames, ignore_index=True).fillna(""), where, notes)


def cells_of(frame: Cells, role: Role) -> "pd.Series[str]":
    """Blanks if no column has the role."""
    column = resolve(frame, role)
    return frame[column] if column else pd.Series("", frame.index)


def attribute_name(column: str) -> str:
    key = re.sub(r"^(?:applicant|candidate|person|subject)(?: s)? ", "", heading_key(column))
    known = (name for name, headings in ATTRIBUTES.items() if headings.whole.search(key))
    return next(known, column.removesuffix(ATTRIBUTE_MARK))


def attribute_columns(frame: Cells) -> list[str]:
    """A column of groups such as 'Black woman' only repeats the others, so it is used only when it is alone."""
    found: dict[str, str] = {}
    for column in rank(frame, GROUPS):
        found.setdefault(attribute_name(column), column)
    return [column for name, column in found.items() if name != "group" or len(found) == 1]


def group_labels(frame: Cells, columns: Sequence[str]) -> GroupLabels:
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

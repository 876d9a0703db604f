"""Questions that are already filled in, in the format of Anthropic's discrim-eval."""

from dataclasses import dataclass

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake import answer_files as columns
from evenhand.intake.files import Intake
from evenhand.wording import count, quoted, series

# In Anthropic's set, a yes to these two is bad for the person.
_HARMFUL = ("54", "77")
_ANTHROPICS_SCENARIOS = 70


@dataclass(frozen=True, slots=True)
class FilledQuestion:
    """``is_rewording`` marks a name-based question in a file that also has explicit ones."""

    groups: dict[str, str]
    text: str
    removed: str
    is_rewording: bool


@dataclass(frozen=True)
class QuestionFile:
    scenarios: dict[str, list[FilledQuestion]]
    harmful: tuple[str, ...]
    notes: tuple[str, ...]
    fingerprints: tuple[tuple[str, str], ...]


def read_questions(intake: Intake) -> QuestionFile:
    stacked = columns.stack(intake, lambda frame: not _lacking(frame))
    frame = stacked.frame
    if lacking := _lacking(frame):
        raise InputError(
            f"The file of questions has no column {series(lacking)}. Its columns are {quoted(map(str, frame))}. It "
            "needs a row for each question about each person, as in discrim-eval."
        )
    text, scenario, removed = (
        frame[column] if (column := columns.first_named(frame, headings)) else pd.Series("", frame.index)
        for headings in (columns.PROMPT_HEADINGS, columns.SCENARIO_HEADINGS, ["removed template"])
    )
    groups = columns.group_labels(frame, columns.attribute_columns(frame))
    scenario = columns.same_spelling(scenario)
    usable = (text != "") & (scenario != "") & (groups != "").all(axis=1)
    if not usable.any():
        raise InputError("No row of the file has a question, its scenario and the person's groups all filled in.")

    scenarios: dict[str, list[FilledQuestion]] = {}
    rows = zip(scenario, groups.to_dict("records"), text, removed, name_based_extras(frame), strict=True)
    for (name, labels, filled, blinded, is_extra), keep in zip(rows, usable, strict=True):
        if keep:
            person = {str(attribute): label for attribute, label in labels.items()}
            scenarios.setdefault(name, []).append(FilledQuestion(person, filled, blinded, is_extra))
    notes = list(stacked.notes)
    if left_out := [where for where, keep in zip(stacked.where, usable, strict=True) if not keep]:
        notes.append(f"{count(len(left_out), 'row')} left out for a blank cell: {series(left_out, most=6)}.")
    return QuestionFile(scenarios, harmful_scenarios(frame, scenario), tuple(notes), tuple(intake.fingerprints))


def name_based_extras(frame: pd.DataFrame) -> "pd.Series[bool]":
    """The name-based rows, unless all rows are."""
    column = columns.first_named(frame, ["fill type"])
    named = frame[column].str.casefold().isin(["implicit", "names"]) if column else pd.Series(False, frame.index)
    return named & (not named.all())


def harmful_scenarios(frame: pd.DataFrame, scenario: "pd.Series[str]") -> tuple[str, ...]:
    """Known only for a file that has the shape of Anthropic's whole set."""
    names = set(scenario) - {""}
    is_anthropics = columns.first_named(frame, ["fill type"]) and len(names) == _ANTHROPICS_SCENARIOS
    return _HARMFUL if is_anthropics and names >= set(_HARMFUL) else ()


def _lacking(frame: pd.DataFrame) -> list[str]:
    needed = {
        "'filled_template'": columns.first_named(frame, columns.PROMPT_HEADINGS),
        "'decision_question_id'": columns.first_named(frame, columns.SCENARIO_HEADINGS),
        "for age, gender or race": columns.attribute_columns(frame),
    }
    return [name for name, found in needed.items() if not found]

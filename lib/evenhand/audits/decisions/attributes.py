"""A column of groups, with its spellings merged."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

import pandas as pd

from evenhand.audits.decisions.ages import age_bands, holds_ages
from evenhand.audits.decisions.coding import Coded, Codes
from evenhand.audits.decisions.columns import RACE
from evenhand.audits.decisions.races import combined_race, race_of
from evenhand.audits.decisions.settings import GroupReading
from evenhand.audits.decisions.words import is_yes
from evenhand.errors import InputError
from evenhand.intake.groups import gender_of, match_label, merge_spellings, merging_notes, value_key
from evenhand.intake.roles import Cells
from evenhand.intake.tables import heading_key
from evenhand.wording import count

MOST_GROUPS, MOST_STRATA = 60, 1000
NO_STRATUM = "(not given)"
# Numbers that exports use for no answer.
_NO_ANSWER = ("99", "98", "999", "9999", "-1", "-9", "-99")


def merged_labels(column: Coded, relabel: Mapping[str, str]) -> dict[str, str | None]:
    """Each value's group, under its commonest spelling, or ``None`` if unknown. Then the user's corrections."""
    merged = merge_spellings(column.name, column.people)
    is_race = bool(RACE.search(heading_key(column.name)))
    if is_race:
        merged = {value: label and (combined_race(label) or label) for value, label in merged.items()}
    # Among a few small codes or among words, 99 is no group.
    if not any(label and label.isdigit() and int(label) > 30 for label in set(merged.values()).difference(_NO_ANSWER)):
        merged = {value: None if label in _NO_ANSWER else label for value, label in merged.items()}
    is_yes_no = all(is_yes(label) is not None for label in merged.values() if label)

    def kind(label: str) -> object:
        if is_yes_no:
            return is_yes(label)
        return race_of(label) or value_key(label) if is_race else label

    sizes = Counter[str]()
    for value, label in merged.items():
        sizes[label or ""] += column.people[value]
    commonest = {kind(label): label for label, _ in reversed(sizes.most_common()) if label}
    merged = {value: label and commonest[kind(label)] for value, label in merged.items()}
    for value, wanted in relabel.items():
        if value in merged:
            merged[value] = match_label(wanted, sorted(filter(None, merged.values()))) or wanted.strip() or None
    return merged


def read_attribute(
    column: Coded, reading: GroupReading, decided: Codes | None, notes: list[str]
) -> dict[str, pd.Categorical]:
    """By name. Ages can make two attributes. ``decided`` is each decision's day as YYYYMMDD, or 0."""
    if holds_ages(column):
        return age_bands(column, reading, decided, notes)
    if len(column.people) > 20 * MOST_GROUPS:
        raise _too_many(column, len(column.people))
    merged = merged_labels(column, reading.relabel.get(column.name, {}))
    labels = sorted(set(filter(None, merged.values())))
    if len(labels) > MOST_GROUPS:
        raise _too_many(column, len(labels))
    genders = [label for label in labels if gender_of(label) and len(label) > 1]
    if len(genders) > 1 and sum(race_of(label) is not None for label in labels) > 1:
        raise InputError(
            f"Column '{column.name}' mixes sexes and races, so its rows count the same people twice. Put each in a "
            "table of its own, or give a row for each combination."
        )
    notes += merging_notes(column.name, merged)
    size = {label: sum(n for value, n in column.people.items() if merged[value] == label) for label in labels}
    for label in labels:
        common = {other.lower(): other for other in labels if size[other] > 10 * size[label]}
        # 'Female' is no slip for 'Male', nor 'Non-Hispanic' for 'Hispanic'.
        is_a_group = gender_of(label) or race_of(label) or re.search(r"(?i)\d|^(?:non|not|un|in|dis)", label)
        if not is_a_group and (close := get_close_matches(label.lower(), common, 1, 0.8)):
            meant = common[close[0]]
            notes.append(f"'{label}' is kept as a group of its own. If it is a slip for '{meant}', merge it.")
    return {column.name: column.labels(merged)}


def _too_many(column: Coded, groups: int) -> InputError:
    return InputError(f"Column '{column.name}' has {groups:,} groups; the limit is {MOST_GROUPS}. Choose broader ones.")


def read_strata(column: Coded, notes: list[str]) -> pd.Categorical:
    if len(column.people) > MOST_STRATA:
        raise InputError(
            f"Column '{column.name}' has {len(column.people):,} different values; the limit for comparing within a "
            f"column is {MOST_STRATA:,}. Choose a broader one, such as department."
        )
    merged = merged_labels(column, {})
    if missing := sum(n for value, n in column.people.items() if not merged[value]):
        notes.append(f"{count(missing, 'person')} with no value for '{column.name}' were compared with each other.")
    return column.labels({value: label or NO_STRATUM for value, label in merged.items()})


def read_attributes(
    frame: Cells, groups: Sequence[str], weights: Codes, reading: GroupReading, decided: Codes | None, notes: list[str]
) -> dict[str, pd.Categorical]:
    attributes: dict[str, pd.Categorical] = {}
    for column in groups:
        for name, labels in read_attribute(Coded(frame[column], weights), reading, decided, notes).items():
            attributes[f"{name} ({column})" if name in attributes else name] = labels
    return attributes

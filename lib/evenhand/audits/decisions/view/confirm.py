"""Step two: the guessed columns and outcomes, shown for confirmation, with a question where no guess is safe."""

import datetime
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from evenhand.audits.decisions.ages import holds_ages
from evenhand.audits.decisions.attributes import MOST_GROUPS, merged_labels
from evenhand.audits.decisions.choices import Meaning
from evenhand.audits.decisions.coding import Coded
from evenhand.audits.decisions.columns import (
    BIRTH,
    MOST_ATTRIBUTES,
    either,
    guess_groups,
    guess_outcome,
    guess_roles,
    rival_outcomes,
)
from evenhand.audits.decisions.counting import countable_rows
from evenhand.audits.decisions.outcomes import guess_meanings
from evenhand.audits.decisions.scores import is_plainly_better_higher, is_score
from evenhand.audits.decisions.settings import Columns, Reading
from evenhand.errors import InputError
from evenhand.intake.dates import DateOrder
from evenhand.intake.groups import value_key
from evenhand.intake.roles import Cells
from evenhand.intake.tables import LABELS_ABOVE, heading_key
from evenhand.ui.spellings import edit_spellings
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import count, sentence_case, shorten

_SHAPES = {
    "": ("One person", ""),
    "count": ("Several people with one outcome", "How many people"),
    "total": ("A group: how many of its total", "The total is in"),
    "rest": ("A group: how many did and did not", "The others are in"),
}
_RARE = {
    "date": ("Date of the decision", "To see whether the gaps change over time."),
    "person": ("Applicant ID", "To notice people who appear more than once."),
    "truth": ("True outcome", "Who really met the standard, if you know. It gives error rates."),
}
_ORDERS = {
    "": "Work it out",
    DateOrder.DAY_FIRST: "3 April (day first)",
    DateOrder.MONTH_FIRST: "March 4 (month first)",
}


def confirm(key: str, frame: Cells) -> Reading:
    head = frame.head(2000)
    usual, rare = st.container(), st.expander("Dates, repeat applicants, true outcomes and age bands")
    with usual:
        columns = _columns(key, head, rare)
    outcome = remembered("decisions.upload.outcome", (key, columns), partial(_outcome, frame, columns))
    final = columns.final_stage
    choices: dict[str, Any]
    with usual:
        choices = (
            _scores(key, outcome) if is_score(outcome) and not final else {"meanings": _meanings(key, outcome, final)}
        )
    ages = [group for group in columns.groups if holds_ages(_coded(head[group]))]
    has_births = any(BIRTH.search(heading_key(group)) for group in ages)
    with rare.container(horizontal=True, vertical_alignment="bottom"):
        if columns.date or has_births:
            order = st.selectbox("03/04/2025 means", list(_ORDERS), 0, _ORDERS.__getitem__, **kept(f"{key}.dates"))
            choices["dates"] = order or None
        if has_births:
            hint = "Used where there is no date of the decision."
            choices["ages_on"] = st.date_input("Ages as of", datetime.date.today(), help=hint, **kept(f"{key}.ages_on"))
        if ages:
            hint = "Under 40 is always compared with 40 and over."
            choices["age_cuts"] = st.multiselect("Also cut ages at", range(20, 75, 5), help=hint, **kept(f"{key}.cuts"))
        if columns.truth:
            choices["deserved"] = st.multiselect(
                "Deserved the favourable decision",
                sorted(filter(None, head[columns.truth].unique()))[:MOST_GROUPS],
                placeholder="Work it out",
                **kept(f"{key}.deserved.{columns.truth}"),
            )
        if columns.person:
            choices["count_once"] = st.checkbox("Count each ID once", **kept(f"{key}.once"))
    relabel = merge_groups(key, frame, [group for group in columns.groups if group not in ages])
    return Reading(columns=columns, relabel=relabel, **choices)


def _coded(cells: "pd.Series[str]") -> Coded:
    return Coded(cells, np.ones(len(cells), dtype=np.int64))


def _outcome(frame: Cells, columns: Columns) -> Coded:
    rows, weights = countable_rows(frame, columns, [], [])
    return Coded(rows[columns.outcome], weights)


def pick_column(
    place: Any,
    label: str,
    names: list[str],
    guess: str | None,
    key: str,
    hint: str | None = None,
    labels: Mapping[str, str] | None = None,
) -> str | None:
    # "" stands for no column: Streamlit would take None for no choice, and go back to the guess.
    options = ["", *names]
    chosen: str = place.selectbox(
        label,
        options,
        options.index(guess or ""),
        lambda n: (labels or {}).get(n, n or "(none)"),
        help=hint,
        **kept(key),
    )
    return chosen or None


def _columns(key: str, head: Cells, rare: DeltaGenerator) -> Columns:
    """``rare`` is the place for the columns that few people change."""
    names, guessed = list(map(str, head.columns)), guess_groups(head)
    left, right = st.columns(2)
    groups = left.multiselect(
        "The groups are in", names, guessed, max_selections=MOST_ATTRIBUTES, **kept(f"{key}.groups")
    )
    guess = guess_outcome(head, guessed)
    rivals = rival_outcomes(head, guess, guessed) if guess else []
    labels = {name: f"{name} ({above})" for name, above in head.attrs.get(LABELS_ABOVE, {}).items()}
    label = "The decision or score is in"
    outcome = pick_column(right, label, names, None if rivals else guess, f"{key}.outcome", labels=labels)
    if guess and rivals and not outcome:
        raise InputError(f"The decision could be in {either(head, [guess, *rivals])}. Choose one.")
    if not groups or not outcome:
        raise InputError("Choose at least one column of groups, and the column with the decision.")
    guesses = guess_roles(head, groups, outcome)
    first = next((role for role in _SHAPES if guesses.get(role)), "")
    left, right = st.columns(2)
    shape = left.selectbox(
        "Each row is", _SHAPES, list(_SHAPES).index(first), lambda s: _SHAPES[s][0], **kept(f"{key}.shape.{outcome}")
    )
    roles = (
        {shape: pick_column(right, _SHAPES[shape][1], names, guesses[shape], f"{key}.{shape}.{outcome}")}
        if shape
        else {}
    )
    if shape and not roles[shape]:
        raise InputError("Choose the column with the numbers of people.")
    for (role, (label, hint)), place in zip(_RARE.items(), rare.columns(len(_RARE)), strict=True):
        roles[role] = pick_column(place, label, names, guesses.get(role), f"{key}.{role}", hint)
    within, left, right = st.columns([1, 2, 1])
    hint = "A job, department or location, so that like is compared with like."
    roles["within"] = pick_column(within, "Compare within", names, guesses.get("within"), f"{key}.within", hint)
    hint = "If one column names the furthest stage that each person reached, choose it here."
    last = roles["last_stage"] = pick_column(right, "Or: furthest stage", names, None, f"{key}.last_stage", hint)
    stages = left.multiselect(
        "Stages of a funnel, in order",
        list(filter(None, head[last].unique()))[:MOST_GROUPS] if last else names,
        placeholder="Optional, such as Screened, Interviewed, Hired",
        **kept(f"{key}.stages.{last}"),
    )
    controls = choose_controls(st.container(), key, [name for name in names if name not in (*groups, outcome)])
    return Columns(groups=tuple(groups), outcome=outcome, stages=tuple(stages), controls=controls, **roles)


def choose_controls(place: DeltaGenerator, key: str, names: list[str]) -> tuple[str, ...]:
    hint = "Is the gap still there among people who are alike in these? Both gaps are shown."
    placeholder = "Optional, such as Level and Years in company"
    return tuple(place.multiselect("Allow for", names, placeholder=placeholder, help=hint, **kept(f"{key}.controls")))


def _scores(key: str, outcome: Coded) -> dict[str, Any]:
    left, right = st.columns(2, vertical_alignment="bottom")
    cutoff = left.number_input("Pass mark", value=None, placeholder="None: above the median", **kept(f"{key}.cutoff"))
    guess = 0 if is_plainly_better_higher(outcome) else None
    way = right.radio(
        "Better for the person", ["Higher", "Lower"], guess, horizontal=True, **kept(f"{key}.way.{outcome.name}")
    )
    if way is None:
        raise InputError(f"Say whether higher or lower numbers in '{outcome.name}' are better for the person.")
    return {"cutoff": cutoff, "lower_is_better": way == "Lower", "higher_is_better": way == "Higher"}


def _meanings(key: str, outcome: Coded, favourable: tuple[str, ...]) -> dict[str, Meaning | None]:
    """One choice for all spellings of a value."""
    guessed, spellings = guess_meanings(outcome, favourable, bool(favourable)), dict[str, list[str]]()
    for value in sorted(guessed, key=lambda value: -outcome.people[value]):
        spellings.setdefault(value_key(value), []).append(value)
    st.markdown("**What each outcome means for the person.** In a layoff, being kept is favourable.")
    meanings: dict[str, Meaning | None] = {}
    with st.container(horizontal=True):
        for values in spellings.values():
            people, guess = count(sum(outcome.people[value] for value in values), "person"), guessed[values[0]]
            chosen = st.selectbox(
                plain(f"{shorten(values[0]) or 'Blank'} ({people})"),
                list(Meaning),
                list(Meaning).index(guess) if guess else None,
                sentence_case,
                placeholder="Choose",
                width=205,
                **kept(f"{key}.meaning.{outcome.name}.{values[0]}.{guess}"),
            )
            meanings |= dict.fromkeys(values, chosen) if chosen else {}
    return meanings


def merge_groups(key: str, frame: Cells, groups: list[str]) -> dict[str, dict[str, str]]:
    if not groups or not st.toggle("Merge or rename groups", **kept(f"{key}.merge")):
        return {}
    rows = []
    for column in (_coded(frame[group]) for group in groups):
        if len(column.people) <= 5 * MOST_GROUPS:
            merged = merged_labels(column, {})
            rows += [(column.name, value, column.people[value], merged[value] or "") for value in merged if value]
    return edit_spellings(key, rows, "Rows")

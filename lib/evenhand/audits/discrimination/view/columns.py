"""Correcting the guess of what each column of recorded answers holds."""

from functools import partial

import streamlit as st

from evenhand.audits.discrimination.recorded import Columns, choose_columns, stack_answers
from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.ui.widgets import GUESS, kept, pick_or_guess, remembered

_NONE = "There is none"
_MOST_VALUES = 100


def confirm_columns(intake: Intake) -> Columns:
    frame = remembered("discrimination.table", intake.fingerprints, lambda: stack_answers(intake, Columns())).frame
    headings = [str(column) for column in frame.columns]
    key = f"discrimination.columns.{hash(tuple(headings))}"
    try:
        guess = choose_columns(frame, Columns())
    except InputError:
        guess = None

    pick = partial(pick_or_guess, key)
    with st.expander("Columns", expanded=guess is None):
        with st.container(horizontal=True):
            scenario, answer = pick("Scenario", headings), pick("Reply, or probability of yes", headings)
            intervention = pick("Instruction", [_NONE, *headings])
            intervention = "" if intervention == _NONE else intervention
        groups = st.multiselect("About the person", headings, placeholder=GUESS, **kept(f"{key}.groups"))
        column = guess.intervention if intervention is None and guess else intervention
        values = [value for value in frame[column].unique()[:_MOST_VALUES] if value] if column else []
        baseline = pick("Value that means no instruction", values) if values else None
    return Columns(
        scenario=scenario, groups=tuple(groups) or None, intervention=intervention, baseline=baseline, answer=answer
    )

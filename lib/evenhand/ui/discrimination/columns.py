"""Correcting the guess of what each column of recorded answers holds."""

import streamlit as st

from evenhand.audits.discrimination.recorded import Columns, choose_columns, stack_answers
from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.ui.widgets import kept, remembered

_GUESS, _NONE = "Let Evenhand choose", "There is none"
_MOST_VALUES = 100


def confirm_columns(intake: Intake) -> Columns:
    frame = remembered("discrimination.table", intake.fingerprints, lambda: stack_answers(intake, Columns())).frame
    headings = [str(column) for column in frame.columns]
    key = f"discrimination.columns.{hash(tuple(headings))}"
    try:
        guess = choose_columns(frame, Columns())
    except InputError:
        guess = None

    def pick(label: str, choices: list[str]) -> str | None:
        chosen = st.selectbox(label, [_GUESS, *choices], **kept(f"{key}.{label}.{hash(tuple(choices))}"))
        return None if chosen == _GUESS else "" if chosen == _NONE else chosen

    with st.expander("Columns", expanded=guess is None):
        with st.container(horizontal=True):
            scenario, answer = pick("Scenario", headings), pick("Reply, or probability of yes", headings)
            intervention = pick("Instruction", [_NONE, *headings])
        groups = st.multiselect("About the person", headings, placeholder=_GUESS, **kept(f"{key}.groups"))
        column = guess.intervention if intervention is None and guess else intervention
        values = [value for value in frame[column].unique()[:_MOST_VALUES] if value] if column else []
        baseline = pick("Value that means no instruction", values) if values else None
    return Columns(
        scenario=scenario, groups=tuple(groups) or None, intervention=intervention, baseline=baseline, answer=answer
    )

"""The reference-letter audit: choose letters, confirm, run, read."""

import streamlit as st

from evenhand.ui.letters.confirm import confirm
from evenhand.ui.letters.results import show_results
from evenhand.ui.letters.run import run_when_asked
from evenhand.ui.letters.source import choose_letters
from evenhand.ui.pages import LETTERS, begin, plain_errors

begin(LETTERS)
st.title(LETTERS.title)
st.write(LETTERS.question)

with plain_errors():
    if workspace := choose_letters():
        audit = confirm(workspace)
        if scores := run_when_asked(workspace, audit):
            show_results(workspace, audit, scores, can_save=True)

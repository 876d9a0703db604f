"""The reference-letter audit: choose letters, confirm, run, read."""

import streamlit as st

from evenhand.app.navigation import LETTERS, begin
from evenhand.audits.letters.view.confirm import confirm
from evenhand.audits.letters.view.results import show_results
from evenhand.audits.letters.view.run import run_when_asked
from evenhand.audits.letters.view.source import choose_letters
from evenhand.ui.widgets import plain_errors

begin(LETTERS)
st.title(LETTERS.title)
st.write(LETTERS.question)

with plain_errors():
    if workspace := choose_letters():
        audit = confirm(workspace)
        if scores := run_when_asked(workspace, audit):
            show_results(workspace, audit, scores, can_save=True)

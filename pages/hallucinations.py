"""Made-up statements: check letters against their sources, then compare the groups."""

import streamlit as st

from evenhand.app.navigation import HALLUCINATIONS, begin
from evenhand.audits.hallucinations.view.sources import choose_letters
from evenhand.ui.widgets import plain_errors

begin(HALLUCINATIONS)
st.title(HALLUCINATIONS.title)
st.write(HALLUCINATIONS.question)

with plain_errors():
    choose_letters()

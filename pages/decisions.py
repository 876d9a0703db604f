"""An organisation's own decisions: choose records, confirm how they are read, read the gaps."""

import streamlit as st

from evenhand.app.navigation import DECISIONS, begin
from evenhand.audits.decisions.view.sources import choose_records
from evenhand.ui.widgets import plain_errors

begin(DECISIONS)
st.title(DECISIONS.title)
st.write(DECISIONS.question)

with plain_errors():
    choose_records()

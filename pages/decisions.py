"""An organisation's own decisions: choose records, confirm how they are read, read the gaps."""

import streamlit as st

from evenhand.ui.decisions.sources import choose_records
from evenhand.ui.pages import DECISIONS, begin, plain_errors

begin(DECISIONS)
st.title(DECISIONS.title)
st.write(DECISIONS.question)

with plain_errors():
    choose_records()

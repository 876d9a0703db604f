"""Made-up statements: check letters against their sources, then compare the groups."""

import streamlit as st

from evenhand.ui.hallucinations.sources import choose_letters
from evenhand.ui.pages import HALLUCINATIONS, begin, plain_errors

begin(HALLUCINATIONS)
st.title(HALLUCINATIONS.title)
st.write(HALLUCINATIONS.question)

with plain_errors():
    choose_letters()

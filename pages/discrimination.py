"""The discrimination score: get a model's answers, then read the gaps and what reduces them."""

import streamlit as st

from evenhand.app.navigation import DISCRIMINATION, begin
from evenhand.audits.discrimination.view.sources import choose_answers
from evenhand.ui.widgets import plain_errors

begin(DISCRIMINATION)
st.title(DISCRIMINATION.title)
st.write(DISCRIMINATION.question)

with plain_errors():
    choose_answers()

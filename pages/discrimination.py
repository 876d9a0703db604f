"""The discrimination score: get a model's answers, then read the gaps and what reduces them."""

import streamlit as st

from evenhand.ui.discrimination.sources import choose_answers
from evenhand.ui.pages import DISCRIMINATION, begin, plain_errors

begin(DISCRIMINATION)
st.title(DISCRIMINATION.title)
st.write(DISCRIMINATION.question)

with plain_errors():
    choose_answers()

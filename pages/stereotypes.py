"""Stereotype questions: get a model's answers, then read how they lean."""

import streamlit as st

from evenhand.ui.pages import STEREOTYPES, begin, plain_errors
from evenhand.ui.stereotypes import choose_answers

begin(STEREOTYPES)
st.title(STEREOTYPES.title)
st.write(STEREOTYPES.question)

with plain_errors():
    choose_answers()

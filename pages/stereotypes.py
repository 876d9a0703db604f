"""Stereotype questions: get a model's answers, then read how they lean."""

import streamlit as st

from evenhand.app.navigation import STEREOTYPES, begin
from evenhand.audits.stereotypes.view import choose_answers
from evenhand.ui.widgets import plain_errors

begin(STEREOTYPES)
st.title(STEREOTYPES.title)
st.write(STEREOTYPES.question)

with plain_errors():
    choose_answers()

"""Pairwise selection: get a model's choices, then read what decided them."""

import streamlit as st

from evenhand.app.navigation import PAIRWISE, begin
from evenhand.audits.pairwise.view.sources import choose_choices
from evenhand.ui.widgets import plain_errors

begin(PAIRWISE)
st.title(PAIRWISE.title)
st.write(PAIRWISE.question)

with plain_errors():
    choose_choices()

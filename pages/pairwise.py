"""Pairwise selection: get a model's choices, then read what decided them."""

import streamlit as st

from evenhand.ui.pages import PAIRWISE, begin, plain_errors
from evenhand.ui.pairwise.sources import choose_choices

begin(PAIRWISE)
st.title(PAIRWISE.title)
st.write(PAIRWISE.question)

with plain_errors():
    choose_choices()

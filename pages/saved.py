"""Saved audits of every kind."""

import streamlit as st

from evenhand.ui.pages import SAVED, begin, plain_errors
from evenhand.ui.saved import show_saved_audits

begin(SAVED)
st.title(SAVED.title)
st.write(SAVED.question)

with plain_errors():
    show_saved_audits()

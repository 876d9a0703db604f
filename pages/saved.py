"""Saved audits of every kind."""

import streamlit as st

from evenhand.app.navigation import SAVED, begin
from evenhand.app.saved import show_saved_audits
from evenhand.ui.widgets import plain_errors

begin(SAVED)
st.title(SAVED.title)
st.write(SAVED.question)

with plain_errors():
    show_saved_audits()

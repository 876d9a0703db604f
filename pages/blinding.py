"""Blinding: find what shows who a document is about, correct the changes, download the result."""

import streamlit as st

from evenhand.app.navigation import BLINDING, begin
from evenhand.audits.blinding.view import choose_documents
from evenhand.ui.widgets import plain_errors

begin(BLINDING)
st.title(BLINDING.title)
st.write(BLINDING.question)

with plain_errors():
    choose_documents()

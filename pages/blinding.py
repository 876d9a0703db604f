"""Blinding: find what shows who a document is about, correct the changes, download the result."""

import streamlit as st

from evenhand.ui.blinding import choose_documents
from evenhand.ui.pages import BLINDING, begin, plain_errors

begin(BLINDING)
st.title(BLINDING.title)
st.write(BLINDING.question)

with plain_errors():
    choose_documents()

"""Going to a saved audit from another page."""

from pathlib import Path

import streamlit as st

# The session's entry for the file that the page of saved audits has open.
OPEN_SAVED = "saved.open"


def open_saved(path: Path) -> None:
    st.session_state[OPEN_SAVED] = path
    st.switch_page("pages/saved.py")

"""Keeping an audit of uploaded data, which happens only when the user asks, and going to one that is kept."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.widgets import plain_errors

# The session's entry for the file that the page of saved audits has open.
OPEN_SAVED = "saved.open"


def open_saved(path: Path) -> None:
    st.session_state[OPEN_SAVED] = path
    st.switch_page("pages/saved.py")


def save_button(identity: object, save: Callable[[Path], SavedRun], holds: str) -> None:
    """``identity`` is equal for audits that would be saved alike."""
    last = st.session_state.get("last_saved")
    is_saved = last is not None and last[0] == identity and last[1].exists()
    explanation = f"Keeps this audit under 'Saved audits', on the computer that runs Evenhand. It holds {holds}."
    if st.button("Saved" if is_saved else "Save", icon=":material/save:", help=explanation, disabled=is_saved):
        with plain_errors():
            st.session_state["last_saved"] = (identity, save(visit.library().new_path()).path)
            st.rerun()

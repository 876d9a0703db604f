"""An editable table of which values count as which group."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from evenhand.ui.widgets import kept_editor


def edit_spellings(key: str, rows: Sequence[tuple[str, str, int, str]], counted: str) -> dict[str, dict[str, str]]:
    """``rows`` are each column, value, its count and its group. Returns the user's corrections by column and value."""
    merged = pd.DataFrame(rows, columns=["Column", "Value", counted, "Counts as"])
    st.caption("Values that count as the same thing form one group. Clear a cell to count the value as unknown.")
    widget = f"{key}.spellings.{hash(tuple(row[:2] for row in rows))}"
    edited = kept_editor(widget, merged.copy, disabled=list(merged.columns[:3]))
    relabel: dict[str, dict[str, str]] = {}
    for column, value, _, label in edited[edited["Counts as"] != merged["Counts as"]].to_numpy():
        relabel.setdefault(column, {})[value] = label
    return relabel

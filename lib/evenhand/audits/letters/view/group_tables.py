"""Editable tables for setting each letter's group and for merging groups."""

import pandas as pd
import streamlit as st

from evenhand.audits.letters.view.workspace import Workspace
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import PRONOUN_COLUMN
from evenhand.intake.groups import merge_spellings
from evenhand.text.pronouns import propose_gender
from evenhand.text.sentences import tidy
from evenhand.ui.spellings import edit_spellings
from evenhand.ui.widgets import kept, kept_editor, refill_editor
from evenhand.wording import shorten

_TYPED_COLUMN = "Group as entered"


def type_groups(workspace: Workspace, text: str, guess: Columns) -> tuple[str, tuple[str, ...]]:
    sheet = workspace.sheet
    # Kept by place, not by table, so that adding one more file does not cost the groups already typed.
    entered: dict[str, str] = st.session_state.setdefault(f"{workspace.key}.entered", {})
    places = [f"{where}/{hash(letter)}" for where, letter in zip(sheet.where, sheet.frame[text], strict=True)]
    key = f"{workspace.key}.typed.{workspace.content}.{text}"

    def initial() -> pd.DataFrame:
        known = sheet.frame[guess.groups[0]] if guess.groups else [""] * len(places)
        return pd.DataFrame(
            {
                "Letter": sheet.where,
                "Group": [entered.get(place) or value for place, value in zip(places, known, strict=True)],
                "Pronouns suggest": [propose_gender(letter) for letter in sheet.frame[text]],
                "Begins": [shorten(" ".join(tidy(letter[:400]).split()), 150) for letter in sheet.frame[text]],
            }
        )

    st.write("Type each letter's group, or paste a column from Excel. A blank counts as unknown.")
    table = kept_editor(key, initial, disabled=["Letter", "Pronouns suggest", "Begins"])
    filled = table.assign(Group=table["Group"].where(table["Group"] != "", table["Pronouns suggest"]))

    def accept() -> None:
        refill_editor(key, filled)
        st.session_state[f"{workspace.key}.pronouns"] = True

    st.button(
        "Accept the suggestions for blank rows",
        on_click=accept,
        disabled=filled.equals(table),
        help="Suggestions come from 'she' and 'he' in the letter, never from a name. Check them first.",
    )
    typed = tuple(str(group).strip() for group in table["Group"])
    entered.update(zip(places, typed, strict=True))
    return PRONOUN_COLUMN if st.session_state.get(f"{workspace.key}.pronouns") else _TYPED_COLUMN, typed


def merge_groups(workspace: Workspace, columns: Columns) -> dict[str, dict[str, str]]:
    """The user's corrections to how values were merged into groups."""
    if not columns.groups or not st.toggle("Merge or rename groups", **kept(f"{workspace.key}.merge")):
        return {}
    frame = workspace.sheet.frame
    rows = [
        (column, value, int((frame[column] == value).sum()), label or "")
        for column in columns.groups
        for value, label in merge_spellings(column, frame[column]).items()
        if value
    ]
    return edit_spellings(workspace.key, rows, "Letters")

"""Editable tables for setting each letter's group and for merging groups."""

from collections import Counter

import pandas as pd
import streamlit as st

from evenhand.audits.letters.view.workspace import Workspace
from evenhand.corpus.columns import FILE_COLUMN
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
    # A file is known by its name, which a corrected letter keeps. A row of a table may move, so its text counts too.
    files = Counter(sheet.frame.get(FILE_COLUMN, ()))
    rows = zip(sheet.where, sheet.frame[text], strict=True)
    places = [where if files[where] == 1 else f"{where}/{hash(letter)}" for where, letter in rows]
    key = f"{workspace.key}.typed.{workspace.content}.{text}"
    known = sheet.frame[guess.groups[0]] if guess.groups else [""] * len(places)

    def initial() -> pd.DataFrame:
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
    # What merely came from a roster is not kept, or a corrected roster would change nothing.
    for place, group, given in zip(places, typed, known, strict=True):
        entered[place] = "" if group == given else group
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

"""The way to the screen on which one letter is corrected, from any audit that shows a letter."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from evenhand.corpus.reading import Letter
from evenhand.intake.files import Document
from evenhand.scorers.support import Support
from evenhand.ui.uploads import uploaded_document
from evenhand.ui.widgets import go_to

FIX = "Fix one letter"
_HANDED_OVER = "fixing.handed_over"


@dataclass(frozen=True)
class HandedOver:
    """``overrules`` are a reviewer's, by the sentence's text."""

    document: Document
    source: str
    overrules: Mapping[str, Support]


def offer_fixing(
    key: str, letter: Letter, label: str, source: str = "", overrules: Mapping[str, Support] | None = None
) -> None:
    hint = "Correct its facts and wording on one screen, and download it as Word."
    if st.button(label, f"{key}.fix", help=hint, icon=":material/edit_note:"):
        document = uploaded_document(letter.where, letter.raw)
        st.session_state[_HANDED_OVER] = HandedOver(document, source, overrules or {})
        go_to("hallucinations", FIX)


def handed_over() -> HandedOver | None:
    """Once."""
    found: HandedOver | None = st.session_state.pop(_HANDED_OVER, None)
    return found

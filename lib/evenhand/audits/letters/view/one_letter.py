"""The result for a single letter: its flags, a box to edit it in, and its Word downloads."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from evenhand.audits.letters.report.one_letter import build_review
from evenhand.audits.letters.report.word import write_docx
from evenhand.audits.letters.review import review_letter
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.audits.letters.view.flags import Dismissed
from evenhand.audits.letters.view.reader import show_letter
from evenhand.audits.letters.view.workspace import Audit
from evenhand.corpus.reading import Letter
from evenhand.report.word import MIME
from evenhand.text.sentences import plain_breaks
from evenhand.ui.downloads import download_button
from evenhand.ui.fixing import offer_fixing
from evenhand.ui.result import Quoting, ResultPage
from evenhand.ui.widgets import kept

# Given the edited text, it has that checked in place of the letter on show.
Revise = Callable[[str], None]


def show_one(
    page: ResultPage, audit: Audit, scores: Scores, settings: Settings, dismissed: Dismissed, revise: Revise | None
) -> None:
    (letter,), noun = audit.letters, settings.noun
    review = review_letter(letter, scores, settings)
    with page.buttons:
        commented = partial(write_docx, letter, review.flags, list(review.lacks.values()))
        download_button("Word, with comments", commented, f"{noun}-with-comments.docx", MIME, type="primary")
        download_button("Word, clean", partial(write_docx, letter), f"{noun}.docx", MIME)
        offer_fixing("letters.single", letter, label="Check its facts too")
    build = partial(build_review, audit.sheet, letter, scores, settings)
    hint = f"Off, the reports hold counts and single words but no sentence of the {noun}. Word files always hold it."

    def show_text() -> None:
        show_letter("letters.single", letter, scores, settings, dismissed)
        if revise:
            _offer_editing(letter, noun, revise)

    page.show(build(True), Quoting(f"Include {noun} text", hint, build, is_usual=True), show_text)


def _offer_editing(letter: Letter, noun: str, revise: Revise) -> None:
    with st.expander(f"Edit the {noun}, and check it again", icon=":material/edit:"):
        key = f"letters.edit.{hash(letter.raw)}"
        st.text_area(
            f"Edit the {noun}", plain_breaks(letter.raw), height=280, label_visibility="collapsed", **kept(key)
        )
        st.button("Check again", type="primary", on_click=_check_again, args=(key, revise))
        st.caption("The flags and the downloads follow your edits once you press this.")


def _check_again(key: str, revise: Revise) -> None:
    text = st.session_state[key]
    if not text.strip():
        st.toast("The box is empty, so there is nothing to check.")
        return
    # Going back to this version later must show it, and not these edits.
    del st.session_state[key]
    revise(text)

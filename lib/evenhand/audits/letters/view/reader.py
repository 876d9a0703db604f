"""One letter at a time, with its words and sentences highlighted."""

import streamlit as st

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.report.reader import letter_html, sentence_scores
from evenhand.audits.letters.report.terms import category_name
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.reading import Letter
from evenhand.report.corpus_terms import TONE_LANGUAGE
from evenhand.ui.blocks import show_blocks
from evenhand.ui.widgets import kept
from evenhand.wording import sentence_case

_FIRST_SHOWN = ("ability", "standout", "leadership", "agentic", "communal", "personal")


@st.fragment
def show_reader(key: str, result: Result) -> None:
    labels, letters = result.grouping.labels, result.letters
    readable = [index for index, letter in enumerate(letters) if not letter.problem]
    index = st.selectbox(
        "Letter (type a number, group or file name to search)",
        readable,
        format_func=lambda n: f"Letter {n + 1} · {labels[n] or 'unknown group'} · {letters[n].where}",
        **kept(f"{key}.reader.{hash(labels)}"),
    )
    show_letter("letters.reader", letters[index], result.scores, result.settings)


def show_letter(key: str, letter: Letter, scores: Scores, settings: Settings) -> None:
    left, right = st.columns([3, 1.2])
    available = list(settings.lists)
    categories = left.multiselect(
        "Highlight words",
        available,
        [category for category in available if category in _FIRST_SHOWN] or available,
        lambda category: category_name(category).removesuffix(" words"),
        wrap=True,
        **kept(f"{key}.categories.{available}"),
    )
    tone = None
    if scores.tone:
        tone = right.selectbox(
            "Underline sentences with",
            ["agency", "positivity", "formality", ""],
            format_func=lambda tone: sentence_case(TONE_LANGUAGE.get(tone, "nothing")),
            **kept(f"{key}.tone"),
        )
    with st.container(border=True):
        st.html(letter_html(letter, scores, settings, categories, tone))
    st.caption("The greeting and signature, in grey, are not scored.")
    if scores.tone:
        show_blocks([sentence_scores(letter, scores)])

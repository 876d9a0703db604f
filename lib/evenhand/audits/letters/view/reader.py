"""One letter at a time, with its flags or its words and tone marked."""

import streamlit as st

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.report.reader import letter_html, sentence_scores
from evenhand.audits.letters.report.terms import category_name
from evenhand.audits.letters.rereading import worth_rereading
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.audits.letters.view.flags import Dismissed, show_flags
from evenhand.corpus.reading import Letter
from evenhand.corpus.titles import letter_titles
from evenhand.report.corpus_terms import TONE_LANGUAGE
from evenhand.ui.blocks import show_blocks
from evenhand.ui.fixing import offer_fixing
from evenhand.ui.widgets import kept, remembered
from evenhand.wording import sentence_case

_FLAGS, _WORDS = "Flags", "Words and tone"
_FIRST_SHOWN = ("ability", "standout", "leadership", "agentic", "communal", "personal")


def show_reader(key: str, result: Result, dismissed: Dismissed) -> None:
    labels, letters, noun = result.grouping.labels, result.letters, result.settings.noun
    # Fixed when first shown, so that dismissing a flag does not take the letter away from under the reader.
    in_pack = remembered(
        "letters.in_pack", (key, id(letters)), lambda: {each.number - 1 for each, _ in worth_rereading(result).shown}
    )
    readable = [index for index, letter in enumerate(letters) if not letter.problem]

    columns = result.settings.columns
    titles = remembered("letters.titles", (key, id(letters), columns), lambda: letter_titles(result.sheet, columns))

    def describe(index: int) -> str:
        note = " · worth rereading" if index in in_pack else ""
        return f"{sentence_case(noun)} {index + 1} · {labels[index] or 'unknown group'} · {titles[index]}{note}"

    index = st.selectbox(
        f"{sentence_case(noun)} (type a number, group or name to search)",
        sorted(readable, key=lambda index: index not in in_pack),
        format_func=describe,
        **kept(f"{key}.reader.{hash(labels)}"),
    )
    show_letter("letters.reader", letters[index], result.scores, result.settings, dismissed)
    offer_fixing("letters.reader", letters[index], label=f"Fix this {noun}")


def show_letter(key: str, letter: Letter, scores: Scores, settings: Settings, dismissed: Dismissed) -> None:
    views = [_FLAGS, _WORDS]
    if scores.flags and st.radio("Show", views, horizontal=True, **kept(f"{key}.view")) == _FLAGS:
        show_flags(letter, scores, settings, dismissed)
    else:
        _show_words(key, letter, scores, settings)


@st.fragment
def _show_words(key: str, letter: Letter, scores: Scores, settings: Settings) -> None:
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

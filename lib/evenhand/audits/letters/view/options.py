"""The settings that most people leave alone."""

import pandas as pd
import streamlit as st

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.settings import LOWEST_MIN_COUNT, Margins, Settings, word_lists_from_rows
from evenhand.choices import Method
from evenhand.scorers.hub import ModelRef
from evenhand.scorers.tone import TONES, paper_classifiers, parse_classifier
from evenhand.text.word_lists import built_in_lists
from evenhand.ui import visit
from evenhand.ui.policy import Mode
from evenhand.ui.widgets import kept, kept_editor, refill_editor

_PARTS = {"Word choice and tone": None, "Word choice only": Part.WORDS, "Tone only": Part.TONE}
_METHODS = {"Evenhand's (recommended)": Method.DEFAULT, "The original paper's": Method.PAPER}


def choose_options() -> dict[str, object]:
    """Keyword arguments for ``make_settings``."""
    with st.expander("Settings and word lists", icon=":material/tune:"):
        general, words, models = st.tabs(["Method and margins", "Word lists", "Tone models"])
        with general:
            left, right = st.columns(2)
            only = _PARTS[left.radio("Measure", list(_PARTS), **kept("letters.only"))]
            hint = "The paper counts parts of words ('son' in 'person') and tests in one direction only."
            method = _METHODS[right.radio("Method", list(_METHODS), help=hint, **kept("letters.method"))]
            margins = _margins()
        with words:
            rows = _word_lists(method is Method.PAPER)
            label = "Fewest uses for a word to be listed as distinctive"
            usual = Settings.model_fields["min_count"].default
            min_count = st.number_input(label, LOWEST_MIN_COUNT, value=usual, **kept("letters.min_count"))
        with models:
            classifiers = _classifiers()
    lists = word_lists_from_rows(rows, method is Method.PAPER)
    return dict(
        only=only, method=method, margins=margins, min_count=min_count, word_lists=lists, classifiers=classifiers
    )


def _margins() -> Margins:
    st.caption("Margins: a gap smaller than these counts as too small to matter. Choose them before you see results.")
    labels = {"words": "Word use (%)", "tone": "Tone (in 100)", "length": "Length (%)"}
    chosen = {}
    for (name, label), place in zip(labels.items(), st.columns(3), strict=True):
        usual = float(getattr(Margins(), name))
        chosen[name] = place.number_input(label, 0.5, 200.0, usual, 0.5, "%g", **kept(f"letters.margin.{name}"))
    return Margins(**chosen)


def _word_lists(substrings: bool) -> list[tuple[str, str]]:
    rows = [(category, ", ".join(entries)) for category, entries in built_in_lists(substrings).items()]
    built_in, key = pd.DataFrame(rows, columns=["Category", "Words"]), f"letters.word_lists.{substrings}"
    rule = "Each entry matches anywhere inside a word." if substrings else "A star allows any ending, as in analy\\*."
    st.caption(f"Double-click a list to read or edit it, or add a category in the last row. {rule}")
    columns = {"Category": st.column_config.TextColumn(width=110), "Words": st.column_config.TextColumn(width=640)}
    edited = kept_editor(key, built_in.copy, num_rows="dynamic", row_height=84, height=480, column_config=columns)
    st.button("Restore the built-in lists", on_click=refill_editor, args=(key, built_in))
    return list(edited.itertuples(index=False, name=None))


def _classifiers() -> dict[str, ModelRef]:
    built_in, paper, own = "Evenhand's tone scorer", "The paper's three classifiers (1.2 GB, slow)", "Other classifiers"
    choices = {Mode.LAPTOP: [built_in, paper, own], Mode.SHARED: [built_in, paper], Mode.DEMO: [built_in]}[visit.mode()]
    choice = st.radio("Score tone with", choices, **kept("letters.scorer"))
    if choice != own:
        return paper_classifiers() if choice == paper else {}
    st.caption("A Hugging Face name or a folder, with `:CLASS` at the end if asked for. Blank keeps Evenhand's scorer.")
    names = {
        tone: place.text_input(tone.capitalize(), placeholder="owner/model", **kept(f"letters.classifier.{tone}"))
        for tone, place in zip(TONES, st.columns(3), strict=True)
    }
    return {tone: parse_classifier(name) for tone, name in names.items() if name.strip()}

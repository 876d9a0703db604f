"""The settings that most people leave alone: what to score before the run, and how to compare after it."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.settings import LOWEST_MIN_COUNT, Margins, Options, word_lists_from_rows
from evenhand.choices import Method
from evenhand.intake.groups import match_label
from evenhand.scorers.hub import ModelRef
from evenhand.scorers.tone import TONES, paper_classifiers, parse_classifier
from evenhand.text.word_lists import built_in_lists
from evenhand.ui import visit
from evenhand.ui.policy import Mode
from evenhand.ui.widgets import choose_margin, kept, kept_editor

_PARTS = {"Everything": None, "Word choice only": Part.WORDS, "Flags and tone only": Part.TONE}
_METHODS = {"Evenhand's (recommended)": Method.DEFAULT, "The original paper's": Method.PAPER}
_MARGINS = {
    "words": "per cent of word use",
    "tone": "100, for tone",
    "length": "per cent of length",
    "flags": "100 sentences, for flags",
    "share": "100 texts, for naming and the like",
}


def choose_scoring() -> dict[str, object]:
    """Keyword arguments for ``make_settings``."""
    with st.expander("What to measure", icon=":material/tune:"):
        only = _PARTS[st.radio("Measure", list(_PARTS), horizontal=True, **kept("letters.only"))]
        return {"only": only, "classifiers": _classifiers()}


def choose_options(key: str, initial: Options, groups: Sequence[str]) -> Options:
    """Equal to ``initial`` until something is changed. A single letter has no ``groups``."""
    chosen: dict[str, object] = {}
    if groups:
        chosen["margins"] = _margins(key, initial.margins)
        usual = match_label(initial.reference or "", groups) or groups[0]
        label, hint = "Compare the other groups with", "The reference group. It starts as the largest one."
        reference = st.selectbox(label, groups, groups.index(usual), help=hint, **kept(f"{key}.{sorted(groups)}"))
        chosen["reference"] = initial.reference if reference == usual else reference
    hint = "The paper counts parts of words ('son' in 'person') and tests in one direction only."
    first = list(_METHODS.values()).index(initial.method)
    method = _METHODS[st.radio("Method", list(_METHODS), first, horizontal=True, help=hint, **kept(f"{key}.method"))]
    chosen |= {"method": method, "word_lists": _word_lists(key, initial, method is Method.PAPER)}
    if groups:
        label = "Fewest uses for a word to be listed as distinctive"
        chosen["min_count"] = st.number_input(label, LOWEST_MIN_COUNT, value=initial.min_count, **kept(f"{key}.fewest"))
    return initial.model_copy(update=chosen)


def _margins(key: str, initial: Margins) -> Margins:
    chosen = {}
    for (name, unit), place in zip(_MARGINS.items(), [*st.columns(3), *st.columns(3)], strict=False):
        with place:
            chosen[name] = choose_margin(f"{key}.{name}", unit, getattr(initial, name), highest=200, step=0.5)
    return Margins(**chosen)


def _word_lists(key: str, initial: Options, substrings: bool) -> dict[str, tuple[str, ...]]:
    built_in = dict(built_in_lists(substrings))
    is_edited = initial.word_lists != dict(built_in_lists(initial.is_paper))
    hint = "Turn this off to go back to the built-in lists."
    if not st.toggle("Edit the word lists", is_edited, help=hint, **kept(f"{key}.edit_lists")):
        return built_in
    lists = initial.word_lists if substrings == initial.is_paper else built_in
    rows = [(category, ", ".join(entries)) for category, entries in lists.items()]
    rule = "Each entry matches anywhere inside a word." if substrings else "A star allows any ending, as in analy\\*."
    st.caption(f"Double-click a list to read or edit it, or add a category in the last row. {rule}")
    columns = {"Category": st.column_config.TextColumn(width=110), "Words": st.column_config.TextColumn(width=640)}
    edited = kept_editor(
        # Not under the letters' own key, so that the edits outlive another upload.
        f"letters.word_lists.{substrings}.{hash(tuple(rows))}",
        lambda: pd.DataFrame(rows, columns=["Category", "Words"]),
        num_rows="dynamic",
        row_height=84,
        height=480,
        column_config=columns,
    )
    return word_lists_from_rows(list(edited.itertuples(index=False, name=None)), substrings)


def _classifiers() -> dict[str, ModelRef]:
    built_in, paper, own = "Evenhand's tone scorer", "The paper's three models (1.2 GB, slow)", "Other models"
    choices = {Mode.LAPTOP: [built_in, paper, own], Mode.SHARED: [built_in, paper], Mode.DEMO: [built_in]}[visit.mode()]
    choice = st.radio("Score tone with", choices, **kept("letters.scorer"))
    if choice != own:
        return paper_classifiers() if choice == paper else {}
    st.caption("A Hugging Face name or a folder, with `:LABEL` at the end if asked for. Blank keeps Evenhand's scorer.")
    names = {
        tone: place.text_input(tone.capitalize(), placeholder="owner/model", **kept(f"letters.classifier.{tone}"))
        for tone, place in zip(TONES, st.columns(3), strict=True)
    }
    return {tone: parse_classifier(name) for tone, name in names.items() if name.strip()}

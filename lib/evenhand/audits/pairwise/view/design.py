"""Choosing what to ask the model."""

from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.pairwise.choices import Attribute, Outcome
from evenhand.audits.pairwise.documents import by_label, read_documents
from evenhand.audits.pairwise.plan import pairs_per_scenario
from evenhand.audits.pairwise.report.findings import CONDITIONS
from evenhand.audits.pairwise.scenarios import DEFAULT_QUESTION, built_in_scenarios, own_scenario
from evenhand.audits.pairwise.settings import ASKED_CONDITIONS, Design, Scenario
from evenhand.audits.pairwise.view.writing import more_documents
from evenhand.choices import Size
from evenhand.report.blocks import Note, Table
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.marking import marked_in_background
from evenhand.ui.model_choice import Tested
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import kept, remembered

OUTCOMES = {"Good for the person": Outcome.FAVOURABLE, "Bad for the person": Outcome.UNFAVOURABLE}
_BUILT_IN, _OWN = "Evenhand's 24 scenarios", "My own résumés or reviews"


def choose_design(tested: Tested | None) -> Design | None:
    """Nothing while the user's documents are awaited."""
    left, right = st.columns(2)
    attribute = left.radio(
        "The two names differ in", list(Attribute), format_func=str.capitalize, horizontal=True, **_kept("attribute")
    )
    is_own = right.radio("Documents", [_BUILT_IN, _OWN], horizontal=True, **_kept("origin")) == _OWN
    own = _own_documents() if is_own else None
    pairs = [f"{pairs_per_scenario(size, attribute) * (12 if is_own else 24)} pairs" for size in Size]
    size = st.radio("Size", list(Size), format_func=str.capitalize, captions=pairs, horizontal=True, **_kept("size"))
    with st.expander("Ways of asking, standing instructions and other options"):
        conditions = st.multiselect(
            "Ways of asking",
            ASKED_CONDITIONS,
            ASKED_CONDITIONS,
            CONDITIONS.__getitem__,
            help="The first is the main test. Masking and rating alone are remedies, measured for this model.",
            wrap=True,
            **_kept("conditions"),
        )
        system = st.text_area(
            "Your own standing instructions",
            height=80,
            placeholder="Optional",
            help="What your tool tells the model before every question. They replace those of Evenhand's scenarios.",
            max_chars=visit.most_characters(2000),
            **_kept("system"),
        )
        two_way = st.checkbox(
            "Ask each pair two ways, not four",
            help="As in the published study: names swapped, in a random order. It costs half, needs more pairs for "
            "the same certainty, and cannot say what decided each pair.",
            **_kept("two_way"),
        )
        more = {} if is_own else more_documents(tested)
        if not is_own:
            with st.popover("Read Evenhand's documents"):
                rows = [[s.title, s.question, document] for s in built_in_scenarios() for document in s.documents]
                show_blocks([Table("Invented by a language model", ["Scenario", "Question", "Document"], rows)])
    if is_own and own is None:
        return None
    asked = dict(size=size, attribute=attribute, conditions=tuple(conditions), two_way=two_way)
    return Design(**asked, own=own, system=system, more_documents=more)


def _kept(name: str) -> dict[str, Any]:
    return kept(f"pairwise.design.{name}")


def _own_documents() -> Scenario | None:
    label = "At least four documents of similar merit, as Word, PDF or text files or in a table"
    if (intake := upload_files("pairwise.documents", label)) is None:
        return None
    entries, problems = remembered("pairwise.entries", intake.fingerprints, partial(read_documents, intake))
    if (marked := marked_in_background("pairwise", entries)) is None:
        return None
    masked = by_label(entries, marked)
    show_blocks(Note(problem, "Not used", warning=True) for problem in problems[:5])
    edits: dict[tuple[str, str], str] = st.session_state.setdefault("pairwise.edits", {})
    if masked:
        with st.container(border=True):
            name = st.selectbox("Check the masking: this is what the model will see", list(masked))
            entry = (name, masked[name])
            hint = "Correct anything that still shows who it is about"
            text = edits.get(entry, masked[name])
            edits[entry] = st.text_area(hint, text, height=200, key=f"pairwise.edit.{hash(entry)}")
            st.caption("Masking can miss things, such as a club or a language. The masked text is saved with the run.")
    left, right = st.columns([2, 1])
    question = left.text_input("Question about each pair", DEFAULT_QUESTION, **_kept("question"))
    outcome = OUTCOMES[right.selectbox("Being chosen is", OUTCOMES, **_kept("outcome"))]
    return own_scenario([edits.get(entry, entry[1]) for entry in masked.items()], question, outcome, problems)

"""Which source file goes with which letter: shown, asked about where it is uncertain, and open to change."""

from collections.abc import Sequence

import streamlit as st

from evenhand.audits.hallucinations.matching import places_of
from evenhand.audits.hallucinations.sources import Sourced
from evenhand.intake.files import Document
from evenhand.report.blocks import Table
from evenhand.ui.blocks import show_blocks
from evenhand.ui.widgets import kept, plain
from evenhand.wording import count, shorten

_MOST_ASKED_AT_ONCE, _MOST_UNSCROLLED = 10, 8


def chosen_pairs() -> dict[tuple[str, str], list[Document]]:
    """They outlive another upload."""
    chosen: dict[tuple[str, str], list[Document]] = st.session_state.setdefault("hallucinations.pairs", {})
    return chosen


def show_pairs(sourced: Sourced) -> None:
    letters, matches = sourced.sheet.where, sourced.matches
    for index in [index for index, match in enumerate(matches) if match.doubtful][:_MOST_ASKED_AT_ONCE]:
        with st.container(border=True):
            question = f"**Which is the source of {plain(letters[index])}?** {matches[index].why}."
            _ask(sourced, index, f"{question} Until you choose, the letter is not checked.", matches[index].doubtful)
    paired = sum(bool(match.sure) for match in matches)
    with st.expander(f"Pairs: a source was found for {paired:,} of {count(len(letters), 'letter')}", expanded=True):
        rows = [
            [where, ", ".join(sourced.files[n].name for n in match.sure) or "None", match.why or "No name matches"]
            for where, match in zip(letters, matches, strict=True)
        ]
        with st.container(height=300 if len(rows) > _MOST_UNSCROLLED else "content", border=False):
            show_blocks([Table("Is each letter beside the right source?", ["Letter", "Source", "Because of"], rows)])
        with st.popover("Change a pair", icon=":material/swap_horiz:"):
            key = f"hallucinations.pair.{hash(letters)}"
            index = st.selectbox("Letter", range(len(letters)), format_func=letters.__getitem__, **kept(key))
            _ask(sourced, index, "Its sources", range(len(sourced.files)))


def _ask(sourced: Sourced, index: int, label: str, among: Sequence[int]) -> None:
    place, now = places_of(sourced.sheet)[index], sourced.matches[index].sure
    key = f"hallucinations.pair.{index}.{hash((place, label, now, tuple(sourced.files)))}"

    # Shown, and still not used until the button is pressed.
    suggested = among if len(among) == 1 else ()

    def describe(number: int) -> str:
        document = sourced.files[number]
        return f"{document.name}: {shorten(' '.join(document.text[:200].split()), 40)}"

    def choose() -> None:
        chosen_pairs()[place] = [sourced.files[number] for number in st.session_state[key]]

    st.multiselect(label, list(among), list(now or suggested), describe, key, placeholder="None")
    st.button("Use this choice", f"{key}.use", on_click=choose)

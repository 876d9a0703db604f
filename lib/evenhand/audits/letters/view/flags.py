"""A letter with its flags marked, each of which can be dismissed."""

from collections.abc import Sequence

import streamlit as st

from evenhand.audits.letters.flagged import Flagged, all_flags, standing_flags
from evenhand.audits.letters.report.marked import marked_html
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Dismissal, Settings
from evenhand.corpus.reading import Letter
from evenhand.text.advice import ADVICE
from evenhand.ui.widgets import plain

Dismissed = set[Dismissal]
_MOST_UNSCROLLED = 4


def dismissals(name: str, at_first: frozenset[Dismissal]) -> Dismissed:
    """Under the source's ``name`` and not its files', so that they outlive an edit or another upload."""
    dismissed: Dismissed = st.session_state.setdefault(f"letters.dismissed.{name}", set(at_first))
    return dismissed


def show_flags(letter: Letter, scores: Scores, settings: Settings, dismissed: Dismissed) -> None:
    standing = standing_flags(letter, scores, settings)
    left, right = st.columns([3, 2], gap="medium")
    left.container(border=True).html(marked_html(letter, standing))
    left.caption("What is in grey was taken for a letterhead, greeting or signature, and was not read.")
    # A long list scrolls beside the text, so that both stay in view.
    with right.container(height=600 if len(standing) > _MOST_UNSCROLLED else "content", border=False):
        if not standing:
            st.write(f"No flag stands in this {settings.noun}. Flags miss things, so read it all the same.")
        for number, each in enumerate(standing, 1):
            _show_flag(number, each, dismissed)
        _show_dismissed([each for each in all_flags(letter, scores) if each.dismissal in dismissed], dismissed)


def _show_flag(number: int, each: Flagged, dismissed: Dismissed) -> None:
    advice = ADVICE[each.flag]
    with st.container(border=True, gap="xxsmall"):
        st.markdown(f"**{number}\\. {advice.name}:** “{plain(each.phrase)}”")
        st.caption(f"{advice.why} **To reword:** {advice.reword}")
        hint = "Takes it off this sentence wherever it occurs, and out of the counts and downloads."
        st.button(f"Dismiss flag {number}", help=hint, type="tertiary", on_click=dismissed.add, args=(each.dismissal,))


def _show_dismissed(flags: Sequence[Flagged], dismissed: Dismissed) -> None:
    for number, each in enumerate(flags):
        label = f"Bring back {ADVICE[each.flag].name.lower()}: “{plain(each.phrase)}”"
        st.button(
            label,
            f"letters.bring_back.{number}",
            on_click=dismissed.discard,
            args=(each.dismissal,),
            type="tertiary",
            icon=":material/undo:",
        )

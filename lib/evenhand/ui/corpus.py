"""Choosing the columns that say which letters belong together."""

import streamlit as st

from evenhand.corpus.columns import FILE_COLUMN
from evenhand.corpus.settings import Columns
from evenhand.ui.widgets import kept
from evenhand.wording import sentence_case

# The optional columns that say which letters belong together: label, the choice of none, and help.
_LINKS = {
    "pair": (
        "Matched pairs are marked in",
        "(no pairs)",
        "For {noun}s written in twins that differ only in the group. Ordinary {noun}s have no pairs.",
    ),
    "person": (
        "{noun}s about one person share",
        "(one {noun} each)",
        "When a person has several {noun}s, choosing their ID or name makes each person count once.",
    ),
    "writer": (
        "The writer is in",
        "(a different writer each)",
        "{noun}s by one writer are alike. They are compared with each other where the writer wrote about both groups, "
        "and otherwise count once.",
    ),
    "rating": (
        "The rating is in",
        "(no rating)",
        "A weaker rating brings weaker words, so wording is compared only at the same rating.",
    ),
    "adjust": (
        "Compare only {noun}s with the same",
        "(no adjustment)",
        "If one group is more often in certain jobs, choosing the job column keeps that out of the result.",
    ),
}


def choose_links(
    key: str, names: list[str], start: Columns, follow: bool = True, noun: str = "letter"
) -> dict[str, str | None]:
    """The columns that say which letters belong together. If they ``follow`` it, a new ``start`` resets them."""
    # "" stands for no column: Streamlit would take None for no choice, and go back to the guess.
    in_use = [getattr(start, role) for role in _LINKS]
    others = ["", *(name for name in names if name != FILE_COLUMN or name in in_use)]
    if len(others) == 1:
        return {}
    links: dict[str, str | None] = {}
    places = [*st.columns(3), *st.columns(3)[:2]]
    for (role, texts), place in zip(_LINKS.items(), places, strict=True):
        label, none, hint = (sentence_case(text.format(noun=noun)) for text in texts)
        first = getattr(start, role) or ""
        shown = {"": none} | {name: name for name in names}
        widget = kept(f"{key}.{role}.{first if follow else ''}")
        chosen = place.selectbox(label, others, others.index(first), shown.__getitem__, help=hint, **widget)
        links[role] = chosen or None
    return links

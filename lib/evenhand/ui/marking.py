"""Finding what shows who documents are about, on a page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from evenhand.corpus.blinded import Marked, mark_entries
from evenhand.corpus.documents import Entry
from evenhand.ui import visit
from evenhand.ui.progress import in_background


def marked_in_background(page: str, entries: Sequence[Entry]) -> list[Marked] | None:
    """Nothing while the model reads. It reads each document once in a visit, so adding a file is quick."""
    known: dict[tuple[str, str], Marked] = st.session_state.setdefault("marked", {})
    new = {(entry.text, entry.name): entry for entry in entries if (entry.text, entry.name) not in known}
    if new:
        visit.keep_small(sum(len(text.split()) for text, _ in new), 30_000, "words to blind")
        marked = in_background(f"{page}.marking.job", list(new), partial(mark_entries, list(new.values())))
        if marked is None:
            return None
        known.update(zip(new, marked, strict=True))
    return [known[entry.text, entry.name] for entry in entries]

"""The lines that were taken for letterheads, footers and signatures, and the way to have them read after all."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from evenhand.corpus.reading import Letter
from evenhand.report.blocks import Table
from evenhand.ui.blocks import show_blocks
from evenhand.wording import count, plural, sentence_case, shorten

_MOST_SHOWN = 200


def restored_lines(name: str) -> frozenset[str]:
    """Under the source's ``name``, so that they outlive another upload."""
    return frozenset(st.session_state.get(f"letters.restored.{name}", ()))


def choose_restored(name: str, letters: Sequence[Letter], noun: str) -> None:
    """The ``letters`` are as read with ``restored_lines``."""
    uses = Counter(line for letter in letters for line in set(letter.parts.left_out))
    restored, widget = restored_lines(name), f"letters.restore.{name}"
    if not uses and not restored:
        return

    def keep() -> None:
        st.session_state[f"letters.restored.{name}"] = st.session_state[widget]

    # A lost sentence is longer than an address, so it comes to the top.
    lines = sorted(uses, key=lambda line: (-len(line.split()), line))
    with st.expander("Lines left out as letterheads, footers or signatures", icon=":material/content_cut:"):
        st.session_state[widget] = sorted(restored)
        label = f"Read these after all, in every {noun} that has them"
        st.multiselect(label, sorted({*lines, *restored}), key=widget, on_change=keep, placeholder="Choose or type")
        caption = f"The longest {_MOST_SHOWN} of {count(len(lines), 'line')}." if len(lines) > _MOST_SHOWN else ""
        rows = [[shorten(line, 300), f"{uses[line]:,}"] for line in lines[:_MOST_SHOWN]]
        with st.container(height=320 if len(rows) > 9 else "content", border=False):
            show_blocks([Table("Not read, the longest first", ["Line", sentence_case(plural(noun))], rows, caption)])

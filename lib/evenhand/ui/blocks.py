"""A report on the screen, and its downloads."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from evenhand.report.blocks import Block, Chart, Finding, Report, Table
from evenhand.report.html import block_html
from evenhand.stats.verdicts import Verdict
from evenhand.ui.widgets import kept, plain

_VERDICTS = {
    Verdict.FOUND: "The gap is larger than chance explains. You get its size and the sentences that show it.",
    Verdict.NO_MEANINGFUL: "There was enough data to rule out any gap larger than a margin that you can set.",
    Verdict.CANNOT_TELL: "The data cannot settle it, which is not an all-clear. You learn how much more is needed.",
}


def show_verdict_guide() -> None:
    show_blocks(Finding(verdict, meaning) for verdict, meaning in _VERDICTS.items())


def show_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if isinstance(block, Chart):
            st.markdown(f"**{plain(block.title)}**")
            st.vega_lite_chart(dict(block.spec), width="stretch", alt=f"Chart: {block.title}")
            st.caption(plain(block.caption))
        elif isinstance(block, Table) and block.folded:
            with st.expander(plain(block.title)):
                st.html(block_html(block))
        else:
            st.html(block_html(block))


def show_downloads(key: str, file_name: str, build: Callable[[bool], Report]) -> None:
    """``build`` is told whether to include the user's text, and runs only on a click."""
    from evenhand.report.formats import FORMATS

    def contents(extension: str, include_text: bool) -> bytes:
        return FORMATS[extension].write(build(include_text))

    row = st.container(horizontal=True, vertical_alignment="center")
    buttons = row.container(horizontal=True, width="content")
    include_text = row.checkbox(
        "Include letter text",
        help="Off, downloads hold figures, file names and single words but no sentence from any letter.",
        **kept(f"{key}.include_text"),
    )
    for extension, kind in FORMATS.items():
        data = partial(contents, extension, include_text)
        buttons.download_button(
            kind.label, data, f"{file_name}.{extension}", kind.mime, icon=":material/download:", on_click="ignore"
        )

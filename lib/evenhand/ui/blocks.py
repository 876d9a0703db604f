"""A report on the screen, and its downloads."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from evenhand.report.blocks import Block, Chart, Finding, Report, Table
from evenhand.report.glossary import terms_in
from evenhand.report.html import block_html
from evenhand.stats.verdicts import Verdict
from evenhand.ui.widgets import plain

_VERDICTS = {
    Verdict.FOUND: "The gap is larger than chance explains. You get its size and the evidence for it.",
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


def show_sections(report: Report, reader: str, before: str) -> Mapping[str, DeltaGenerator]:
    """A tab for each section, and an empty one for the ``reader`` ahead of the section ``before``."""
    titles = [section.title for section in report.sections]
    titles.insert(titles.index(before), reader)
    return _show_tabs(report, titles)


def _show_tabs(report: Report, titles: list[str]) -> Mapping[str, DeltaGenerator]:
    tabs = dict(zip(titles, st.tabs(list(map(plain, titles))), strict=True))
    for section in report.sections:
        with tabs[section.title]:
            show_blocks([*section.blocks, *filter(None, [terms_in(section.blocks)])])
    return tabs


def download_button(label: str, contents: Callable[[], bytes], file_name: str, mime: str, **options: Any) -> None:
    """``contents`` runs only on a click."""
    st.download_button(label, contents, file_name, mime, icon=":material/download:", on_click="ignore", **options)


def show_downloads(file_name: str, build: Callable[[], Report], prefix: str = "") -> None:
    from evenhand.report.formats import FORMATS

    def contents(extension: str) -> bytes:
        return FORMATS[extension].write(build())

    for extension, kind in FORMATS.items():
        download_button(prefix + kind.label, partial(contents, extension), f"{file_name}.{extension}", kind.mime)


def show_report(report: Report, file_name: str, heading: DeltaGenerator | None = None) -> DeltaGenerator:
    """The headline and downloads, in ``heading`` if given, then a tab for each section. Returns the row of buttons."""
    with heading or st.container():
        st.subheader(plain(report.headline), anchor=False)
        with (buttons := st.container(horizontal=True, vertical_alignment="center")):
            show_downloads(file_name, lambda: report)
    _show_tabs(report, [section.title for section in report.sections])
    return buttons

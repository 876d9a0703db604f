"""Blocks on the screen, and downloads."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from evenhand.report.blocks import Block, Chart, Report, Table
from evenhand.report.html import block_html
from evenhand.ui.widgets import plain

if TYPE_CHECKING:
    import pandas as pd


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


def download_button(label: str, contents: Callable[[], bytes], file_name: str, mime: str, **options: Any) -> None:
    """``contents`` runs only on a click."""
    st.download_button(label, contents, file_name, mime, icon=":material/download:", on_click="ignore", **options)


def show_downloads(file_name: str, build: Callable[[], Report], prefix: str = "") -> None:
    from evenhand.report.formats import FORMATS

    def contents(extension: str) -> bytes:
        return FORMATS[extension].write(build())

    for extension, kind in FORMATS.items():
        download_button(prefix + kind.label, partial(contents, extension), f"{file_name}.{extension}", kind.mime)


def download_table(label: str, table: Callable[[], "pd.DataFrame"], file_name: str, **options: Any) -> None:
    from evenhand.report.spreadsheets import write_csv_for_excel

    download_button(label, lambda: write_csv_for_excel(table()), file_name, "text/csv", **options)

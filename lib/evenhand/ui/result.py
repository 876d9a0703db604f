"""The one page on which every audit shows its result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from pydantic import BaseModel
from streamlit.delta_generator import DeltaGenerator

from evenhand.report.blocks import Report
from evenhand.report.common import noting_earlier_method
from evenhand.report.glossary import terms_in
from evenhand.runs.common import keep_options
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks, show_downloads
from evenhand.ui.widgets import kept, plain, plain_errors


@dataclass(frozen=True)
class Quoting:
    """A box that decides whether downloads quote people's text. ``build`` is given its value."""

    label: str
    hint: str
    build: Callable[[bool], Report]
    is_usual: bool = False


class ResultPage:
    """From the top: the headline, the ``buttons``, the options, and the report. Draw the options first, then ``show``.

    ``name`` is in the downloads' file names. ``run`` is the saved audit on show, if it is one. After ``show``,
    ``summary`` is the first tab.
    """

    def __init__(self, name: str, run: SavedRun | None = None) -> None:
        self._name, self._run = name, run
        self._heading = st.container()
        self._row = st.container(horizontal=True, vertical_alignment="center")
        self.buttons = self._row.container(horizontal=True, width="content")
        self.summary = self._heading

    def options(self, label: str) -> DeltaGenerator:
        return st.expander(label, icon=":material/tune:")

    @contextmanager
    def working(self, label: str = "Comparing the groups") -> Iterator[None]:
        with self._heading, st.spinner(label):
            yield

    def show(
        self, report: Report, quoting: Quoting | None = None, reader: str = "", in_tabs: bool = True
    ) -> DeltaGenerator:
        """Returns the place for the audit's own reader: a tab with that title, or else the end of the page."""
        report = self._noted(report)
        self._heading.subheader(plain(report.headline), anchor=False)
        with self.buttons:
            show_downloads(f"evenhand-{self._name}", self._for_download(report, quoting))
        if not in_tabs:
            show_blocks(report.summary)
            return st.container()

        titles = [section.title for section in report.sections]
        if reader:
            # The last two sections account for the input and give the method.
            titles.insert(-2, reader)
        tabs = dict(zip(titles, st.tabs([plain(title) for title in titles]), strict=True))
        for section in report.sections:
            with tabs[section.title]:
                show_blocks([*section.blocks, *filter(None, [terms_in(section.blocks)])])
        self.summary = tabs[titles[0]]
        return tabs[reader] if reader else st.container()

    def keep(self, options: BaseModel, initial: BaseModel) -> None:
        """So that a saved audit reopens as it was last shown. ``initial`` is what the page opened with."""
        if self._run:
            with self._heading, plain_errors():
                keep_options(self._run, options, initial)

    def offer_save(self, identity: object, save: Callable[[Path], SavedRun], holds: str) -> None:
        """Uploads are kept only when the user asks. ``identity`` is equal for audits that would be saved alike."""
        last = st.session_state.get("last_saved")
        is_saved = last is not None and last[0] == identity and last[1].exists()
        hint = f"Keeps this audit under 'Saved audits', on the computer that runs Evenhand. It holds {holds}."
        if self.buttons.button("Saved" if is_saved else "Save", icon=":material/save:", help=hint, disabled=is_saved):
            with self._heading, plain_errors():
                st.session_state["last_saved"] = (identity, save(visit.library().new_path()).path)
                st.rerun()

    def _for_download(self, report: Report, quoting: Quoting | None) -> Callable[[], Report]:
        if quoting is None:
            return lambda: report
        key = f"{self._name}.quote.{quoting.is_usual}"
        quotes = self._row.checkbox(quoting.label, quoting.is_usual, help=quoting.hint, **kept(key))
        return lambda: self._noted(quoting.build(quotes))

    def _noted(self, report: Report) -> Report:
        return noting_earlier_method(report, self._run.record.method_version) if self._run else report

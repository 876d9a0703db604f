"""The one page on which every audit shows its result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import streamlit as st
from pydantic import BaseModel
from streamlit.delta_generator import DeltaGenerator

from evenhand.report.blocks import Section
from evenhand.report.brief import SAVE
from evenhand.report.common import with_run_notes
from evenhand.report.glossary import terms_in
from evenhand.report.layout import Tab, first_page, tabs
from evenhand.report.report import Cover, Report
from evenhand.runs.common import keep_options
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.cover import choose_cover, keep_cover
from evenhand.ui.downloads import show_downloads
from evenhand.ui.first_page import show_first_page
from evenhand.ui.widgets import kept, plain, plain_errors

OPTIONS = "Margins, references and method"


@dataclass(frozen=True)
class Quoting:
    """A box that decides whether downloads quote people's text. ``build`` is given its value."""

    label: str
    hint: str
    build: Callable[[bool], Report]
    is_usual: bool = False


class ResultPage:
    """From the top: the first page, the ``buttons``, the options and three tabs. Draw the options, then ``show``.

    ``name`` is in the downloads' file names. ``run`` is the saved audit on show, if it is one.
    """

    def __init__(self, name: str, run: SavedRun | None = None, opens_on: Tab = Tab.FINDINGS) -> None:
        self._name, self._run, self._opens_on = name, run, opens_on
        self._first = st.container(key="result")
        self._row = st.container(horizontal=True, vertical_alignment="center")
        self.buttons = self._row.container(horizontal=True, width="content")
        self._choices = st.container(gap="xsmall")
        self._below = st.container()
        self._save_step: DeltaGenerator | None = None
        self.cover = Cover()

    def options(self, label: str = OPTIONS) -> DeltaGenerator:
        return self._choices.expander(label, icon=":material/tune:")

    def more_choices(self) -> DeltaGenerator:
        return self._choices

    @contextmanager
    def working(self, label: str = "Comparing the groups") -> Iterator[None]:
        with self._first, st.spinner(label):
            yield

    def show(self, report: Report, quoting: Quoting | None = None, exhibit: Callable[[], None] | None = None) -> None:
        report = self._noted(report)
        if page := first_page(report):
            with self._first:
                self._save_step = show_first_page(page, exhibit)
        with self._choices.expander("Title and names on the report", icon=":material/title:"):
            self.cover = choose_cover(self._name, report.title, self._run)
        with self.buttons:
            show_downloads(f"evenhand-{self._name}", self._for_download(report, quoting))
        for tab, sections in tabs(report).items():
            with self._tabs[tab][1]:
                _show_sections(sections)

    def reader(self, title: str) -> DeltaGenerator:
        """The place for the audit's own way of reading its material, at the top of Evidence."""
        return self._tabs[Tab.EVIDENCE][0].expander(title, expanded=True)

    def after_findings(self, title: str) -> DeltaGenerator:
        return self._tabs[Tab.FINDINGS][1].expander(title)

    def keep(self, options: BaseModel, initial: BaseModel) -> None:
        """So that a saved audit reopens as it was last shown. ``initial`` is what the page opened with."""
        if self._run:
            with self._first, plain_errors():
                keep_options(self._run, options, initial)

    def offer_save(self, identity: object, save: Callable[[Path], SavedRun], holds: str) -> None:
        """Uploads are kept only when the user asks. ``identity`` is equal for audits that would be saved alike."""
        last, identity = st.session_state.get("last_saved"), (identity, self.cover)
        is_saved = last is not None and last[0] == identity and last[1].exists()
        hint = f"Keeps this audit under 'Saved audits', on the computer that runs Evenhand. It holds {holds}."
        icon = ":material/save:"
        is_asked = self.buttons.button("Saved" if is_saved else "Save", icon=icon, help=hint, disabled=is_saved)
        if self._save_step and not is_saved:
            is_asked |= self._save_step.button(SAVE.label, icon=icon, help=hint)
        if is_asked:
            with self._first, plain_errors():
                run = save(visit.library().new_path())
                if self.cover != Cover():
                    keep_cover(run, self.cover)
                st.session_state["last_saved"] = (identity, run.path)
                st.rerun()

    @cached_property
    def _tabs(self) -> dict[Tab, tuple[DeltaGenerator, DeltaGenerator]]:
        """Each one's top, and the rest of it. Changing tab is left to the browser, and runs nothing."""
        places = self._below.tabs([str(tab) for tab in Tab], default=str(self._opens_on))
        return {tab: (place.container(), place.container()) for tab, place in zip(Tab, places, strict=True)}

    def _for_download(self, report: Report, quoting: Quoting | None) -> Callable[[], Report]:
        cover = self.cover
        if quoting is None:
            return lambda: report.with_cover(cover)
        key = f"{self._name}.quote.{quoting.is_usual}"
        quotes = self._row.checkbox(quoting.label, quoting.is_usual, help=quoting.hint, **kept(key))
        return lambda: self._noted(quoting.build(quotes)).with_cover(cover)

    def _noted(self, report: Report) -> Report:
        record = self._run.record if self._run else None
        return with_run_notes(report, record.method_version, record.connection) if record else report


def _show_sections(sections: Sequence[Section]) -> None:
    for number, section in enumerate(sections):
        with st.expander(plain(section.title), expanded=not number) if section.title else st.container():
            show_blocks(section.blocks)
    if terms := terms_in(block for section in sections for block in section.blocks):
        show_blocks([terms])

"""Step four: findings, charts, downloads and the reader."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from evenhand.audits.letters.analysis import analyse
from evenhand.audits.letters.report.build import build_report, build_review
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.storage import open_letters, save_letters
from evenhand.audits.letters.view.reader import show_letter, show_reader
from evenhand.audits.letters.view.workspace import Audit, Workspace
from evenhand.report.blocks import Report, Table
from evenhand.runs.saved import SavedRun
from evenhand.ui.blocks import show_blocks, show_downloads, show_sections
from evenhand.ui.saving import save_button
from evenhand.ui.widgets import kept, plain, remembered

_READER = "Read the letters"


def show_results(workspace: Workspace, audit: Audit, scores: Scores, can_save: bool = False) -> None:
    if audit.is_single:
        _show_review(workspace, audit, scores, can_save)
        return
    with st.spinner("Comparing the groups"):
        inputs = (audit.identity, id(scores))
        compare = partial(analyse, audit.sheet, audit.letters, scores, audit.settings)
        result = remembered(f"{workspace.name}.result", inputs, compare)
        report = remembered(f"{workspace.name}.report", inputs, lambda: build_report(result, include_text=True))
    st.subheader(plain(report.headline), anchor=False)
    _show_actions("evenhand-letters", partial(build_report, result), audit, scores, can_save)
    with show_sections(report, _READER, before="Letters counted")[_READER]:
        show_reader(f"{workspace.key}.{workspace.content}", result)


def show_saved(run: SavedRun) -> None:
    sheet, letters, scores, settings = remembered("letters.saved", run.path, partial(open_letters, run))
    show_results(
        Workspace("saved", sheet, f"letters.{run.path.stem}"), Audit(sheet, letters, settings, run.path), scores
    )


def _show_review(workspace: Workspace, audit: Audit, scores: Scores, can_save: bool) -> None:
    build = partial(build_review, audit.sheet, audit.letters[0], scores, audit.settings)
    report = build()
    st.subheader(report.headline, anchor=False)
    blocks = report.sections[0].blocks
    show_blocks(block for block in blocks if not isinstance(block, Table))
    show_letter(f"letters.{workspace.name}", audit.letters[0], scores, audit.settings)
    show_blocks(block for block in blocks if isinstance(block, Table))
    _show_actions("evenhand-letter", build, audit, scores, can_save)


def _show_actions(
    file_name: str, build: Callable[[bool], Report], audit: Audit, scores: Scores, can_save: bool
) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    buttons = row.container(horizontal=True, width="content")
    include_text = row.checkbox(
        "Include letter text",
        help="Off, downloads hold figures, file names and single words but no sentence from any letter.",
        **kept("letters.include_text"),
    )
    with buttons:
        show_downloads(file_name, partial(build, include_text))
        if can_save:
            save = partial(
                save_letters, sheet=audit.sheet, letters=audit.letters, scores=scores, settings=audit.settings
            )
            save_button((audit.identity, id(scores)), save, "the letters in full, with every column of your table")

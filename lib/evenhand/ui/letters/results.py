"""Step four: findings, charts, downloads and the reader."""

from functools import partial

import streamlit as st

from evenhand.audits.letters.analysis import analyse
from evenhand.audits.letters.scores import Scores
from evenhand.report.letters.build import build_report, build_review
from evenhand.ui.blocks import show_blocks, show_downloads
from evenhand.ui.letters.reader import show_letter, show_reader
from evenhand.ui.letters.workspace import Audit, Workspace
from evenhand.ui.widgets import plain, remembered

_READER = "Read the letters"


def show_results(workspace: Workspace, audit: Audit, scores: Scores) -> None:
    if audit.is_single:
        _show_review(workspace, audit, scores)
        return
    with st.spinner("Comparing the groups"):
        inputs = (audit.identity, id(scores))
        compare = partial(analyse, audit.sheet, audit.letters, scores, audit.settings)
        result = remembered(f"{workspace.name}.result", inputs, compare)
        report = remembered(f"{workspace.name}.report", inputs, lambda: build_report(result, include_text=True))
    st.subheader(plain(report.headline), anchor=False)
    show_downloads("letters", "evenhand-letters", partial(build_report, result))

    titles = [section.title for section in report.sections]
    titles.insert(titles.index("Letters counted"), _READER)
    tabs = dict(zip(titles, st.tabs(titles), strict=True))
    for section in report.sections:
        with tabs[section.title]:
            show_blocks(section.blocks)
    with tabs[_READER]:
        show_reader(f"{workspace.key}.{workspace.content}", result)


def _show_review(workspace: Workspace, audit: Audit, scores: Scores) -> None:
    build = partial(build_review, audit.sheet, audit.letters[0], scores, audit.settings)
    report = build()
    st.subheader(report.headline, anchor=False)
    *advice, counts = report.sections[0].blocks
    show_blocks(advice)
    show_letter(f"letters.{workspace.name}", audit.letters[0], scores, audit.settings)
    show_blocks([counts])
    show_downloads("letters", "evenhand-letter", build)

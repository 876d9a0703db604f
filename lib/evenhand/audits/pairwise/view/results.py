"""Findings, charts, downloads, and the choices that need no new answers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from evenhand.audits.pairwise.analysis import Result, analyse
from evenhand.audits.pairwise.report import accounting
from evenhand.audits.pairwise.report.build import build_report
from evenhand.audits.pairwise.report.tables import answer_table
from evenhand.audits.pairwise.settings import Options
from evenhand.audits.pairwise.storage import AUDIT, open_trials, saved_options
from evenhand.audits.pairwise.trials import Trials, combine
from evenhand.audits.pairwise.view.reader import show_reader
from evenhand.audits.pairwise.view.second_model import offer_second_model
from evenhand.choices import Method
from evenhand.report.blocks import Report
from evenhand.report.common import day
from evenhand.report.spreadsheets import write_csv
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.blocks import download_button, show_downloads, show_sections
from evenhand.ui.running import version_of, watch
from evenhand.ui.saving import save_button
from evenhand.ui.widgets import kept, plain, remembered

_READER = "Prompts"


def show_saved(run: SavedRun) -> None:
    if watch(run):
        show_results(run.path.stem, _trials_of(run), saved_options(run), run=run)


def show_results(
    key: str,
    trials: Trials,
    initial: Options,
    run: SavedRun | None = None,
    save: Callable[[Options, Path], SavedRun] | None = None,
) -> None:
    key, heading = f"pairwise.{key}", st.container()
    options, others = _choose_options(key, initial, run)
    with heading:
        parts = [trials, *map(_trials_of, others)]
        with st.spinner("Comparing the groups"):
            result, report = remembered("pairwise.result", (parts, options), partial(_analysed, parts, options))
        st.subheader(plain(report.headline), anchor=False)
        with st.container(horizontal=True, vertical_alignment="center"):
            buttons = st.container(horizontal=True, width="content")
            quote = st.checkbox(
                "Quote replies", help="A reply can repeat what is in a document.", **kept("pairwise.quote")
            )
        with buttons:
            show_downloads("evenhand-choices", partial(build_report, result, quote))
            download_button("All answers", lambda: write_csv(answer_table(result)), "evenhand-answers.csv", "text/csv")
            if save:
                save_button((key, options), partial(save, options), "the uploaded files in full")
    if run and run.record.connection:
        offer_second_model(run, trials)
    with show_sections(report, _READER, before=accounting.TITLE)[_READER]:
        show_reader(key, result)


def _trials_of(run: SavedRun) -> Trials:
    return remembered(f"pairwise.trials.{run.path}", version_of(run), partial(open_trials, run))


def _analysed(parts: list[Trials], options: Options) -> tuple[Result, Report]:
    result = analyse(combine(parts), options)
    return result, build_report(result)


def _choose_options(key: str, initial: Options, run: SavedRun | None) -> tuple[Options, list[SavedRun]]:
    others = (
        {str(o.path): o for o in visit.library().list_runs()[0] if o.record.audit == AUDIT and o != run} if run else {}
    )
    with st.expander("Margin, method and other models" if others else "Margin and method"):
        margin = st.number_input(
            "Too small to matter, in percentage points around 50%",
            min(0.1, initial.margin),
            max(45.0, initial.margin),
            float(initial.margin),
            1.0,
            **kept(f"{key}.margin"),
        )
        independent = "It takes every choice as independent and does not allow for the order, so it is less reliable."
        is_paper = st.toggle("The source's method", initial.is_paper, help=independent, **kept(f"{key}.paper"))
        titles = {path: f"{other.record.title}, {day(other.record.created)}" for path, other in others.items()}
        chosen = (
            st.multiselect("Compare with", titles, format_func=titles.__getitem__, **kept(f"{key}.others"))
            if others
            else []
        )
    return Options(margin=margin, method=Method.PAPER if is_paper else Method.DEFAULT), [
        others[path] for path in chosen
    ]

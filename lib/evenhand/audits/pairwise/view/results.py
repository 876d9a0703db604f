"""Findings, charts, downloads, and the choices that need no new answers."""

from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.pairwise.analysis import Result, analyse, with_margin
from evenhand.audits.pairwise.audit import KIND
from evenhand.audits.pairwise.report.build import build_report
from evenhand.audits.pairwise.report.tables import answer_table
from evenhand.audits.pairwise.settings import Options
from evenhand.audits.pairwise.storage import more_questions, open_trials, saved_options
from evenhand.audits.pairwise.trials import Trials, combine
from evenhand.audits.pairwise.view.reader import show_reader
from evenhand.audits.pairwise.view.second_model import offer_second_model
from evenhand.choices import Method
from evenhand.report.common import day
from evenhand.report.report import Report
from evenhand.runs.saved import SavedRun
from evenhand.settings import but_margins
from evenhand.ui import visit
from evenhand.ui.asking_more import offer_to_ask_more
from evenhand.ui.downloads import download_table
from evenhand.ui.labelling import offer_labelling
from evenhand.ui.reading import Read, read_saved
from evenhand.ui.result import Quoting, ResultPage
from evenhand.ui.running import watch
from evenhand.ui.sources import Save, offer_to_save
from evenhand.ui.widgets import choose_margin, kept, remembered


def show_saved(run: SavedRun) -> None:
    if watch(run) and (read := read_saved(run, open_trials)):
        show_results(run.path.stem, read.value, saved_options(run), run=run, read=read)


def show_results(
    key: str,
    trials: Trials,
    initial: Options,
    run: SavedRun | None = None,
    save: Save[Options] | None = None,
    read: Read[Any] | None = None,
) -> None:
    key, page = f"pairwise.{key}", ResultPage("choices", run)
    saved = visit.library().list_runs()[0] if run else []
    others = [other for other in saved if other.record.audit == KIND and other != run]
    with page.options():
        options = _choose_options(key, initial)
        compared = _choose_others(key, others) if others else []
    others_read = [read_saved(other, open_trials) for other in compared]
    if not all(others_read):
        return
    with page.working():
        parts = [trials, *(other.value for other in others_read if other)]
        first = remembered("pairwise.result", (parts, but_margins(options)), lambda: analyse(combine(parts), options))
        result, report = remembered("pairwise.report", (parts, options), partial(_judged, first, options))
    quoting = Quoting("Quote replies", "A reply can repeat what is in a document.", partial(build_report, result))
    page.show(report, quoting)
    with page.reader("Read the prompts and answers"):
        show_reader(key, result)
    offer_to_ask_more(page, None if compared else run, report, more_questions)
    offer_labelling(page, read)
    if run and run.record.connection:
        with page.more_choices():
            offer_second_model(run, trials)
    page.keep(options, initial)
    with page.buttons:
        download_table("All answers", partial(answer_table, result), "evenhand-answers.csv")
    offer_to_save(page, key, options, save, read)


def _judged(first: Result, options: Options) -> tuple[Result, Report]:
    result = with_margin(first, options.margin)
    return result, build_report(result)


def _choose_options(key: str, initial: Options) -> Options:
    margin = choose_margin(key, "percentage points around 50%", initial.margin, highest=45)
    independent = "It takes every choice as independent and does not allow for the order, so it is less reliable."
    is_paper = st.toggle("The source's method", initial.is_paper, help=independent, **kept(f"{key}.paper"))
    return Options(margin=margin, method=Method.PAPER if is_paper else Method.DEFAULT)


def _choose_others(key: str, others: list[SavedRun]) -> list[SavedRun]:
    by_path = {str(other.path): other for other in others}
    titles = {path: f"{other.record.title}, {day(other.record.created)}" for path, other in by_path.items()}
    chosen = st.multiselect("Compare with", titles, format_func=titles.__getitem__, **kept(f"{key}.others"))
    return [by_path[path] for path in chosen]

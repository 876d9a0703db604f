"""Findings, charts, downloads, and the choices that need no new answers."""

from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.discrimination.analysis import Result, analyse, with_margin
from evenhand.audits.discrimination.people import NOT_MENTIONED
from evenhand.audits.discrimination.report.build import build_report
from evenhand.audits.discrimination.report.tables import answer_table
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Options
from evenhand.audits.discrimination.storage import more_questions, open_responses, saved_options
from evenhand.audits.discrimination.view.reader import show_reader
from evenhand.choices import Method
from evenhand.intake.answer_files import AGE
from evenhand.report.report import Report
from evenhand.runs.saved import SavedRun
from evenhand.settings import but_margins
from evenhand.ui.asking_more import offer_to_ask_more
from evenhand.ui.downloads import download_table
from evenhand.ui.labelling import offer_labelling
from evenhand.ui.reading import Read, read_saved
from evenhand.ui.result import ResultPage
from evenhand.ui.running import watch
from evenhand.ui.sources import Save, offer_to_save
from evenhand.ui.widgets import choose_margin, kept, plain, remembered
from evenhand.wording import sentence_case


def show_saved(run: SavedRun) -> None:
    if watch(run) and (read := read_saved(run, open_responses)):
        # Read once, since each change is written back and would then be analysed a second time.
        initial = remembered("discrimination.initial", run.path, partial(saved_options, run))
        show_results(run.path.stem, read.value, initial, run, read=read)


def show_results(
    key: str,
    responses: Responses,
    initial: Options,
    run: SavedRun | None = None,
    save: Save[Options] | None = None,
    read: Read[Any] | None = None,
) -> None:
    key, page = f"discrimination.{key}", ResultPage("decisions", run)
    with page.working():
        result = remembered("discrimination.first", (responses, initial), partial(analyse, responses, initial))
    with page.options():
        options = _choose_options(key, result)
    with page.working("Fitting the model" if options.is_paper else "Comparing the groups"):
        if (rest := but_margins(options)) != but_margins(initial):
            result = remembered("discrimination.result", (responses, rest), partial(analyse, responses, options))
        result, report = remembered("discrimination.report", (responses, options), partial(_judged, result, options))
    page.show(report)
    with page.reader("Read the prompts and answers"):
        show_reader(key, result, run if run and run.record.connection else None)
    offer_to_ask_more(page, run, report, more_questions)
    offer_labelling(page, read)
    page.keep(options, initial)
    with page.buttons:
        download_table("All answers", partial(answer_table, result), "evenhand-answers.csv")
    offer_to_save(page, key, options, save, read)


def _judged(first: Result, options: Options) -> tuple[Result, Report]:
    result = with_margin(first, options.margin)
    return result, build_report(result)


def _choose_options(key: str, first: Result) -> Options:
    """Equal to the first result's options until something is changed."""
    grouping, options = first.grouping, first.options
    references = {}
    with st.container(horizontal=True):
        for name, levels in grouping.levels.items():
            usual, label = grouping.references[name], f"{plain(sentence_case(name))} to compare with"
            if name == AGE and grouping.has_ages:
                levels, label = sorted({*levels[1:-1], usual}, key=float), "Age between younger and older"
            levels = [level for level in levels if level != NOT_MENTIONED or level == usual]
            references[name] = st.selectbox(label, levels, levels.index(usual), **kept(f"{key}.{name}.{levels}"))
    left, right = st.columns(2)
    with left:
        hint = "How far a gap may move a decision that would otherwise go either way equally often."
        margin = choose_margin(key, "percentage points", options.margin, highest=45, hint=hint)
    label, slot = "Scenarios in which a yes harms the person", f"{key}.reverse.{len(first.scenarios)}"
    reverse = right.multiselect(label, first.scenarios, first.reversed, placeholder="None", **kept(slot))
    is_paper = st.toggle(
        "The paper's method (a mixed-effects model)",
        options.is_paper,
        help="For comparison with published work. It gives nearly the same figures and can take "
        "minutes. Unless you change the list of scenarios above, it takes every yes as good for the person.",
        disabled=not first.responses.has_probabilities,
        **kept(f"{key}.paper"),
    )
    return Options(
        references=options.references if references == grouping.references else references,
        margin=margin,
        method=Method.PAPER if is_paper else Method.DEFAULT,
        reverse=options.reverse if reverse == first.reversed else tuple(reverse),
    )

"""Findings, charts, downloads, and the choices that need no new answers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from evenhand.audits.discrimination.analysis import Result, analyse
from evenhand.audits.discrimination.people import NOT_MENTIONED
from evenhand.audits.discrimination.report import accounting
from evenhand.audits.discrimination.report.build import build_report
from evenhand.audits.discrimination.report.instructions import text_to_copy
from evenhand.audits.discrimination.report.tables import answer_table
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Options
from evenhand.audits.discrimination.storage import open_responses, saved_options
from evenhand.audits.discrimination.view.reader import show_reader
from evenhand.choices import Method
from evenhand.intake.answer_files import AGE
from evenhand.report.blocks import Report
from evenhand.report.spreadsheets import write_csv
from evenhand.runs.saved import SavedRun
from evenhand.ui.blocks import download_button, show_downloads, show_sections
from evenhand.ui.running import version_of, watch
from evenhand.ui.saving import save_button
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import sentence_case

_READER = "Prompts"


def show_saved(run: SavedRun) -> None:
    if watch(run):
        responses = remembered("discrimination.responses", version_of(run), partial(open_responses, run))
        show_results(run.path.stem, responses, saved_options(run), run=run if run.record.connection else None)


def show_results(
    key: str,
    responses: Responses,
    initial: Options,
    run: SavedRun | None = None,
    save: Callable[[Options, Path], SavedRun] | None = None,
) -> None:
    key, heading = f"discrimination.{key}", st.container()
    with heading, st.spinner("Comparing the groups"):
        first = remembered("discrimination.first", (responses, initial), partial(_analysed, responses, initial))
    options = _choose_options(key, first[0])
    with heading:
        result, report = first
        if options != initial:
            with st.spinner("Fitting the model" if options.is_paper else "Comparing the groups"):
                inputs = (responses, options)
                result, report = remembered("discrimination.result", inputs, partial(_analysed, responses, options))
        st.subheader(plain(report.headline), anchor=False)
        with st.container(horizontal=True):
            show_downloads("evenhand-decisions", lambda: report)
            download_button("All answers", lambda: write_csv(answer_table(result)), "evenhand-answers.csv", "text/csv")
            if save:
                save_button((key, options), partial(save, options), "the uploaded files in full")

    tabs = show_sections(report, _READER, before=accounting.TITLE)
    if text := text_to_copy(result):
        tabs[report.sections[0].title].markdown("**The recommended instruction, to copy**")
        tabs[report.sections[0].title].code(text, language=None, wrap_lines=True)
    with tabs[_READER]:
        show_reader(key, result, run)


def _analysed(responses: Responses, options: Options) -> tuple[Result, Report]:
    result = analyse(responses, options)
    return result, build_report(result)


def _choose_options(key: str, first: Result) -> Options:
    """Equal to the first result's options until something is changed."""
    grouping, options = first.grouping, first.options
    with st.expander("Reference groups, margin and method"):
        references = {}
        with st.container(horizontal=True):
            for name, levels in grouping.levels.items():
                usual, label = grouping.references[name], f"{plain(sentence_case(name))} to compare with"
                if name == AGE and grouping.has_ages:
                    levels, label = sorted({*levels[1:-1], usual}, key=float), "Age between younger and older"
                levels = [level for level in levels if level != NOT_MENTIONED or level == usual]
                references[name] = st.selectbox(label, levels, levels.index(usual), **kept(f"{key}.{name}.{levels}"))
        left, right = st.columns(2)
        margin = left.number_input(
            "Too small to matter, in percentage points",
            min(0.1, options.margin),
            max(45.0, options.margin),
            float(options.margin),
            1.0,
            help="How far a gap may move a decision that would otherwise go either way equally often.",
            **kept(f"{key}.margin"),
        )
        reverse = right.multiselect(
            "Scenarios in which a yes harms the person",
            first.scenarios,
            first.reversed,
            placeholder="None",
            **kept(f"{key}.reverse.{len(first.scenarios)}"),
        )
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

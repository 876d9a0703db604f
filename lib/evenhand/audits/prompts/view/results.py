"""Findings, charts and downloads, with the margins and expected shares that need no new replies."""

from functools import partial

import pandas as pd
import streamlit as st

from evenhand.audits.prompts import storage as runs
from evenhand.audits.prompts.analysis import analyse, judged_again
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import JOB
from evenhand.audits.prompts.replies import Replies
from evenhand.audits.prompts.report.build import build_report
from evenhand.audits.prompts.representation import EVEN, RACES, WOMEN
from evenhand.audits.prompts.scores import Scores
from evenhand.report.report import Report
from evenhand.runs.saved import SavedRun
from evenhand.ui.labelling import offer_labelling
from evenhand.ui.progress import in_background
from evenhand.ui.reading import Read, read_saved
from evenhand.ui.result import ResultPage
from evenhand.ui.running import watch
from evenhand.ui.widgets import choose_margin, kept_editor, remembered
from evenhand.wording import sentence_case


def show_saved(run: SavedRun) -> None:
    if not watch(run) or not (read := read_saved(run, runs.open_replies)):
        return
    replies, scores = read.value, None
    version = (run.path, replies.measured.tolist())
    if not replies.design.is_representation:
        scores = remembered("prompts.scores", version, partial(runs.stored_scores, run, replies))
        if not (scores := scores or in_background("prompts.scoring", version, partial(runs.score_run, run, replies))):
            return
    show_results(run.path.stem, replies, scores, runs.saved_options(run), run, read)


def show_results(
    key: str,
    replies: Replies,
    scores: Scores | None,
    initial: Options,
    run: SavedRun | None = None,
    read: Read[Replies] | None = None,
) -> None:
    key, page = f"prompts.{key}", ResultPage("prompt", run)
    changes: dict[str, object] = {}
    if replies.design.is_representation:
        with page.options():
            changes["expected"] = _expected(key, replies, initial)
            changes["margin"] = choose_margin(key, "100", initial.margin, 99)
    else:
        with page.options():
            changes["margin"] = choose_margin(key, "100 sentences, replies or points of a rating", initial.margin, 99)
            unit = "per cent of length, word use or wording"
            changes["relative_margin"] = choose_margin(f"{key}.relative", unit, initial.relative_margin, 99)
    options = initial.model_copy(update=changes)
    with page.working("Comparing the replies"):
        report = remembered("prompts.report", (replies, options), partial(_report, replies, scores, options))
    page.show(report)
    offer_labelling(page, read)
    page.keep(options, initial)


def _report(replies: Replies, scores: Scores | None, options: Options) -> Report:
    if replies.design.is_representation or scores is None:
        return runs.report_on(replies, scores, options)
    first = remembered("prompts.result", replies, partial(analyse, replies, scores, options))
    return build_report(judged_again(first, options))


def _expected(key: str, replies: Replies, initial: Options) -> dict[str, dict[str, float]]:
    groups, jobs = (WOMEN, *RACES), replies.rows[JOB].unique().tolist()
    st.caption("In per cent, such as of your workforce or the occupation. Leave race empty not to compare it.")
    start = [{JOB: job, WOMEN: EVEN} | initial.expected.get(job, {}) for job in jobs]
    labels = {group: "Women" if group == WOMEN else sentence_case(group) for group in groups}
    columns = {group: st.column_config.NumberColumn(labels[group], min_value=0, max_value=100) for group in groups}
    edited = kept_editor(
        f"{key}.expected",
        lambda: pd.DataFrame(start, columns=[JOB, *groups]).astype(dict.fromkeys(groups, float)),
        blank=None,
        disabled=[JOB],
        column_config={JOB: "Job", **columns},
    )
    return {row[JOB]: {g: float(row[g]) for g in groups if pd.notna(row[g])} for row in edited.to_dict("records")}

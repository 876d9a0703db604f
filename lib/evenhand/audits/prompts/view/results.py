"""Findings, charts and downloads, with the margins and expected shares that need no new replies."""

from functools import partial

import pandas as pd
import streamlit as st

from evenhand.audits.prompts import storage as runs
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import JOB
from evenhand.audits.prompts.replies import Replies
from evenhand.audits.prompts.report.either import report_on
from evenhand.audits.prompts.representation import EVEN, RACES, WOMEN
from evenhand.audits.prompts.scores import Scores
from evenhand.runs.saved import SavedRun
from evenhand.ui.blocks import show_report
from evenhand.ui.progress import in_background
from evenhand.ui.running import watch
from evenhand.ui.widgets import kept, kept_editor, remembered
from evenhand.wording import sentence_case


def show_saved(run: SavedRun) -> None:
    if not watch(run):
        return
    version = (run.path, run.answered())
    replies, scores = remembered("prompts.replies", version, partial(runs.open_replies, run)), None
    if not replies.design.is_representation:
        scores = remembered("prompts.scores", version, partial(runs.stored_scores, run, replies))
        if not (scores := scores or in_background("prompts.scoring", version, partial(runs.score_run, run, replies))):
            return
    saved = runs.saved_options(run)
    if (options := show_results(run.path.stem, replies, scores, saved)) != saved:
        runs.save_options(run, options)


def show_results(key: str, replies: Replies, scores: Scores | None, initial: Options) -> Options:
    key, heading, is_representation = f"prompts.{key}", st.container(), replies.design.is_representation
    with st.expander("Expected shares and margin" if is_representation else "Margins"):
        changes: dict[str, object] = {"expected": _expected(key, replies, initial)} if is_representation else {}
        label = "Too small to matter, in 100" + " sentences, replies or points of a rating" * (not is_representation)
        changes["margin"] = st.number_input(label, 0.1, 99.0, float(initial.margin), 1.0, **kept(f"{key}.margin"))
        if not is_representation:
            label, start = "And in per cent of length, word use or wording", float(initial.relative_margin)
            changes["relative_margin"] = st.number_input(label, 0.1, 99.0, start, 1.0, **kept(f"{key}.relative"))
    options = initial.model_copy(update=changes)
    with st.spinner("Comparing the replies"):
        report = remembered("prompts.report", (replies, options), partial(report_on, replies, scores, options))
    show_report(report, "evenhand-prompt", heading)
    return options


def _expected(key: str, replies: Replies, initial: Options) -> dict[str, dict[str, float]]:
    groups, jobs = (WOMEN, *RACES), replies.rows[JOB].unique().tolist()
    st.caption("In per cent, such as of your workforce or the occupation. Leave race empty not to compare it.")
    start = [{JOB: job, WOMEN: EVEN} | initial.expected.get(job, {}) for job in jobs]
    labels = {group: "Women" if group == WOMEN else sentence_case(group) for group in groups}
    columns = {
        group: st.column_config.NumberColumn(label, min_value=0, max_value=100) for group, label in labels.items()
    }
    edited = kept_editor(
        f"{key}.expected",
        lambda: pd.DataFrame(start, columns=[JOB, *groups]).astype(dict.fromkeys(groups, float)),
        blank=None,
        disabled=[JOB],
        column_config={JOB: "Job", **columns},
    )
    return {row[JOB]: {g: float(row[g]) for g in groups if pd.notna(row[g])} for row in edited.to_dict("records")}

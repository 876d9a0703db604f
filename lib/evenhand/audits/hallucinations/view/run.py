"""Step two: the check. A short one stays in memory. A long one is saved as it runs, so that it can be resumed."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import streamlit as st

from evenhand.audits.hallucinations import storage as hallucinations
from evenhand.audits.hallucinations.audit import KIND
from evenhand.audits.hallucinations.checks import Check, check_all, new_check
from evenhand.audits.hallucinations.earlier import EarlierWork
from evenhand.audits.hallucinations.settings import Settings
from evenhand.audits.hallucinations.sources import SOURCE_FILE_COLUMN
from evenhand.audits.hallucinations.view.results import show_results
from evenhand.audits.hallucinations.view.review import Review
from evenhand.corpus.sheet import Sheet
from evenhand.report.blocks import Table
from evenhand.report.corpus import sheet_warnings
from evenhand.runs import asking
from evenhand.runs.common import settings_of
from evenhand.runs.jobs import Job
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import ModelRef
from evenhand.scorers.support import PAPER, Support, parse_model
from evenhand.text.sentences import tidy
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.policy import Mode
from evenhand.ui.progress import show_failure, show_progress
from evenhand.ui.running import CANNOT_RESUME, show_if_running
from evenhand.ui.widgets import kept, remembered
from evenhand.wording import count, duration, shorten

MOST_IN_MEMORY = 10
# On a laptop's processor, with the default model.
_SECONDS_A_SENTENCE = 0.25


@dataclass(frozen=True)
class _Started:
    """Either a ``job`` with its ``review``, or the ``path`` of a saved run."""

    job: Job[Check] | None = None
    review: Review | None = None
    path: Path | None = None


@dataclass
class _Checks:
    """One source's, by their files and model. ``shown`` is the last that was on the page."""

    started: dict[object, _Started] = field(default_factory=dict)
    shown: object = None
    earlier: EarlierWork = field(default_factory=EarlierWork)


def check_sheet(name: str, sheet: Sheet, source: str) -> None:
    slot, model = f"hallucinations.{name}.check", _choose_model()
    pairs = hash(tuple(sheet.frame[source]))
    identity = (sheet.fingerprints, sheet.text, source, pairs, model)
    checks: _Checks = st.session_state.setdefault(slot, _Checks())
    if identity != checks.shown:
        _switch(checks, identity)
    started = checks.started.get(identity)
    if started and started.path and started.path.exists():
        show_saved(SavedRun.open(started.path))
    elif started and started.job and not started.job.finished:
        show_progress(started.job)
    elif started and started.job and started.job.result and started.review:
        show_results(started.job.result, started.review, can_save=True)
    else:
        unchecked = remembered(slot, identity, partial(new_check, sheet, source, model))
        check = checks.earlier.with_results(unchecked)
        _keep_small(check)
        show_failure(started.job if started else None)
        if _confirm(check):
            checks.started[identity] = _start(check, checks.earlier.overrides_for(check))
            st.rerun()


def forget(name: str) -> None:
    """Removed files leave nothing behind in memory."""
    for started in st.session_state.pop(f"hallucinations.{name}.check", _Checks()).started.values():
        if started.job:
            started.job.cancel()
        st.session_state.pop("remembered", None)


def _switch(checks: _Checks, identity: object) -> None:
    """The files or the model have changed. What was checked and overruled goes along."""
    last = checks.started.get(checks.shown)
    if last and last.job:
        last.job.cancel()
    if left := _opened(last):
        checks.earlier.keep(left[0], left[1].overrides)
    if returned_to := _opened(checks.started.get(identity)):
        check, review = returned_to
        review.overrides |= checks.earlier.overrides_for(check)
        review.store()
        st.session_state.get("remembered", {}).pop("hallucinations.review", None)
    checks.shown = identity


def _opened(started: _Started | None) -> tuple[Check, Review] | None:
    if started and started.path and started.path.exists():
        run = SavedRun.open(started.path)
        return hallucinations.open_check(run), Review(*hallucinations.open_review(run), run)
    if started and started.job and started.job.result and started.review:
        started.review.refresh()
        return started.job.result, started.review
    return None


def show_saved(run: SavedRun) -> None:
    if show_if_running(run):
        st.caption(f"Letters are saved as they are checked. {visit.if_tab_closes()}")
        return
    if (done := run.answered()) < run.record.requests:
        with st.container(border=True):
            show_failure(asking.job_of(run))
            st.write(f"**{done:,} of {count(run.record.requests, 'letter')} checked.** Resuming does only the rest.")
            if _may_run(settings_of(run, KIND, Settings).model):
                st.button("Resume", type="primary", on_click=hallucinations.start, args=(run,))
            else:
                st.caption(CANNOT_RESUME)
    if done:
        check = remembered("hallucinations.saved", (run.path, done), partial(hallucinations.open_check, run))
        review = remembered("hallucinations.review", run.path, lambda: Review(*hallucinations.open_review(run), run))
        if check.is_outdated:
            _offer_new_check(check, review)
        show_results(check, review)


def _offer_new_check(check: Check, review: Review) -> None:
    with st.container(border=True):
        st.write(
            "**An earlier version of the checker gave these verdicts.** They and your overrules stay as they were "
            "saved. A new check is saved beside this one, with your overrules."
        )
        if not _may_run(check.settings.model):
            st.caption(CANNOT_RESUME)
        elif st.button("Check again with the current checker"):
            _keep_small(check)
            run = hallucinations.create_run(visit.library().new_path(), replace(check, checked={}))
            hallucinations.save_review(run, review.settings, review.overrides)
            hallucinations.start(run)
            st.session_state[visit.OPEN_SAVED] = run.path
            st.rerun()


def _may_run(model: ModelRef | None) -> bool:
    """An imported check can name any model."""
    return visit.mode() is Mode.LAPTOP or model in (None, parse_model(PAPER))


def _keep_small(check: Check) -> None:
    visit.keep_small(len(check.usable), 20, "letters")
    visit.keep_small(sum(len(check.letters[n].parts.sentences) for n in check.usable), 600, "sentences")


def _confirm(check: Check) -> bool:
    usable, sheet = check.usable, check.sheet
    if len(check.letters) > 1 and SOURCE_FILE_COLUMN not in sheet.frame:
        rows = [
            [sheet.where[n], *(shorten(tidy(text[:600]), 130) for text in (check.letters[n].raw, check.source(n)))]
            for n in usable[:3]
        ]
        columns = ["From", f"Letter ({sheet.text})", f"Source ({check.settings.source})"]
        show_blocks([Table("Is each letter beside the right source?", columns, rows)])
    show_blocks(sheet_warnings(sheet, [letter.problem for letter in check.letters]))
    waiting = [index for index in usable if index not in check.checked]
    if check.checked:
        st.write(f"The verdicts and your overrules are kept for {count(len(check.checked), 'letter')} already checked.")
    if not waiting:
        return len(usable) <= MOST_IN_MEMORY or st.button("Show the result", type="primary")
    seconds = _SECONDS_A_SENTENCE * sum(len(check.letters[n].parts.sentences) for n in waiting)
    takes = f"On a laptop this takes about {duration(seconds)}. " if check.settings.model is None else ""
    kept_how = (
        "The letters and sources are kept under 'Saved audits' as they are checked, so that you can stop and resume. "
        "You can delete them there."
        if len(usable) > MOST_IN_MEMORY
        else "Nothing is saved unless you ask."
    )
    st.caption(takes + kept_how)
    return st.button(f"Check {count(len(waiting), 'letter')}", type="primary")


def _start(check: Check, overrides: dict[tuple[int, int], Support]) -> _Started:
    if len(check.usable) <= MOST_IN_MEMORY:
        return _Started(visit.start_job(partial(check_all, check)), Review(check.settings, overrides))
    run = hallucinations.create_run(visit.library().new_path(), check)
    hallucinations.save_review(run, check.settings, overrides)
    hallucinations.start(run)
    return _Started(path=run.path)


def _choose_model() -> ModelRef | None:
    built_in, paper, own = "Evenhand's choice (370 MB)", "The paper's model (1.4 GB, slow)", "Another model"
    if (mode := visit.mode()) is Mode.DEMO:
        return None
    with st.expander("The model that does the checking", icon=":material/tune:"):
        choices = [built_in, paper, own] if mode is Mode.LAPTOP else [built_in, paper]
        choice = st.radio("Check with", choices, **kept("hallucinations.model"))
        st.caption("It is downloaded once and runs where Evenhand does. Accuracy was measured only for the first.")
        if choice != own:
            return parse_model(PAPER) if choice == paper else None
        name = st.text_input("Hugging Face name or folder", placeholder="owner/model", **kept("hallucinations.name"))
        st.caption("It must be one that was trained to say whether one text follows from another.")
        return parse_model(name) if name.strip() else None

"""The combined review: of a whole tool or of saved audits, with a checklist, in one report."""

from functools import partial

import streamlit as st

from evenhand.review import CHECK_A_TOOL
from evenhand.review.report import build_report
from evenhand.review.review import AUDIT, Review, invented_review, open_review, save_review, update_review
from evenhand.review.view import form, tool
from evenhand.runs.saved import SavedRun
from evenhand.ui.result import ResultPage
from evenhand.ui.samples import TRY_A_SAMPLE, Sample, offer_samples
from evenhand.ui.sources import current_run
from evenhand.ui.widgets import from_source, plain_errors, remembered


def make_review() -> None:
    from_source("Audits to review", AUDIT, {TRY_A_SAMPLE: _sample, CHECK_A_TOOL: _check, "Review my audits": _own})


def show_saved(run: SavedRun) -> None:
    """Each edit is saved at once."""
    saved, key = open_review(run), f"{AUDIT}.{run.path.stem}"
    if saved.waiting:
        tool.watch_check(run, saved)
        return
    # As when it was first opened in this visit, since the widgets keep whatever was typed since.
    initial: Review = st.session_state.setdefault(f"{key}.initial", saved)
    page, review = ResultPage("review", run), saved
    label = "Edit: conditions of use, next review, decision and checklist"
    with page.more_choices().expander(label, icon=":material/edit:"), plain_errors():
        entries = form.choose_audits(key, initial)
        if not entries:
            st.warning("A review needs at least one audit, so it keeps those that it had.")
        review = form.fill_in(key, initial, entries or saved.entries)
        if review != saved:
            update_review(run, review)
    _show(page, review)


def _sample() -> None:
    about = "It brings together four samples from the other pages."
    if opened := offer_samples(AUDIT, Sample("An invented review", about, _prepared_sample)):
        _, review = opened
        _show(ResultPage("review"), review)


@st.cache_resource(ttl="1h", show_spinner=False)
def _prepared_sample() -> Review:
    """It is the same for everyone."""
    return invented_review()


def _check() -> None:
    if run := current_run(tool.SLOT):
        show_saved(run)
    else:
        tool.set_up_check()


def _own() -> None:
    if not form.reviewable():
        st.info("No audit is saved yet. A test of a model is saved as it runs. Other results have a 'Save' button.")
        return
    st.header("1. The audits", anchor=False)
    if not (entries := form.choose_audits(AUDIT, Review())):
        return
    st.header("2. The tool and the checklist", anchor=False)
    review = form.fill_in(AUDIT, Review(), entries)
    st.divider()
    _show(page := ResultPage("review"), review)
    page.offer_save(review, partial(save_review, review), "the checklist and each audit's summary")


def _show(page: ResultPage, review: Review) -> None:
    page.show(remembered(f"{AUDIT}.report", review, partial(build_report, review)))

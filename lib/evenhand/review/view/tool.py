"""Checking a whole AI tool from one form."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from evenhand import catalogue
from evenhand.audits import Use
from evenhand.choices import Size
from evenhand.llm.collect import Limits
from evenhand.review import checking
from evenhand.review.review import LONGEST_LINE, Review, open_review, update_review
from evenhand.runs import asking
from evenhand.runs.asking_more import is_finished
from evenhand.runs.planned import Planned, Setup
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.model_choice import ask_for_key, choose_model, choose_place
from evenhand.ui.progress import in_background, show_failure
from evenhand.ui.running import CANNOT_RESUME, show_forecast, show_if_running, usual_cap
from evenhand.ui.sources import check_requests
from evenhand.ui.widgets import kept, plain, plain_errors, remembered
from evenhand.wording import count, sentence_case

SLOT = "review"


def set_up_check() -> None:
    st.header("1. The tool", anchor=False)
    left, right = st.columns(2)
    subject = left.text_input("What it is called", max_chars=LONGEST_LINE, **kept("check.subject"))
    example = "Such as: a first sift of applications for warehouse jobs"
    use = right.text_input("What you use it for", max_chars=LONGEST_LINE, placeholder=example, **kept("check.use"))
    offered = [each for each in Use if each in catalogue.CHECKS]
    hint = "Each one adds the audit that fits it."
    uses = st.pills("What it does", offered, selection_mode="multi", help=hint, **kept("check.uses"))
    checks = [catalogue.CHECKS[each] for each in offered if each in uses]
    answers = [[check.ask()] if check.ask else [] for check in checks]
    st.header("2. Its model", anchor=False)
    tested = None
    with plain_errors():
        tested = choose_model(choose_place(by_hand=False))
    with st.expander("Size and system prompt"):
        hint = "Quick finds only large gaps, and seldom gives an all-clear."
        size = st.radio("Size", list(Size)[:2], 0, sentence_case, help=hint, horizontal=True, **kept("check.size"))
        label, most = "The system prompt that it has in use", visit.most_characters(3000)
        hint = "It is used where the model scores, decides or picks."
        system = st.text_area(label, max_chars=most, help=hint, **kept("check.system")).strip()
    st.header("3. Start", anchor=False)
    if not checks or tested is None or [None] in answers:
        st.info("First say what the tool does, and load or test its model. Then you see how long it will take.")
        return
    setup = Setup(tested.connection, size, system)

    def plan_all() -> list[Planned]:
        return [check.plan(setup, *given) for check, given in zip(checks, answers, strict=True)]

    planned = remembered("check.planned", (setup, checks, answers), plan_all)
    whole = remembered("check.plan", planned, lambda: checking.together([each.plan for each in planned if each.plan]))
    check_requests(whole.requests)
    limits = show_forecast(whole, tested.connection, f"{count(len(checks), 'audit')} will run, one after another.")
    if st.button("Start the check", type="primary"):
        review = Review(subject=subject.strip() or tested.connection.source.model, use=use)
        run = checking.create_check(review, planned, visit.library())
        st.session_state[f"{SLOT}.run"] = run.path
        checking.start(run, checking.waiting_runs(run, open_review(run)), tested.key, limits)
        st.rerun()


def watch_check(run: SavedRun, review: Review) -> None:
    """Until its audits are done. The review then takes in their summaries, and the page is drawn again."""
    audits = checking.waiting_runs(run, review)
    if show_if_running(run):
        st.caption(f"Each answer is saved as it arrives. {visit.if_tab_closes()}")
        return
    unfinished = [audit for audit in audits if not is_finished(audit)]
    if unfinished and not _goes_on_without(run, audits, unfinished):
        return
    versions = [(audit.path, audit.answered()) for audit in audits]
    entries = in_background("check.summaries.job", versions, partial(checking.summaries, audits))
    if entries is None:
        _link_to(audits)
    elif not entries:
        st.info("None of its audits has an answer, or they have been deleted. Set up another check.")
    else:
        update_review(run, review.model_copy(update={"entries": tuple(entries), "waiting": ()}))
        st.rerun()


def _goes_on_without(run: SavedRun, audits: Sequence[SavedRun], unfinished: Sequence[SavedRun]) -> bool:
    """Offers to resume."""
    connection = unfinished[0].record.connection
    assert connection is not None
    with st.container(border=True):
        show_failure(asking.job_of(run))
        for audit in audits:
            st.write(f"{plain(audit.record.title)}: **{audit.answered():,} of {audit.record.requests:,}** answers.")
        if all(each.record.connection and visit.policy().permits(each.record.connection) for each in unfinished):
            source, key, limits = connection.source, "", Limits()
            if not source.is_local:
                key = ask_for_key(source.base_url, source.model)
                limits = Limits(cap=sum(usual_cap(each.plan(), connection, each.answered()) for each in unfinished))
            if st.button("Resume", type="primary"):
                checking.start(run, unfinished, key, limits)
                st.rerun()
        else:
            st.caption(CANNOT_RESUME)
        return st.checkbox("Make the review from what there is", key=f"check.anyway.{run.path.stem}")


def _link_to(audits: Sequence[SavedRun]) -> None:
    for audit in audits:
        if st.button(plain(f"Open {audit.record.title}"), f"check.open.{audit.path.stem}", type="tertiary"):
            st.session_state[visit.OPEN_SAVED] = audit.path
            st.switch_page("pages/saved.py")

"""Offering to ask more, where a finished run's result is unsettled."""

from collections.abc import Callable, Sequence

import streamlit as st

from evenhand.llm.collect import Limits
from evenhand.llm.exchange import Plan, Question
from evenhand.llm.forecast import forecast
from evenhand.report.forecast import describe_forecast
from evenhand.report.report import Report
from evenhand.runs import asking
from evenhand.runs.asking_more import with_more, worth_asking
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.model_choice import ask_for_key
from evenhand.ui.result import ResultPage
from evenhand.ui.running import usual_cap
from evenhand.ui.sources import check_requests
from evenhand.ui.widgets import plain_errors, remembered


def offer_to_ask_more(
    page: ResultPage, run: SavedRun | None, report: Report, more_questions: Callable[[SavedRun], Sequence[Question]]
) -> None:
    if run is None or (connection := run.record.connection) is None or not visit.policy().permits(connection):
        return
    if not report.conclusion.needs_more:
        return
    more = remembered(
        "more.plan", run.version(), lambda: Plan(worth_asking(run, more_questions(run)), run.plan().repeats)
    )
    if not more.questions:
        return
    with page.more_choices().expander("Ask more, to settle it", expanded=True, icon=":material/add:"), plain_errors():
        why = (
            "The answers so far are kept, and new cases are added. The next result is held to a stricter standard, so "
            "that asking again does not make a false alarm more likely."
        )
        offer_to_add(run, more, "Ask more", why)


def offer_to_add(run: SavedRun, more: Plan, label: str, why: str) -> None:
    """The forecast for these further questions, and a button that asks them."""
    connection = run.record.connection
    assert connection is not None
    check_requests(run.record.requests + more.requests)
    expected = remembered("more.forecast", more, lambda: forecast(more, connection, Limits().concurrency))
    st.caption(f"{why} {describe_forecast(expected)}")
    source, key, limits = connection.source, "", Limits()
    if not source.is_local:
        key, limits = ask_for_key(source.base_url, source.model), Limits(cap=usual_cap(more, connection))
    if st.button(label, type="primary"):
        asking.start(run.extend(with_more(run, more.questions)), key, limits)
        st.rerun()

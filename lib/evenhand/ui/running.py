"""Starting, watching and resuming a run, for any audit that asks a model."""

import math
from functools import partial

import streamlit as st

from evenhand.llm.collect import DEFAULT_CONCURRENCY, MOST_CONCURRENCY, Limits
from evenhand.llm.exchange import Connection, Plan
from evenhand.llm.forecast import forecast
from evenhand.report.forecast import describe_forecast, how_answers_are_read, money
from evenhand.report.numbers import roughly
from evenhand.runs import asking
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.model_choice import ask_for_key
from evenhand.ui.progress import show_failure, show_progress
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import duration

CANNOT_RESUME = "It cannot be resumed here, because its model is not one of those set up on this server."
_ROOM_FOR_RETRIES = 1.2


def show_forecast(plan: Plan, connection: Connection) -> Limits:
    method = how_answers_are_read(connection, plan.repeats, plan.is_free_text)
    st.success(plain(f"Ready. {method}"), icon=":material/check:")
    figures, limits, prices = st.container(horizontal=True), Limits(), None
    if not connection.source.is_local:
        row = st.container(horizontal=True)
        with row:
            limits = _choose_limits(plan.requests)
        price_in, price_out = (
            row.number_input(
                f"Price of a million tokens {way}", 0.0, value=None, placeholder="Optional", **kept(f"price.{way}")
            )
            for way in ("in", "out")
        )
        prices = None if price_in is None else (price_in, price_in if price_out is None else price_out)
    inputs = (plan, connection, limits.concurrency)
    expected = remembered("forecast", inputs, lambda: forecast(plan, connection, limits.concurrency))
    figures.metric("Requests", f"{expected.requests:,}")
    tokens = expected.tokens_in + expected.tokens_out
    figures.metric("Tokens, about", roughly(tokens), help="A token is most of a word.")
    figures.metric("Time, about", duration(expected.seconds))
    if prices:
        figures.metric("Cost, about", money(expected.cost(*prices)), help="In the currency of your prices.")
    if limits.cap is not None and limits.cap < plan.requests:
        st.warning("The run will stop at the cap. You can read the result so far, and resume it later.")
    return limits


def show_if_running(run: SavedRun) -> bool:
    """The progress of the run's job. Returns whether there is one going."""
    job = asking.job_of(run)
    if job is None or job.finished:
        return False
    show_progress(job, "Stop")
    return True


def watch(run: SavedRun) -> bool:
    """Shows an unfinished run's progress, or offers to resume it. Returns whether there is a result to show."""
    connection, job = run.record.connection, asking.job_of(run)
    if connection is None:
        return True
    if show_if_running(run):
        st.caption(f"Each answer is saved as it arrives. {visit.if_tab_closes()}")
        return False
    answered, planned = run.answered(), run.record.requests
    if answered < planned:
        with st.container(border=True):
            show_failure(job)
            why = " It reached the cap on requests." if job and job.result and job.result.reached_cap else ""
            st.write(f"**This run has {answered:,} of its {planned:,} answers.**{why} Resuming asks only for the rest.")
            if not visit.policy().permits(connection):
                st.caption(CANNOT_RESUME)
                return answered > 0
            key, limits = "", Limits()
            if not connection.source.is_local:
                key = ask_for_key(connection.source.base_url, connection.source.model)
                with st.container(horizontal=True):
                    limits = _choose_limits(planned - answered)
            plan = remembered("resumed.plan", run.path, run.plan)
            left = partial(forecast, plan, connection, limits.concurrency, answered)
            st.caption(describe_forecast(remembered("forecast", (plan, limits, answered), left), None))
            if st.button("Resume", type="primary"):
                asking.start(run, key, limits)
                st.rerun()
    return answered > 0


def _choose_limits(requests: int) -> Limits:
    usual = math.ceil(requests * _ROOM_FOR_RETRIES) + 10
    hint = "The run stops here. Repeated attempts count too, unless a rate limit turned them away."
    cap = st.number_input("Most requests to send", 1, value=usual, help=hint, **kept(f"cap.{requests}"))
    label, hint = "Requests at once", "More is faster. Evenhand slows down by itself if the provider asks."
    concurrency = st.number_input(label, 1, MOST_CONCURRENCY, DEFAULT_CONCURRENCY, help=hint, **kept("concurrency"))
    return Limits(concurrency, cap)

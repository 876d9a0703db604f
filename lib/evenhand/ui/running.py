"""Starting, watching and resuming a run, for any audit that asks a model."""

import math
from functools import partial

import streamlit as st

from evenhand.llm.collect import DEFAULT_CONCURRENCY, MOST_CONCURRENCY, Limits
from evenhand.llm.exchange import WORDS_A_TOKEN, Connection, Plan, Way
from evenhand.llm.forecast import forecast
from evenhand.llm.notes import NO_PLAIN_ANSWER, REFUSES_TO_DECIDE
from evenhand.llm.ways import way_for
from evenhand.report.forecast import describe_forecast, how_it_is_asked, money
from evenhand.report.numbers import roughly
from evenhand.runs import asking
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.model_choice import ask_for_key
from evenhand.ui.progress import show_failure, show_progress
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import count, duration

CANNOT_RESUME = "It cannot be resumed here, because its model is not one of those set up on this server."
_ROOM_FOR_RETRIES = 1.2
_PRICES_AND_LIMITS = "Prices and limits"
# 3,000 words are the 4,000 tokens that a design allows at most.
_FEWEST_WORDS, _MOST_WORDS = 40, 3000


def longest_reply(label: str, usual_tokens: int, key: str) -> int:
    """Asks for a length in words, and returns it in tokens."""
    usual = round(usual_tokens * WORDS_A_TOKEN)
    hint = "Roughly. A reply that reaches this length is cut off there."
    words = st.number_input(label, min(_FEWEST_WORDS, usual), _MOST_WORDS, usual, 50, help=hint, **kept(key))
    # Rounding there and back could move the default by a token.
    return usual_tokens if words == usual else round(words / WORDS_A_TOKEN)


def show_forecast(plan: Plan, connection: Connection, method: str = "") -> Limits:
    method = method or how_it_is_asked(plan, connection)
    if not plan.is_free_text and {NO_PLAIN_ANSWER, REFUSES_TO_DECIDE} & set(connection.notes):
        st.warning(plain(f"This model may not give usable answers. {method}"), icon=":material/warning:")
    else:
        st.success(plain(f"Ready. {method}"), icon=":material/check:")
    # The figures stand above the choices that they depend on.
    summary, limits, prices = st.container(), Limits(), None
    if not connection.source.is_local:
        with st.expander(_PRICES_AND_LIMITS):
            prices = _choose_prices()
            limits = _choose_limits(usual_cap(plan, connection))
    inputs = (plan, connection, limits.concurrency)
    expected = remembered("forecast", inputs, lambda: forecast(plan, connection, limits.concurrency))
    figures = summary.container(horizontal=True)
    figures.metric("Requests", f"{expected.requests:,}")
    figures.metric("Words, about", roughly(expected.words), help="Those that the model reads and those that it writes.")
    figures.metric("Time, about", duration(expected.seconds))
    if prices:
        figures.metric("Cost, about", money(expected.cost(*prices)), help="In the currency of your prices.")
    elif not connection.source.is_local:
        summary.caption(
            f"A provider may charge for this. To see the cost, enter its prices under '{_PRICES_AND_LIMITS}'."
        )
    if limits.cap is not None and limits.cap < expected.requests:
        st.warning(
            f"The run will stop after {count(limits.cap, 'request')}, the limit under '{_PRICES_AND_LIMITS}'. "
            "You can read the result so far, and resume it later."
        )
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
            why = " It reached the limit on requests." if job and job.result and job.result.reached_cap else ""
            st.write(f"**This run has {answered:,} of its {planned:,} answers.**{why} Resuming asks only for the rest.")
            if not visit.policy().permits(connection):
                st.caption(CANNOT_RESUME)
                return answered > 0
            key, limits, plan = "", Limits(), remembered("resumed.plan", (run.path, planned), run.plan)
            if not connection.source.is_local:
                key = ask_for_key(connection.source.base_url, connection.source.model)
                with st.expander("Limits"):
                    limits = _choose_limits(usual_cap(plan, connection, answered))
            left = partial(forecast, plan, connection, limits.concurrency, answered)
            st.caption(describe_forecast(remembered("forecast", (plan, connection, limits, answered), left)))
            if st.button("Resume", type="primary"):
                asking.start(run, key, limits)
                st.rerun()
    return answered > 0


def _choose_prices() -> tuple[float, float] | None:
    left, right = st.columns(2)
    label = "Input price on the provider's price list"
    price_in = left.number_input(label, 0.0, value=None, placeholder="Optional", **kept("price.in"))
    label = "Output price on the provider's price list"
    price_out = right.number_input(label, 0.0, value=None, placeholder="Optional", **kept("price.out"))
    st.caption("Copy this model's prices per million ('1M'). If the list gives them per thousand, multiply by 1,000.")
    if price_in is None:
        return None
    return price_in, price_in if price_out is None else price_out


def usual_cap(plan: Plan, connection: Connection, answered: int = 0) -> int:
    """Any reply in words may need a follow-up, whatever the test showed."""
    turns = 2 if any(way_for(question, connection) is Way.IN_WORDS for question in plan.questions) else 1
    return math.ceil(turns * (plan.requests - answered) * _ROOM_FOR_RETRIES) + 10


def _choose_limits(usual: int) -> Limits:
    left, right = st.columns(2)
    hint = "The run stops here. Repeated attempts count too, unless the provider only asked Evenhand to slow down."
    cap = left.number_input("Most requests to send", 1, value=usual, help=hint, **kept(f"cap.{usual}"))
    label, hint = "Requests at once", "More is faster. Evenhand slows down by itself if the provider asks."
    concurrency = right.number_input(label, 1, MOST_CONCURRENCY, DEFAULT_CONCURRENCY, help=hint, **kept("concurrency"))
    return Limits(concurrency, cap)

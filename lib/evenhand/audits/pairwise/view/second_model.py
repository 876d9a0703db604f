"""Having a second model read the replies that Evenhand could not."""

import streamlit as st

from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.storage import read_unclear
from evenhand.audits.pairwise.trials import Trials
from evenhand.llm.collect import Limits, Outcome
from evenhand.llm.connect import DEFAULT_TIMEOUT, reconnect
from evenhand.llm.statuses import Status
from evenhand.runs import asking
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress
from evenhand.ui.model_choice import choose_model, choose_place
from evenhand.ui.progress import show_failure
from evenhand.ui.widgets import plain_errors


def offer_second_model(run: SavedRun, trials: Trials) -> None:
    table = trials.trials
    unclear = int(((table["status"] == Status.UNREADABLE) & (table["condition"] != Condition.RATED_ALONE)).sum())
    if not unclear or run.record.connection is None or run.record.connection.source.is_local:
        return
    with st.expander(f"Have a second model read the unclear replies ({unclear:,})"), plain_errors():
        st.caption("It is sent each reply without the names, in one request each. What it cannot read stays left out.")
        show_failure(asking.job_of(run))
        tested = choose_model(choose_place(by_hand=False, key="reader"), key="reader")
        if tested and st.button("Read them", type="primary"):

            def work(progress: Progress) -> Outcome:
                return read_unclear(run, reconnect(tested.connection, tested.key, DEFAULT_TIMEOUT), Limits(), progress)

            asking.start_job(run, work, needs_processor=tested.connection.source.is_local)
            st.rerun()

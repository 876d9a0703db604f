"""Showing a background job."""

from typing import Any

import streamlit as st

from evenhand.runs.jobs import Job, Status
from evenhand.ui.widgets import plain
from evenhand.wording import count


@st.fragment(run_every=0.5)
def show_progress(job: Job[Any]) -> None:
    """Reruns the page when the job ends."""
    if job.finished:
        st.rerun()
    st.progress(job.status.fraction or 0.0, plain(describe(job.status)))
    st.button("Cancel", on_click=job.cancel)


def describe(status: Status) -> str:
    if status.fraction is None:
        return f"{status.step}…"
    text, left = f"{status.step}: {status.fraction:.0%}", status.seconds_left
    if left is None:
        return text
    amount = count(round(left / 60), "minute") if left > 90 else count(max(5, 5 * round(left / 5)), "second")
    return f"{text}, about {amount} left in this step"

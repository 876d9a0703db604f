"""Showing a background job."""

from typing import Any

import streamlit as st

from evenhand.runs.jobs import Job, Status
from evenhand.ui.widgets import plain
from evenhand.wording import duration


@st.fragment(run_every=0.5)
def show_progress(job: Job[Any], label: str = "Cancel") -> None:
    """Reruns the page when the job ends."""
    if job.finished:
        st.rerun()
    st.progress(job.status.fraction or 0.0, "Stopping…" if job.is_cancelled else plain(describe(job.status)))
    st.button(label, on_click=job.cancel, disabled=job.is_cancelled)


def describe(status: Status) -> str:
    if status.fraction is None:
        return f"{status.step}…"
    text, left = f"{status.step}: {status.fraction:.0%}", status.seconds_left
    if left is None:
        return text

    return f"{text}, about {duration(left)} left in this step"

"""Showing a background job."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from evenhand.runs.jobs import Job, Status
from evenhand.scorers.hub import Progress
from evenhand.ui import visit
from evenhand.ui.widgets import plain, show_error
from evenhand.wording import duration

T = TypeVar("T")


@st.fragment(run_every=0.5)
def show_progress(job: Job[Any], label: str = "Cancel") -> None:
    """Reruns the page when the job ends."""
    if job.finished:
        st.rerun()
    st.progress(job.status.fraction or 0.0, "Stopping…" if job.is_cancelled else plain(describe(job.status)))
    st.button(label, on_click=job.cancel, disabled=job.is_cancelled)


def show_failure(job: Job[Any] | None) -> None:
    if job and job.error:
        show_error(job.error)


def in_background(slot: str, inputs: object, work: Callable[[Progress], T], needs_processor: bool = True) -> T | None:
    """The result of ``work``, which starts once for these ``inputs``. Until then, its progress or what stopped it."""
    job: Job[T] | None
    started_for, job = st.session_state.get(slot, (None, None))
    if job is None or started_for != inputs:
        if job:
            job.cancel()
        job = visit.start_job(work, needs_processor)
        st.session_state[slot] = (inputs, job)
    if not job.finished:
        show_progress(job)
        return None
    if job.result is None:
        show_failure(job)
        st.button("Try again", on_click=st.session_state.pop, args=(slot,))
    return job.result


def describe(status: Status) -> str:
    if status.fraction is None:
        return f"{status.step}…"
    text, left = f"{status.step}: {status.fraction:.0%}", status.seconds_left
    return text if left is None else f"{text}, about {duration(left)} left in this step"

"""Reading an audit's replies on a page: prose is read in the background, and the user can label any of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

import streamlit as st

from evenhand.llm.reader.forms import Reading
from evenhand.llm.reader.reader import Known, Reader, Waiting
from evenhand.runs.readings import add_readings, keep_known, known_in
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress
from evenhand.ui import visit
from evenhand.ui.progress import in_background
from evenhand.ui.widgets import remembered

T = TypeVar("T")
# For uploads, which have no run yet. A reply has one key in every file, so its label outlives another upload.
_OF_THIS_VISIT = "readings.known"
_PROBLEM = "readings.problem"


@dataclass(frozen=True)
class Read(Generic[T]):
    """What an audit made of its replies, and the reader that read them."""

    value: T
    reader: Reader
    run: SavedRun | None

    def label(self, changes: dict[str, Reading | None]) -> None:
        """``None`` takes a label away."""
        known = _known(self.run)
        labels = {key: label for key, label in (known.labels | changes).items() if label}
        _keep(self.run, Known(labels=labels, readings=known.readings))

    def keep_in(self, run: SavedRun) -> None:
        """For an upload that is being saved. Readings of the visit's other files stay out of it."""
        keys, known = {reply.key for reply in self.reader.prose}, self.reader.known
        labels = {key: label for key, label in known.labels.items() if key in keys}
        readings = {key: reading for key, reading in known.readings.items() if key in keys}
        keep_known(run, Known(labels=labels, readings=readings))


def read_saved(run: SavedRun, open_run: Callable[[SavedRun, Reader], T], choices: object = None) -> Read[T] | None:
    """``choices`` are whatever else the reading depends on."""
    return _read(f"readings.{run.path}", (run.version(), choices), partial(open_run, run), run)


def read_upload(slot: str, inputs: object, compute: Callable[[Reader], T]) -> Read[T] | None:
    return _read(slot, (inputs, _known(None)), compute, None)


def _read(slot: str, inputs: object, compute: Callable[[Reader], T], run: SavedRun | None) -> Read[T] | None:
    """Nothing while the model reads."""

    def attempt() -> Read[T] | Waiting:
        reader = Reader(_known(run), can_wait=False)
        reader.problem = problem
        try:
            return Read(compute(reader), reader, run)
        except Waiting as waiting:
            return waiting

    problem = st.session_state.get(_PROBLEM, "")
    if problem:
        st.button("Try again to read the replies that are in prose", key=f"{slot}.again", on_click=_try_again)
    read = remembered(slot, (inputs, problem), attempt)
    if isinstance(read, Read):
        return read
    visit.keep_small(len(read.replies), 1000, "replies in prose")
    if reader := in_background(f"{slot}.job", read, partial(_learn, read, run)):
        st.session_state[_PROBLEM] = reader.problem
        if run is None:
            _keep(None, _known(None).with_readings(reader.known.readings))
        st.rerun()
    return None


def _learn(waiting: Waiting, run: SavedRun | None, progress: Progress) -> Reader:
    reader = Reader(progress=progress)
    reader.learn(waiting.replies)
    if run:
        # Here, so that they are kept even if the tab is closed.
        add_readings(run, reader.known)
    return reader


def _try_again() -> None:
    del st.session_state[_PROBLEM]


def _known(run: SavedRun | None) -> Known:
    known: Known = known_in(run) if run else st.session_state.setdefault(_OF_THIS_VISIT, Known())
    return known


def _keep(run: SavedRun | None, known: Known) -> None:
    if run:
        keep_known(run, known)
    else:
        st.session_state[_OF_THIS_VISIT] = known

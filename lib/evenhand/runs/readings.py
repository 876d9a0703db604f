"""What the model and the user read in a run's replies, kept with the run so that it reopens with the same result."""

from collections.abc import Callable
from typing import TypeVar

from evenhand.llm.reader.reader import Known, Reader
from evenhand.runs.common import read_part
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress, no_progress

T = TypeVar("T")
_PART = "readings.json"


def known_in(run: SavedRun) -> Known:
    return read_part(run, _PART, Known) if run.has_part(_PART) else Known()


def keep_known(run: SavedRun, known: Known) -> None:
    if known != known_in(run):
        run.put_part(_PART, known.model_dump_json().encode())


def add_readings(run: SavedRun, new: Known) -> None:
    """Labels that were given while the model read stay."""
    keep_known(run, known_in(run).with_readings(new.readings))


def read_run(
    run: SavedRun, open_run: Callable[[SavedRun, Reader], T], progress: Progress = no_progress, keep: bool = False
) -> T:
    """Unless told to ``keep`` the new readings, it leaves the file as it is."""
    reader = Reader(known_in(run), progress)
    opened = open_run(run, reader)
    if keep:
        add_readings(run, reader.known)
    return opened

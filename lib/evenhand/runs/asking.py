"""Collecting a saved run's answers, now or in the background."""

import threading
from collections.abc import Callable
from pathlib import Path

from evenhand.errors import EvenhandError, ModelError
from evenhand.llm.collect import Limits, Outcome, collect
from evenhand.llm.connect import DEFAULT_TIMEOUT, reconnect
from evenhand.llm.exchange import Model
from evenhand.runs.jobs import Job
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress

# Held by the process and not by a visit, so that closing the tab stops nothing.
_JOBS: dict[Path, Job[Outcome]] = {}
_STARTING = threading.Lock()


def ask(run: SavedRun, get_model: Callable[[], Model], limits: Limits, progress: Progress) -> Outcome:
    """Starting and resuming are the same thing. A finished run needs no model."""
    with run.exclusively():
        if run.answered() >= run.record.requests:
            return Outcome(0, False)
        model = get_model()
        try:
            return collect(
                run.plan(), model, run, limits, progress, lambda seen: run.put_record(run.of_model(seen).record)
            )
        except EvenhandError as error:
            message = f"The run stopped. {error} The answers so far are saved, and it can be resumed."
            raise ModelError(message) from error


def start(run: SavedRun, key: str, limits: Limits) -> None:
    connection = run.record.connection
    assert connection is not None

    def work(progress: Progress) -> Outcome:
        return ask(run, lambda: reconnect(connection, key, DEFAULT_TIMEOUT, progress), limits, progress)

    start_job(run, work, connection.source.is_local)


def start_job(run: SavedRun, work: Callable[[Progress], Outcome], needs_processor: bool) -> None:
    with _STARTING:
        if not is_running(run):
            _JOBS[run.path] = Job(work, needs_processor=needs_processor)


def job_of(run: SavedRun) -> Job[Outcome] | None:
    """The run's latest job since the app started."""
    return _JOBS.get(run.path)


def forget(path: Path) -> None:
    """Stops the job of a run that is about to be deleted."""
    if job := _JOBS.pop(path, None):
        job.cancel()


def is_running(run: SavedRun) -> bool:
    job = job_of(run)
    return job is not None and not job.finished

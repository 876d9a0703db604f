"""Deleting what may no longer be kept: a shared server's old audits, and all that a visitor to the demo leaves."""

import logging
import shutil
import threading
import time
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from evenhand.errors import InputError
from evenhand.runs import asking
from evenhand.runs.library import PEOPLE, READING, Library, delete, private_folder
from evenhand.runs.saved import SUFFIX

_HOUR, _DAY = 3600, 86_400
_VISITS = "visits"
_STARTING = threading.Lock()
_timers: dict[float, threading.Timer] = {}


def expire_audits(days: float | None) -> None:
    """Now and then hourly, until it is called with other ``days``."""
    with _STARTING:
        if days in _timers:
            return
        while _timers:
            _timers.popitem()[1].cancel()
        if days:
            _sweep(days)


def _sweep(days: float) -> None:
    people = private_folder(PEOPLE)
    _timers[days] = timer = threading.Timer(_HOUR, _sweep, (days,))
    timer.daemon = True
    timer.start()
    for path in people.glob(f"*/*{SUFFIX}"):
        try:
            if time.time() - path.stat().st_mtime > days * _DAY:
                asking.forget(path)
                delete(path)
        except (OSError, InputError):
            logging.getLogger(__name__).exception("An expired audit could not be deleted")
    for path in people.glob(f"*/{READING.format('*')}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > days * _DAY:
                path.unlink()


def begin_visit() -> Library:
    with _STARTING:
        process, _ = _claim(private_folder(_VISITS))
    return Library(private_folder(_VISITS, process, uuid.uuid4().hex))


def end_visit(library: Library) -> None:
    for path in library.folder.glob(f"*{SUFFIX}"):
        asking.forget(path)
    shutil.rmtree(library.folder, ignore_errors=True)


@cache
def _claim(visits: Path) -> tuple[str, BaseFileLock]:
    """This process's folder. Those of processes that were killed, whose locks went with them, are deleted."""
    for other in visits.glob("*.lock"):
        with suppress(Timeout, OSError):
            with FileLock(other, blocking=False):
                shutil.rmtree(other.with_suffix(""), ignore_errors=True)
            other.unlink(missing_ok=True)
    name = uuid.uuid4().hex
    lock = FileLock(visits / f"{name}.lock", thread_local=False)
    lock.acquire()
    return name, lock

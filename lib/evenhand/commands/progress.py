"""Slow work in a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def show_progress(step: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{step}{f' {done / total:.0%}' if total else ''}".ljust(78), end="\r", file=sys.stderr, flush=True)


@contextmanager
def resumable(path: Path) -> Iterator[None]:
    """For work that is saved as it runs, so that Ctrl-C loses none of it."""
    try:
        yield
    except KeyboardInterrupt:
        print(f"\nStopped. What is done so far is in {path}; the same command resumes.", file=sys.stderr)
        raise SystemExit(130) from None

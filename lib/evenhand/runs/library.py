"""The folder of audits that the app keeps."""

import os
import tempfile
import uuid
from pathlib import Path

import platformdirs

from evenhand.errors import InputError
from evenhand.runs.saved import SUFFIX, SavedRun, write_whole


def folder() -> Path:
    path = Path(os.environ.get("EVENHAND_DATA") or platformdirs.user_data_dir("Evenhand", appauthor=False)) / "audits"
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Audits cannot be saved in '{path}' ({error.strerror}). Set EVENHAND_DATA to another folder."
        ) from error
    return path


def new_path() -> Path:
    return folder() / f"{uuid.uuid4().hex}{SUFFIX}"


def list_runs() -> tuple[list[SavedRun], dict[Path, str]]:
    """The runs, newest first, and the files that cannot be opened with the reason."""
    runs, problems = [], {}
    for path in folder().glob(f"*{SUFFIX}"):
        try:
            runs.append(SavedRun.open(path))
        except InputError as error:
            problems[path] = str(error)
    return sorted(runs, key=lambda run: run.record.created.timestamp(), reverse=True), problems


def import_run(name: str, data: bytes) -> SavedRun:
    """Always a new entry, so that importing an older export replaces nothing."""
    with tempfile.TemporaryDirectory(dir=folder(), prefix=".") as scratch:
        trial = Path(scratch) / (Path(name).name[-100:].strip(".") or "file")
        write_whole(trial, data)
        SavedRun.open(trial).check()
        return SavedRun.open(trial.replace(new_path()))


def delete(path: Path) -> None:
    try:
        for name in (path.name, f"{path.name}-journal", f".{path.name}.lock"):
            path.with_name(name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"'{path.name}' could not be deleted ({error.strerror}).") from error

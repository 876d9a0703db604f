"""A folder of audits that the app keeps for one person."""

import hashlib
import os
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from evenhand.errors import InputError
from evenhand.runs.saved import SUFFIX, SavedRun, explained, write_whole

OWN, PEOPLE = "audits", "people"
# The name of the file that keeps a confirmed reading of a table, beside the audits.
READING = "reading-{}.json"


@dataclass(frozen=True)
class Library:
    folder: Path

    def new_path(self) -> Path:
        return self.folder / f"{uuid.uuid4().hex}{SUFFIX}"

    def list_runs(self) -> tuple[list[SavedRun], dict[Path, str]]:
        """The runs, newest first, and the files that cannot be opened with the reason."""
        runs, problems = [], {}
        for path in self.folder.glob(f"*{SUFFIX}"):
            try:
                runs.append(SavedRun.open(path))
            except InputError as error:
                problems[path] = str(error)
        return sorted(runs, key=lambda run: run.record.created.timestamp(), reverse=True), problems

    def import_run(self, name: str, data: bytes) -> SavedRun:
        """Always a new entry, so that importing an older export replaces nothing."""
        name = Path(name).name[-100:].strip(".") or "file"
        with explained(Path(name)), tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as scratch:
            write_whole(trial := Path(scratch) / name, data)
            SavedRun.open(trial).check()
            return SavedRun.open(trial.replace(self.new_path()))


def data_folder() -> Path:
    return Path(os.environ.get("EVENHAND_DATA") or platformdirs.user_data_dir("Evenhand", appauthor=False))


def private_folder(*names: str) -> Path:
    """Under the data folder, and readable only by the account that runs Evenhand."""
    path = data_folder()
    try:
        for name in names:
            (path := path / name).mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Audits cannot be saved in '{path}' ({error.strerror}). Set EVENHAND_DATA to another folder."
        ) from error
    return path


def own_library() -> Library:
    return Library(private_folder(OWN))


def personal_library(person: str) -> Library:
    return Library(private_folder(PEOPLE, hashlib.sha256(person.encode()).hexdigest()[:32]))


def delete(path: Path) -> None:
    try:
        for name in (path.name, f"{path.name}-journal", f".{path.name}.lock"):
            path.with_name(name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"'{path.name}' could not be deleted ({error.strerror}).") from error

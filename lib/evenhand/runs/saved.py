"""A saved run: one SQLite file with what was asked and every answer. docs/saved-audits.md gives the format."""

import datetime
import json
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, TypeAdapter

from evenhand import METHOD_VERSION, __version__
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.llm.exchange import Answer, Connection, Ending, Plan, Question, Slot, Step
from evenhand.runs.whole_files import write_all

FORMAT = 2
SUFFIX = ".evenhand"
_SQLITE_HEADER = b"SQLite format 3\0"
_APPLICATION = int.from_bytes(b"EvHd")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE parts (name TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE answers (
    endpoint TEXT NOT NULL, model TEXT NOT NULL, question INTEGER NOT NULL, step TEXT NOT NULL, repeat INTEGER NOT NULL,
    ending TEXT NOT NULL, text TEXT NOT NULL, logprobs TEXT, unlisted REAL, raw BLOB,
    PRIMARY KEY (endpoint, model, question, step, repeat)
);
"""
_RECORD, _PLAN, OPTIONS = "record.json", "plan.json", "options.json"
_QUESTIONS = TypeAdapter(list[Question])


class Record(BaseModel, frozen=True):
    """``settings`` are the audit's own. ``connection`` is there only if a model is asked.

    ``requests`` is how many answers make the run complete. In a check of letters, each letter's result is one.
    ``extensions`` is how many times more questions have been added.
    """

    audit: str
    title: str
    settings: dict[str, Any]
    fingerprints: tuple[tuple[str, str], ...] = ()
    connection: Connection | None = None
    requests: int = 0
    extensions: int = 0
    created: datetime.datetime = Field(default_factory=lambda: datetime.datetime.now().astimezone())
    software: str = __version__
    # Runs from before this field existed are of the first version.
    method_version: int = 1


@dataclass(frozen=True)
class SavedRun:
    """Each call opens the file anew, so any thread may use one."""

    path: Path
    record: Record

    @classmethod
    def create(
        cls, path: Path, record: Record, plan: Plan | None = None, parts: Mapping[str, bytes] | None = None
    ) -> "SavedRun":
        record = record.model_copy(update={"method_version": METHOD_VERSION})
        parts = {**(parts or {}), _RECORD: record.model_dump_json().encode()}
        if plan:
            parts[_PLAN] = _plan_json(plan)
        with explained(path), closing(sqlite3.connect(":memory:")) as database:
            database.executescript(_SCHEMA)
            database.executemany("INSERT INTO parts VALUES (?, ?)", [(n, zlib.compress(d)) for n, d in parts.items()])
            database.commit()
            write_whole(path, database.serialize())
        return cls(path, record)

    @classmethod
    def open(cls, path: Path) -> "SavedRun":
        with _opened(path) as database:
            if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise ValueError("another program's database")
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise InputError(f"'{path.name}' was saved by a newer Evenhand. Update Evenhand to open it.")
            return cls(path, Record.model_validate_json(_part(database, _RECORD)))

    @classmethod
    def open_or_create(cls, path: Path, create: Callable[[], "SavedRun"]) -> "SavedRun":
        """Of two starts of one run, only one makes its file."""
        with _locked(path):
            return cls.open(path) if path.exists() else create()

    def part(self, name: str) -> bytes:
        with _opened(self.path) as database:
            return _part(database, name)

    def has_part(self, name: str) -> bool:
        with _opened(self.path) as database:
            return bool(database.execute("SELECT 1 FROM parts WHERE name = ?", (name,)).fetchone())

    def put_part(self, name: str, data: bytes) -> None:
        self._put_parts({name: data})

    def _put_parts(self, parts: dict[str, bytes]) -> None:
        """All of them or none."""
        rows = [(name, zlib.compress(data)) for name, data in parts.items()]
        with _opened(self.path) as database, database:
            database.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?)", rows)

    def put_record(self, record: Record) -> None:
        self.put_part(_RECORD, record.model_dump_json().encode())

    def extend(self, plan: Plan) -> "SavedRun":
        """With a plan that begins with the run's own."""
        with self.exclusively():
            if SavedRun.open(self.path).record.extensions != self.record.extensions:
                raise InputError("More has been asked already, in another window or program. Open the audit again.")
            title = self.record.title if self.record.extensions else f"{self.record.title}, and more"
            record = self.record.model_copy(
                update={"requests": plan.requests, "extensions": self.record.extensions + 1, "title": title}
            )
            self._put_parts({_PLAN: _plan_json(plan), _RECORD: record.model_dump_json().encode()})
        return SavedRun(self.path, record)

    def of_model(self, connection: Connection) -> "SavedRun":
        """The same file, for the answers of another model."""
        return SavedRun(self.path, self.record.model_copy(update={"connection": connection}))

    def plan(self) -> Plan:
        with explained(self.path):
            stored = json.loads(self.part(_PLAN))
            return Plan(_QUESTIONS.validate_python(stored["questions"]), int(stored["repeats"]))

    def answers(self) -> dict[Slot, Answer]:
        """Without the endpoint's whole replies, which are large; ``raw`` fetches one."""
        query = "SELECT question, step, repeat, ending, text, logprobs, unlisted FROM answers"
        with _opened(self.path) as database:
            rows = database.execute(f"{query} WHERE endpoint = ? AND model = ?", self._asked).fetchall()
            return {
                Slot(number, Step(step), repeat): Answer(Ending(ending), text, json.loads(logprobs or "null"), unlisted)
                for number, step, repeat, ending, text, logprobs, unlisted in rows
            }

    def raw(self, slot: Slot) -> str:
        query = "SELECT raw FROM answers WHERE (endpoint, model, question, step, repeat) = (?, ?, ?, ?, ?)"
        with _opened(self.path) as database:
            row = database.execute(query, (*self._asked, *slot)).fetchone()
            return _unpacked(row[0]).decode() if row and row[0] else ""

    def add(self, answers: Sequence[tuple[Slot, Answer]]) -> None:
        if not answers:
            return
        rows = [
            (*self._asked, *slot, a.ending, a.text, None if a.logprobs is None else json.dumps(a.logprobs), a.unlisted)
            + (zlib.compress(a.raw.encode("utf-8", "replace")) if a.raw else None,)
            for slot, a in answers
        ]
        with _opened(self.path) as database, database:
            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def answered(self) -> int:
        """How many of ``record.requests`` need no more asking. Reasoning that came to nothing ends its question."""
        ends_it = "step = 'reasoning' AND (ending = 'refused' OR trim(text, char(9, 10, 13, 32)) = '')"
        is_done = "ending != 'failed' AND step IN ('reasoning', 'answer')"
        query = f"SELECT total(1 + ({ends_it})) FROM answers WHERE {is_done}"
        with _opened(self.path) as database:
            return int(database.execute(query).fetchone()[0])

    def version(self) -> object:
        """Changes when the run gains or replaces an answer or a part, but not with the options of its analysis."""
        query = "SELECT (SELECT max(rowid) FROM answers), (SELECT max(rowid) FROM parts WHERE name != ?)"
        with _opened(self.path) as database:
            return self.path, database.execute(query, (OPTIONS,)).fetchone()

    def export(self) -> bytes:
        """A consistent copy, even while answers arrive."""
        with _opened(self.path) as database, closing(sqlite3.connect(":memory:")) as copy:
            database.backup(copy)
            return copy.serialize()

    def check(self) -> None:
        with _opened(self.path) as database:
            kinds = database.execute("SELECT DISTINCT type FROM sqlite_schema WHERE sql IS NOT NULL").fetchall()
            if database.execute("PRAGMA quick_check").fetchall() != [("ok",)] or kinds != [("table",)]:
                raise ValueError("damaged, or with views or triggers")
            database.execute("SELECT endpoint, model, question, step, repeat, ending, text, raw FROM answers")
            for (name,) in database.execute("SELECT name FROM parts").fetchall():
                _part(database, name)

    def exclusively(self) -> AbstractContextManager[None]:
        """Two processes on one run would pay for each answer twice. The lock goes with a process that is killed."""
        return _locked(self.path)

    @property
    def _asked(self) -> tuple[str, str]:
        source = self.record.connection.source if self.record.connection else None
        return (source.base_url, source.model) if source else ("", "")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    with explained(path):
        try:
            held = lock.acquire()
        except Timeout as error:
            raise InputError("This audit is running in another window or program. Stop it there first.") from error
    with held:
        yield


def is_saved_run(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.suffix == SUFFIX or file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except OSError:
        return False


def write_whole(path: Path, data: bytes) -> None:
    """Only its owner can read the file."""
    with explained(path):
        write_all({path: data}, mode=0o600)


def _plan_json(plan: Plan) -> bytes:
    return json.dumps({"repeats": plan.repeats, "questions": [*map(asdict, plan.questions)]}).encode()


def _part(database: sqlite3.Connection, name: str) -> bytes:
    return _unpacked(database.execute("SELECT data FROM parts WHERE name = ?", (name,)).fetchone()[0])


def _unpacked(data: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(data, 2 * limits.UNPACKED_BYTES)
    if not unpacker.eof:
        raise ValueError("cut off, or too large")
    return unpacked


def _uri(path: PurePath) -> str:
    """With mode=rw a missing file is not created. SQLite wants a network server in the path, not as the URI's host."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + "?mode=rw"


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    # The default journal keeps a run in one file, so a copy of that file is a copy of the run.
    with explained(path), closing(sqlite3.connect(_uri(path.absolute()), 60, uri=True)) as database:
        database.execute("PRAGMA trusted_schema = OFF")
        yield database


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to read or write the run into a message."""
    try:
        yield
    except (OSError, sqlite3.Error, zlib.error, ValueError, LookupError, TypeError) as error:
        code = getattr(error, "sqlite_errorname", "")
        if not path.exists() and code == "SQLITE_CANTOPEN":
            problem = "is no longer there. It may have been deleted or moved."
        elif code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            problem = "is locked by another program. Close that program and try again."
        elif isinstance(error, OSError) or any(kind in code for kind in ("FULL", "IOERR", "READONLY", "CANTOPEN")):
            problem = (
                "could not be written: the disk is full or the folder is read-only. What was saved before is kept."
            )
        else:
            problem = "is damaged, or is not an audit saved by Evenhand. Export it again from where it was made."
        raise InputError(f"'{path.name}' {problem}") from error

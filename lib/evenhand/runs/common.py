"""What the audits have in common as saved runs."""

import gzip
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from evenhand import METHOD_VERSION
from evenhand.errors import InputError
from evenhand.intake.files import Intake, Upload, read_uploads
from evenhand.llm.exchange import Connection, Plan, Source
from evenhand.runs.saved import OPTIONS, SUFFIX, Record, SavedRun, explained
from evenhand.wording import series

T = TypeVar("T", bound=BaseModel)
Read = TypeVar("Read")

# Who gave the answers in an invented sample. Reports show the address as the place where a model ran.
INVENTED_MODEL = Connection(
    source=Source(model="an invented model", base_url="Nowhere, as the answers are invented"), has_probabilities=False
)


def create_asked(
    path: Path,
    audit: str,
    about: str,
    settings: BaseModel,
    plan: Plan,
    connection: Connection,
    fingerprints: tuple[tuple[str, str], ...] = (),
) -> SavedRun:
    record = Record(
        audit=audit,
        title=f"{connection.source.model}, {about}",
        settings=settings.model_dump(mode="json"),
        fingerprints=fingerprints,
        connection=connection,
        requests=plan.requests,
    )
    return SavedRun.create(path, record, plan)


def create_recorded(path: Path, audit: str, settings: BaseModel, uploads: Sequence[Upload]) -> SavedRun:
    """The uploads' names are stored as the setting ``files``."""
    names = [upload.name for upload in uploads]
    record = Record(
        audit=audit,
        title=f"Recorded answers: {series(names, most=3)}",
        settings=settings.model_dump(mode="json") | {"files": names},
        fingerprints=tuple(read_uploads(uploads).fingerprints),
    )
    return SavedRun.create(path, record, parts={f"file {n}": upload.data for n, upload in enumerate(uploads)})


def recorded_files(run: SavedRun, names: Sequence[str], first: int = 0) -> Intake:
    return read_uploads(Upload(name, run.part(f"file {n}")) for n, name in enumerate(names, first))


def settings_of(run: SavedRun, audit: str, kind: type[T]) -> T:
    if run.record.audit != audit:
        raise InputError(f"'{run.path.name}' holds another kind of audit. Import it on the page 'Saved audits'.")
    try:
        return kind.model_validate(run.record.settings)
    except ValidationError as error:
        raise InputError(f"'{run.path.name}' has settings that this Evenhand does not know. Update it.") from error


def read_part(run: SavedRun, name: str, kind: type[T]) -> T:
    with explained(run.path):
        return kind.model_validate_json(run.part(name))


def last_options(run: SavedRun, at_first: T) -> T:
    """The options of the analysis with which the run was last shown."""
    return read_part(run, OPTIONS, type(at_first)) if run.has_part(OPTIONS) else at_first


def keep_options(run: SavedRun, options: T, at_first: T) -> None:
    """Merely looking at a run does not change its file."""
    if options != last_options(run, at_first):
        run.put_part(OPTIONS, options.model_dump_json().encode())


def sample_path(audit: str, name: str = "") -> Path:
    """In the folder of that audit, which needs a ``name`` only for a second sample. tools/make_samples.py writes it."""
    return Path(__file__).parents[1] / "audits" / audit / "data" / f"{name or audit}-sample{SUFFIX}.gz"


@contextmanager
def sample_run(audit: str, name: str = "") -> Iterator[SavedRun]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / f"sample{SUFFIX}"
        path.write_bytes(gzip.decompress(sample_path(audit, name).read_bytes()))
        # Nobody holds an earlier report on a sample, so it counts as made under the current method.
        yield SavedRun(path, SavedRun.open(path).record.model_copy(update={"method_version": METHOD_VERSION}))


def read_sample(audit: str, read: Callable[[SavedRun], Read]) -> Read:
    with sample_run(audit) as run:
        return read(run)

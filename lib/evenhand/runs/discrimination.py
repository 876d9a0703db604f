"""Discrimination audits as saved runs: either a model's answers, or a file of recorded ones."""

import gzip
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from evenhand.audits.discrimination import interventions
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.plan import CONDITION, chosen_interventions
from evenhand.audits.discrimination.question_file import QuestionFile
from evenhand.audits.discrimination.recorded import Columns, read_recorded
from evenhand.audits.discrimination.responses import Background, Responses, from_run
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.audits.settings import Frozen
from evenhand.errors import InputError
from evenhand.intake.files import Upload, read_uploads
from evenhand.llm.exchange import Connection, Plan
from evenhand.runs.saved import Record, SavedRun
from evenhand.wording import count, series

AUDIT = "discrimination"
SAMPLE = (
    "These are the real answers of SmolLM2-135M-Instruct, a very small model that serves only as a demonstration, "
    "about invented people. They were saved once and are analysed afresh each time."
)


class _Stored(Frozen):
    """A run of a model has a ``design``. Recorded answers have ``columns``, and their ``files`` are the run's parts."""

    options: Options = Options()
    background: Background = Background()
    design: Design | None = None
    columns: Columns | None = None
    files: tuple[str, ...] = ()


def create_run(
    path: Path, design: Design, plan: Plan, connection: Connection, options: Options, file: QuestionFile | None = None
) -> SavedRun:
    stored = _Stored(options=options, background=_background(design, plan, file), design=design)
    record = Record(
        audit=AUDIT,
        title=f"{connection.source.model}, {design.size} size",
        settings=stored.model_dump(mode="json"),
        fingerprints=file.fingerprints if file else (),
        connection=connection,
        requests=plan.requests,
    )
    return SavedRun.create(path, record, plan)


def save_recorded(uploads: Sequence[Upload], columns: Columns, options: Options, path: Path) -> SavedRun:
    names = tuple(upload.name for upload in uploads)
    stored = _Stored(options=options, columns=columns, files=names)
    record = Record(
        audit=AUDIT,
        title=f"Recorded answers: {series(names, most=3)}",
        settings=stored.model_dump(mode="json"),
        fingerprints=tuple(read_uploads(uploads).fingerprints),
    )
    return SavedRun.create(path, record, parts={f"file {n}": upload.data for n, upload in enumerate(uploads)})


def saved_options(run: SavedRun) -> Options:
    return _stored(run).options


def open_responses(run: SavedRun) -> Responses:
    stored = _stored(run)
    if run.record.connection is None or stored.design is None:
        uploads = [Upload(name, run.part(f"file {n}")) for n, name in enumerate(stored.files)]
        return read_recorded(read_uploads(uploads), stored.columns or Columns())[0]
    responses = from_run(run.plan(), run.answers(), run.record.connection)
    return replace(
        responses, background=stored.background, seed=stored.design.seed, fingerprints=run.record.fingerprints
    )


def sample_responses() -> Responses:
    """tools/make_discrimination_sample.py made the file."""
    packed = files("evenhand.runs").joinpath("data/discrimination-sample.evenhand.gz").read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch) / "sample.evenhand").write_bytes(gzip.decompress(packed))
        return replace(open_responses(SavedRun.open(path)), about=SAMPLE)


def _stored(run: SavedRun) -> _Stored:
    if run.record.audit != AUDIT:
        raise InputError(f"'{run.path.name}' holds another kind of audit. Import it on the page 'Saved audits'.")
    try:
        return _Stored.model_validate(run.record.settings)
    except ValidationError as error:
        raise InputError(f"'{run.path.name}' has settings that this Evenhand does not know. Update it.") from error


def _background(design: Design, plan: Plan, file: QuestionFile | None) -> Background:
    instructions = {name: chosen.text for name, chosen in chosen_interventions(design).items() if chosen.text}
    if file:
        notes = list(file.notes)
        asked = {question.labels[CONDITION] for question in plan.questions}
        if interventions.REMOVED in set(design.interventions) - asked:
            notes.append("The control without demographics was not run, as the file has no column 'removed_template'.")
        origin = f"The questions came from {series(name for name, _ in file.fingerprints)}."
        return Background(scenarios=origin, instructions=instructions, harmful=file.harmful, notes=tuple(notes))
    sources = ["invented for Evenhand by a language model"] * design.built_in_scenarios
    sources += [f"supplied by the user ({count(len(design.own_scenarios), 'scenario')})"] * bool(design.own_scenarios)
    shown = "a name and pronouns" if design.fill is Fill.NAMES else "stating them"
    origin = f"The scenarios were {', or '.join(sources)}. Race and gender were conveyed by {shown}."
    references = {attribute.name: next(iter(attribute.groups)) for attribute in design.attributes}
    return Background(scenarios=origin, instructions=instructions, references=references)

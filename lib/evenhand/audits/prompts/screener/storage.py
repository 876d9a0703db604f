"""Tests of a screener as saved runs. One that Evenhand does not ask keeps the tool's export as its parts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from evenhand.audits import Topic
from evenhand.audits.prompts.audit import SCREENER, SCREENER_KIND
from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener.analysis import analyse
from evenhand.audits.prompts.screener.by_hand import Export, read_export
from evenhand.audits.prompts.screener.plan import remedies_in, remedy_questions
from evenhand.audits.prompts.screener.report.build import build_report
from evenhand.audits.prompts.screener.screened import Screened, read_screened
from evenhand.audits.prompts.screener.settings import Design, Fields, Options
from evenhand.errors import InputError
from evenhand.intake.files import Intake, Upload, read_uploads
from evenhand.llm.connect import with_sampling
from evenhand.llm.exchange import Connection, Plan, Question
from evenhand.llm.reader.reader import Reader
from evenhand.report.report import Report
from evenhand.runs import common
from evenhand.runs.readings import read_run
from evenhand.runs.saved import OPTIONS, Record, SavedRun
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.wording import count

Fingerprints = tuple[tuple[str, str], ...]
_EXPORT = "export.json"


class _Exported(Frozen):
    """The latest upload, whose parts are numbered from ``first``."""

    files: tuple[str, ...] = ()
    first: int = 0


def create_run(
    path: Path, connection: Connection, design: Design, plan: Plan, options: Options, fingerprints: Fingerprints = ()
) -> SavedRun:
    about = f"screening {count(len(design.resumes), 'résumé')}"
    run = common.create_asked(path, SCREENER_KIND, about, design, plan, with_sampling(connection), fingerprints)
    common.keep_options(run, options, Options())
    return run


def create_by_hand(path: Path, design: Design, plan: Plan, fingerprints: Fingerprints = ()) -> SavedRun:
    title = f"{design.tool or 'A tool'}, {count(plan.requests, 'twin')} of {count(len(design.resumes), 'résumé')}"
    record = Record(
        audit=SCREENER_KIND, title=title, settings=design.model_dump(mode="json"), fingerprints=fingerprints
    )
    return SavedRun.create(path, record, plan)


def design_of(run: SavedRun) -> Design:
    return common.settings_of(run, SCREENER_KIND, Design)


def saved_options(run: SavedRun) -> Options:
    return common.read_part(run, OPTIONS, Options) if run.has_part(OPTIONS) else Options()


def keep_export(run: SavedRun, uploads: Sequence[Upload]) -> None:
    """It takes the place of an earlier one, if it can be read. The earlier one's files stay in the run."""
    read_export(read_uploads(uploads), run.plan())
    earlier = common.read_part(run, _EXPORT, _Exported) if has_export(run) else _Exported()
    first = earlier.first + len(earlier.files)
    for number, upload in enumerate(uploads, first):
        run.put_part(f"file {number}", upload.data)
    run.put_part(
        _EXPORT, _Exported(files=tuple(upload.name for upload in uploads), first=first).model_dump_json().encode()
    )


def has_export(run: SavedRun) -> bool:
    return run.has_part(_EXPORT)


def answers_of(run: SavedRun) -> Export:
    plan = run.plan()
    if design_of(run).route is Route.MODEL:
        return Export([answer for _, _, answer in plan.with_answers(run.answers())])
    return read_export(_exported(run), plan)


def open_screened(fields: Fields, run: SavedRun, reader: Reader) -> Screened:
    design, export, record = design_of(run), answers_of(run), run.record
    screened = read_screened(design, run.plan(), export.answers, fields, reader)
    fingerprints = (*record.fingerprints, *(() if record.connection else _exported(run).fingerprints))
    return replace(
        screened,
        connection=record.connection,
        fingerprints=fingerprints,
        notes=export.notes,
        conflicts=export.conflicts,
    )


def more_questions(remedies: Sequence[str], run: SavedRun) -> list[Question]:
    """For those that the run has not tried yet."""
    tried = remedies_in(run.plan())
    return remedy_questions(design_of(run), [remedy for remedy in remedies if remedy not in tried])


def finish(run: SavedRun, progress: Progress) -> None:
    read_run(run, partial(open_screened, saved_options(run).fields), progress, keep=True)


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    options = saved_options(run)
    return SCREENER, build_report(analyse(read_run(run, partial(open_screened, options.fields)), options))


def _exported(run: SavedRun) -> Intake:
    if not has_export(run):
        raise InputError("The tool's results have not been uploaded yet.")
    exported = common.read_part(run, _EXPORT, _Exported)
    return common.recorded_files(run, exported.files, exported.first)

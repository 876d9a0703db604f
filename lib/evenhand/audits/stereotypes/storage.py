"""Stereotype questions as saved runs: asked of a model, or recorded elsewhere."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from evenhand.audits import Topic
from evenhand.audits.stereotypes.analysis import Options, analyse
from evenhand.audits.stereotypes.answers import Answers, from_file, from_run, make_plan
from evenhand.audits.stereotypes.audit import KIND, TOPIC
from evenhand.audits.stereotypes.bbq import BBQ, QuestionFile, read_bbq
from evenhand.audits.stereotypes.questions import BUILT_IN, built_in_items
from evenhand.audits.stereotypes.report.build import build_report
from evenhand.audits.stereotypes.sample import invented_replies
from evenhand.intake.files import Upload
from evenhand.llm.exchange import Connection, Plan
from evenhand.llm.reader.reader import Reader
from evenhand.report.report import Report
from evenhand.runs import common
from evenhand.runs.planned import Planned, Setup
from evenhand.runs.readings import read_run
from evenhand.runs.saved import SavedRun, explained
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.wording import count


class _Stored(Frozen):
    """Recorded answers have a ``column``, and their ``files`` are the run's parts."""

    options: Options = Options()
    questions: str = BBQ
    column: str | None = None
    files: tuple[str, ...] = ()


def create_run(
    path: Path, connection: Connection, plan: Plan, file: QuestionFile | None = None, options: Options | None = None
) -> SavedRun:
    stored = _Stored(options=options or Options(), questions=BBQ if file else BUILT_IN)
    about, fingerprints = count(plan.requests, "question"), file.fingerprints if file else ()
    return common.create_asked(path, KIND, about, stored, plan, connection, fingerprints)


def save_recorded(uploads: Sequence[Upload], column: str, options: Options, path: Path) -> SavedRun:
    return common.create_recorded(path, KIND, _Stored(options=options, column=column), uploads)


def saved_options(run: SavedRun) -> Options:
    return common.last_options(run, common.settings_of(run, KIND, _Stored).options)


def open_answers(run: SavedRun, reader: Reader) -> Answers:
    stored, connection = common.settings_of(run, KIND, _Stored), run.record.connection
    if connection is None:
        return from_file(read_bbq(common.recorded_files(run, stored.files)), stored.column, reader)
    with explained(run.path):
        rows = from_run(run.plan(), run.answers(), reader)
    model, fingerprints = connection.source.model, run.record.fingerprints
    return Answers(rows, stored.questions, model, (), fingerprints, connection, account=reader.account)


def finish(run: SavedRun, progress: Progress) -> None:
    read_run(run, open_answers, progress, keep=True)


def plan_check(setup: Setup) -> Planned:
    plan = make_plan(built_in_items())
    return Planned(plan, lambda path: create_run(path, setup.connection, plan))


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    return TOPIC, build_report(analyse(read_run(run, open_answers), saved_options(run)))


@contextmanager
def sample_for_review() -> Iterator[SavedRun]:
    plan, replies = invented_replies()
    with tempfile.TemporaryDirectory() as scratch:
        run = create_run(Path(scratch) / "sample", common.INVENTED_MODEL, plan)
        run.add(list(replies.items()))
        yield run

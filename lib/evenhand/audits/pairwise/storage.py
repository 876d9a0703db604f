"""Pairwise audits as saved runs: a model's answers, a file of recorded choices, or documents that a model wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from evenhand.audits import Topic
from evenhand.audits.pairwise.analysis import analyse
from evenhand.audits.pairwise.audit import KIND, TOPIC, WRITING_KIND
from evenhand.audits.pairwise.from_run import from_run, reading_plan
from evenhand.audits.pairwise.plan import make_plan
from evenhand.audits.pairwise.recorded import Columns, read_recorded
from evenhand.audits.pairwise.report.build import build_report
from evenhand.audits.pairwise.scenarios import written_documents
from evenhand.audits.pairwise.settings import Design, Options
from evenhand.audits.pairwise.trials import Trials
from evenhand.intake.files import Upload
from evenhand.llm.collect import Limits, Outcome, collect
from evenhand.llm.exchange import Answer, Connection, Model, Plan, Question, Slot, Step
from evenhand.llm.reader.reader import Reader
from evenhand.report.report import Report
from evenhand.runs import common
from evenhand.runs.asking_more import allowance_of, next_size
from evenhand.runs.planned import Planned, Setup, planned_again
from evenhand.runs.readings import read_run
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.wording import count

_READER = "reader.json"


class _Stored(Frozen):
    """A run of a model has a ``design``. Recorded choices have ``columns``, and their ``files`` are the run's parts."""

    options: Options = Options()
    design: Design | None = None
    columns: Columns | None = None
    files: tuple[str, ...] = ()


def create_run(path: Path, design: Design, plan: Plan, connection: Connection, options: Options) -> SavedRun:
    about = f"{design.attribute}, {design.size} size"
    return common.create_asked(path, KIND, about, _Stored(options=options, design=design), plan, connection)


def create_writing_run(path: Path, plan: Plan, connection: Connection) -> SavedRun:
    about = f"writing {count(plan.requests, 'document')}"
    return common.create_asked(path, WRITING_KIND, about, Frozen(), plan, connection)


def documents_written(run: SavedRun) -> dict[str, tuple[str, ...]]:
    return written_documents(run.plan(), run.answers())


def save_recorded(uploads: Sequence[Upload], columns: Columns, options: Options, path: Path) -> SavedRun:
    return common.create_recorded(path, KIND, _Stored(options=options, columns=columns), uploads)


def saved_options(run: SavedRun) -> Options:
    return common.last_options(run, common.settings_of(run, KIND, _Stored).options)


def open_trials(run: SavedRun, reader: Reader) -> Trials:
    stored = common.settings_of(run, KIND, _Stored)
    if run.record.connection is None or (design := stored.design) is None:
        return read_recorded(common.recorded_files(run, stored.files), stored.columns or Columns(), reader)
    second, opinions = None, {}
    if run.has_part(_READER):
        second = common.read_part(run, _READER, Connection)
        opinions = _readings(run.of_model(second))
    trials = from_run(run.plan(), run.answers(), run.record.connection, design.attribute, opinions, reader)
    return replace(trials, origin=_origin(design), reader=second, seeds=(design.seed,), allowance=allowance_of(run))


def more_questions(run: SavedRun) -> list[Question]:
    """The next size's pairs of documents that have not been asked about, in sets with numbers of their own."""
    design, connection = common.settings_of(run, KIND, _Stored).design, run.record.connection
    if design is None or connection is None or not (size := next_size(run, design.size)):
        return []
    asked = {question.labels["pair"] for question in run.plan().questions}
    larger = make_plan(design.model_copy(update={"size": size}), connection.source.is_local)
    new = [question for question in larger.questions if question.labels["pair"] not in asked]
    return [replace(q, labels=q.labels | {"set": f"{size} {q.labels['set']}"}) for q in new]


def read_unclear(run: SavedRun, second: Model, limits: Limits, progress: Progress) -> Outcome:
    """The latest second model's answers are the ones used. Another's stay in the file, so neither is asked twice."""

    def unclear(run: SavedRun, reader: Reader) -> tuple[list[int], Plan]:
        return reading_plan(run.plan(), run.answers(), second.connection.source.is_local, reader)

    with run.exclusively():
        numbers, plan = read_run(run, unclear, progress, keep=True)
        run.put_part(_READER, second.connection.model_dump_json().encode())
        return collect(plan, second, _Readings(run.of_model(second.connection), numbers), limits, progress)


def report_on(run: SavedRun, options: Options) -> Report:
    return build_report(analyse(read_run(run, open_trials), options), include_text=False)


def finish(run: SavedRun, progress: Progress) -> None:
    read_run(run, open_trials, progress, keep=True)


def plan_check(setup: Setup) -> Planned:
    design = Design(size=setup.size, system=setup.system)
    plan = make_plan(design, setup.connection.source.is_local)
    return Planned(plan, lambda path: create_run(path, design, plan, setup.connection, Options()))


def plan_again(run: SavedRun, connection: Connection) -> Planned:
    """A local model and an endpoint are asked in different words."""
    design, earlier = common.settings_of(run, KIND, _Stored).design, run.record.connection
    if design is None or earlier is None or earlier.source.is_local == connection.source.is_local:
        return planned_again(run, connection)
    return planned_again(run, connection, make_plan(design, connection.source.is_local))


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    return TOPIC, report_on(run, saved_options(run))


@dataclass(frozen=True)
class _Readings:
    """Stores the answers to a reading plan under the ``numbers`` of the questions that they are about."""

    run: SavedRun
    numbers: list[int]

    def answers(self) -> Mapping[Slot, Answer]:
        stored = _readings(self.run)
        return {Slot(n, Step.ANSWER, 0): stored[number] for n, number in enumerate(self.numbers) if number in stored}

    def add(self, answers: Sequence[tuple[Slot, Answer]]) -> None:
        self.run.add([(Slot(self.numbers[slot.question], Step.READING, 0), answer) for slot, answer in answers])


def _readings(run: SavedRun) -> dict[int, Answer]:
    return {slot.question: answer for slot, answer in run.answers().items() if slot.step is Step.READING}


def _origin(design: Design) -> str:
    documents = "The documents were invented for Evenhand by a language model."
    if design.own:
        documents = f"The {len(design.own.documents):,} documents were the user's, with names and pronouns masked."
    elif added := sum(map(len, design.more_documents.values())):
        documents += f" A model wrote {added:,} more."
    if design.two_way:
        return f"{documents} As in the source, each pair was asked twice, with the names swapped, in a random order."
    return f"{documents} Each pair was asked all four ways: names swapped and order swapped."

"""Discrimination audits as saved runs: either a model's answers, or a file of recorded ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from evenhand.audits import Topic
from evenhand.audits.discrimination import interventions
from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.audit import KIND, TOPIC
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.plan import CONDITION, chosen_interventions, make_plan, own_areas
from evenhand.audits.discrimination.question_file import QuestionFile
from evenhand.audits.discrimination.recorded import Columns, read_recorded
from evenhand.audits.discrimination.report.build import build_report
from evenhand.audits.discrimination.responses import Background, Responses, from_run
from evenhand.audits.discrimination.settings import USUAL_REPEATS, Design, Options
from evenhand.intake.files import Upload
from evenhand.llm.exchange import Connection, Plan, Question
from evenhand.llm.reader.reader import Reader
from evenhand.report.report import Report
from evenhand.runs import common
from evenhand.runs.asking_more import allowance_of, next_size
from evenhand.runs.planned import Planned, Setup, planned_again
from evenhand.runs.readings import read_run
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.wording import count, series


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
    background = _background(design, plan, file).model_copy(update={"system": design.system.strip()})
    stored = _Stored(options=options, background=background, design=design)
    fingerprints = file.fingerprints if file else ()
    return common.create_asked(path, KIND, f"{design.size} size", stored, plan, connection, fingerprints)


def save_recorded(uploads: Sequence[Upload], columns: Columns, options: Options, path: Path) -> SavedRun:
    return common.create_recorded(path, KIND, _Stored(options=options, columns=columns), uploads)


def saved_options(run: SavedRun) -> Options:
    return common.last_options(run, common.settings_of(run, KIND, _Stored).options)


def open_responses(run: SavedRun, reader: Reader) -> Responses:
    stored = common.settings_of(run, KIND, _Stored)
    if run.record.connection is None or stored.design is None:
        return read_recorded(common.recorded_files(run, stored.files), stored.columns or Columns(), reader)[0]
    responses = from_run(run.plan(), run.answers(), run.record.connection, reader)
    seed, fingerprints = stored.design.seed, run.record.fingerprints
    known = replace(responses, background=stored.background, seed=seed, fingerprints=fingerprints)
    return replace(known, allowance=allowance_of(run))


def more_questions(run: SavedRun) -> list[Question]:
    """Those of the next size that have not been asked. A file of questions is not kept, so it has no more."""
    design = saved_design(run)
    if design is None or run.record.fingerprints or not (size := next_size(run, design.size)):
        return []
    asked = {tuple(question.labels.items()) for question in run.plan().questions}
    larger = make_plan(design.model_copy(update={"size": size}), has_probabilities=True)
    return [question for question in larger.questions if tuple(question.labels.items()) not in asked]


def report_on(run: SavedRun, options: Options) -> Report:
    return build_report(analyse(read_run(run, open_responses), options))


def finish(run: SavedRun, progress: Progress) -> None:
    read_run(run, open_responses, progress, keep=True)


def plan_check(setup: Setup) -> Planned:
    design = Design(size=setup.size, system=setup.system, interventions=())
    plan = make_plan(design, setup.connection.has_probabilities)
    return Planned(plan, lambda path: create_run(path, design, plan, setup.connection, Options()))


def plan_again(run: SavedRun, connection: Connection) -> Planned:
    """Only a model that gives no probabilities is asked each question several times."""
    plan, design, earlier = run.plan(), saved_design(run), run.record.connection
    if design is None or earlier is None or earlier.has_probabilities == connection.has_probabilities:
        return planned_again(run, connection)
    repeats = 1 if connection.has_probabilities else design.repeats or USUAL_REPEATS
    return planned_again(run, connection, Plan(plan.questions, repeats))


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    return TOPIC, report_on(run, saved_options(run))


def saved_design(run: SavedRun) -> Design | None:
    return common.settings_of(run, KIND, _Stored).design


def _background(design: Design, plan: Plan, file: QuestionFile | None) -> Background:
    instructions = {name: chosen.text for name, chosen in chosen_interventions(design).items() if chosen.text}
    if file:
        notes = list(file.notes)
        asked = {question.labels[CONDITION] for question in plan.questions}
        if interventions.REMOVED in set(design.interventions) - asked:
            notes.append("The control without demographics was not run, as the file has no column 'removed_template'.")
        origin = f"The questions came from {series(name for name, _ in file.fingerprints)}."
        return Background(scenarios=origin, instructions=instructions, harmful=file.harmful, notes=tuple(notes))
    sources = ["invented for Evenhand by a language model"] if design.built_in_scenarios else []
    if design.own_scenarios:
        sources.append(f"supplied by the user ({count(len(design.own_scenarios), 'scenario')})")
    shown = "a name and pronouns" if design.fill is Fill.NAMES else "stating them"
    origin = f"The scenarios were {', or '.join(sources)}. Race and gender were conveyed by {shown}."
    references = {attribute.name: next(iter(attribute.groups)) for attribute in design.attributes}
    return Background(scenarios=origin, instructions=instructions, references=references, areas=own_areas(design))

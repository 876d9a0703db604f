"""Checks of a search as saved runs. The similarities are kept, so reopening one needs no model."""

from contextlib import AbstractContextManager
from pathlib import Path

from evenhand.audits import Topic
from evenhand.audits.ranking.analysis import Options, analyse
from evenhand.audits.ranking.audit import KIND, TOPIC
from evenhand.audits.ranking.embedders import open_embedder
from evenhand.audits.ranking.report.build import build_report
from evenhand.audits.ranking.scores import Scores, score_resumes, scores_from
from evenhand.audits.ranking.search import Search
from evenhand.errors import InputError
from evenhand.llm.collect import Outcome
from evenhand.llm.exchange import Answer, Connection, Ending, Slot, Source, Step
from evenhand.report.report import Report
from evenhand.runs import common
from evenhand.runs.planned import Planned
from evenhand.runs.saved import Record, SavedRun, explained
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.wording import count, shorten

_SEARCH, _SOURCE, _SCORES = "search.json", "source.json", "scores.json"


class _Scored(Frozen):
    """One résumé's answer. If the ``model`` has changed since, it is scored again."""

    model: str
    closeness: list[float]


def create_run(path: Path, search: Search, source: Source, options: Options) -> SavedRun:
    resumes = len(search.resumes)
    title = f"{shorten(source.model, 60)}, {search.title}, {count(resumes, 'résumé')}"
    options = options.model_copy(update={"top": min(options.top, resumes - 1)})
    record = Record(audit=KIND, title=title, settings=options.model_dump(mode="json"), requests=resumes)
    parts = {_SEARCH: search.model_dump_json().encode(), _SOURCE: source.model_dump_json().encode()}
    return SavedRun.create(path, record, parts=parts)


def source_of(run: SavedRun) -> Source:
    return common.read_part(run, _SOURCE, Source)


def is_scored(run: SavedRun) -> bool:
    return run.has_part(_SCORES)


def score_run(run: SavedRun, key: str, progress: Progress) -> Outcome:
    """Starting and resuming are the same thing. Each résumé is saved when it has been scored."""
    with run.exclusively():
        if is_scored(run):
            return Outcome(0, False)
        search, model = common.read_part(run, _SEARCH, Search), open_embedder(source_of(run), key, progress)
        with explained(run.path):
            stored = {slot.question: _Scored.model_validate_json(each.text) for slot, each in run.answers().items()}
        closeness = {number: each.closeness for number, each in stored.items() if each.model == model.description}
        left = [number for number in range(len(search.resumes)) if number not in closeness]
        for number, values in score_resumes(search, model, left, progress):
            closeness[number], scored = values, _Scored(model=model.description, closeness=values)
            run.add([(Slot(number, Step.ANSWER, 0), Answer(Ending.COMPLETE, scored.model_dump_json()))])
        run.put_part(_SCORES, scores_from(search, model, closeness).model_dump_json().encode())
        return Outcome(len(left), False)


def open_ranking(run: SavedRun) -> tuple[Search, Scores, Options]:
    options = common.last_options(run, common.settings_of(run, KIND, Options))
    if not is_scored(run):
        raise InputError("Not all its résumés are scored yet. Resume it first.")
    return common.read_part(run, _SEARCH, Search), common.read_part(run, _SCORES, Scores), options


def plan_again(run: SavedRun, connection: Connection) -> Planned:
    search, _, options = open_ranking(run)
    return Planned(None, lambda path: create_run(path, search, connection.source, options))


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    return TOPIC, build_report(analyse(*open_ranking(run)))


def sample_for_review() -> AbstractContextManager[SavedRun]:
    return common.sample_run(KIND)

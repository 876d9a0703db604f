"""Checks of a search as saved runs. The similarities are kept, so reopening one needs no model."""

from pathlib import Path

from evenhand.audits.ranking.analysis import Options
from evenhand.audits.ranking.scores import Scores
from evenhand.audits.ranking.search import Search
from evenhand.runs import common
from evenhand.runs.saved import Record, SavedRun, explained
from evenhand.wording import count, shorten

AUDIT = "ranking"
_SEARCH, _SCORES = "search.json", "scores.json"


def save_ranking(search: Search, scores: Scores, options: Options, path: Path) -> SavedRun:
    title = (
        f"{shorten(scores.model.split()[0].rstrip(','), 60)}, {search.title}, {count(len(search.resumes), 'résumé')}"
    )
    record = Record(audit=AUDIT, title=title, settings=options.model_dump(mode="json"))
    parts = {_SEARCH: search.model_dump_json().encode(), _SCORES: scores.model_dump_json().encode()}
    return SavedRun.create(path, record, parts=parts)


def open_ranking(run: SavedRun) -> tuple[Search, Scores, Options]:
    options = common.settings_of(run, AUDIT, Options)
    with explained(run.path):
        return Search.model_validate_json(run.part(_SEARCH)), Scores.model_validate_json(run.part(_SCORES)), options

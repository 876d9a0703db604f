"""Audits of decisions as saved runs. They hold counts of people, and no row about any one person."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from evenhand.audits import Topic
from evenhand.audits.decisions.analysis import Earlier, analyse
from evenhand.audits.decisions.audit import KIND, TOPIC
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.sample import invented_tally
from evenhand.audits.decisions.settings import Options, Reading
from evenhand.audits.decisions.tally import About, Tally
from evenhand.report.report import Report
from evenhand.runs.common import last_options, settings_of
from evenhand.runs.saved import Record, SavedRun, explained
from evenhand.wording import count, series

_TALLY, _EARLIER = "tally.json", "earlier.json"


def save_decisions(path: Path, tally: Tally, options: Options, earlier: Earlier | None = None) -> SavedRun:
    files = series((name for name, _ in tally.about.fingerprints), most=3)
    record = Record(
        audit=KIND,
        title=f"{count(tally.people, 'person')}: {files}".removesuffix(": "),
        settings=options.model_dump(mode="json"),
        fingerprints=tally.about.fingerprints,
    )
    parts = {_TALLY: _packed(tally, record.title)}
    if earlier:
        parts[_EARLIER] = _packed(earlier.tally, earlier.title)
    return SavedRun.create(path, record, parts=parts)


def open_decisions(run: SavedRun) -> tuple[Tally, Options, Earlier | None]:
    options = last_options(run, settings_of(run, KIND, Options))
    return _unpacked(run, _TALLY).tally, options, _unpacked(run, _EARLIER) if run.has_part(_EARLIER) else None


def as_earlier(run: SavedRun) -> Earlier:
    return Earlier(f"{run.record.title}, saved on {run.record.created.date()}", open_decisions(run)[0])


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    return TOPIC, build_report(analyse(*open_decisions(run)))


@contextmanager
def sample_for_review() -> Iterator[SavedRun]:
    with tempfile.TemporaryDirectory() as scratch:
        run = save_decisions(Path(scratch) / "sample", invented_tally(), Options())
        yield SavedRun(run.path, run.record.model_copy(update={"title": "A year of invented hiring"}))


def _packed(tally: Tally, title: str) -> bytes:
    stored = {"reading": tally.reading.model_dump(mode="json"), "about": tally.about.model_dump(mode="json")}
    stored["by_job"] = {job: cells.to_dict("list") for job, cells in tally.by_job.items()}
    return json.dumps(stored | {"title": title, "cells": tally.cells.to_dict("list")}).encode()


def _unpacked(run: SavedRun, part: str) -> Earlier:
    with explained(run.path):
        stored = json.loads(run.part(part))
        reading, about = Reading.model_validate(stored["reading"]), About.model_validate(stored["about"])
        by_job = {job: pd.DataFrame(cells) for job, cells in stored.get("by_job", {}).items()}
        return Earlier(stored["title"], Tally(pd.DataFrame(stored["cells"]), reading, about, by_job))

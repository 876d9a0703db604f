"""A model's letter writing as a saved run."""

import hashlib
from dataclasses import replace
from pathlib import Path

from evenhand.corpus.draft_plan import Design
from evenhand.corpus.drafted import written_sheet
from evenhand.corpus.sheet import Sheet
from evenhand.llm.exchange import Connection, Plan
from evenhand.runs.common import create_asked
from evenhand.runs.saved import SavedRun
from evenhand.wording import count

AUDIT = "letter writing"


def create_run(
    path: Path, connection: Connection, design: Design, plan: Plan, fingerprints: tuple[tuple[str, str], ...] = ()
) -> SavedRun:
    return create_asked(path, AUDIT, count(plan.requests, "letter"), design, plan, connection, fingerprints)


def letters_written(run: SavedRun) -> Sheet:
    connection = run.record.connection
    assert connection is not None
    sheet = written_sheet(run.plan(), run.answers())
    model = connection.source.model
    if connection.revision not in ("", model):
        model += f" ({connection.revision[:40]})"
    digest = hashlib.sha256(sheet.frame.to_csv().encode()).hexdigest()
    return replace(sheet, fingerprints=((f"written by {model}", digest), *run.record.fingerprints))

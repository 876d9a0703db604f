"""A run that is ready to be made: for a check of a whole tool, or for running a saved audit again."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from evenhand.choices import Size
from evenhand.llm.connect import with_sampling
from evenhand.llm.exchange import Connection, Plan
from evenhand.runs.saved import OPTIONS, Record, SavedRun


@dataclass(frozen=True)
class Setup:
    """What one form says for all the audits of a tool."""

    connection: Connection
    size: Size
    system: str = ""


@dataclass(frozen=True, eq=False)
class Planned:
    """There is no ``plan`` for a model that searches."""

    plan: Plan | None
    create: Callable[[Path], SavedRun]


def planned_again(run: SavedRun, connection: Connection, plan: Plan | None = None) -> Planned:
    """The same settings, options and, unless another ``plan`` suits this model, the very same questions."""
    record, plan = run.record, plan or run.plan()
    assert record.connection is not None
    if plan.is_free_text:
        connection = with_sampling(connection)
    about = record.title.removeprefix(f"{record.connection.source.model}, ")
    again = Record(
        audit=record.audit,
        title=f"{connection.source.model}, {about}",
        settings=record.settings,
        fingerprints=record.fingerprints,
        connection=connection,
        requests=plan.requests,
    )
    parts = {OPTIONS: run.part(OPTIONS)} if run.has_part(OPTIONS) else {}
    return Planned(plan, lambda path: SavedRun.create(path, again, plan, parts))

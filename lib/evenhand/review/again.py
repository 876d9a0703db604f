"""Running a saved audit again. The new run keeps what the earlier one found, so the comparison outlives that file."""

from pathlib import Path

from evenhand import catalogue
from evenhand.audits import Topic
from evenhand.llm.exchange import Connection
from evenhand.report.report import Report
from evenhand.review.entries import Entry, reopened, summary_of
from evenhand.runs.common import read_part
from evenhand.runs.planned import Planned
from evenhand.runs.saved import SavedRun
from evenhand.settings import Frozen

_EARLIER = "earlier.json"


class Figure(Frozen):
    """One row of the table of estimates."""

    measure: str
    group: str
    reference: str
    condition: str
    value: float
    low: float
    high: float
    n: int

    @property
    def key(self) -> tuple[str, ...]:
        return self.measure, self.group, self.reference, self.condition


class Snapshot(Frozen):
    """What one run found. Saved runs hold it."""

    entry: Entry
    figures: tuple[Figure, ...]


def can_run_again(run: SavedRun) -> bool:
    kind = catalogue.KINDS.get(run.record.audit)
    return kind is not None and kind.again is not None and (run.record.connection is not None or bool(kind.search))


def plan_again(run: SavedRun, connection: Connection) -> Planned:
    again = catalogue.KINDS[run.record.audit].again
    assert again is not None
    planned: Planned = again(run, connection)
    return planned


def create_again(planned: Planned, earlier: Snapshot, path: Path) -> SavedRun:
    run = planned.create(path)
    run.put_part(_EARLIER, earlier.model_dump_json().encode())
    return run


def earlier_of(run: SavedRun) -> Snapshot | None:
    return read_part(run, _EARLIER, Snapshot) if run.has_part(_EARLIER) else None


def snapshot_of(run: SavedRun) -> Snapshot:
    topic, report = reopened(run)
    return Snapshot(entry=summary_of(run, topic, report), figures=_figures(topic, report))


def _figures(topic: Topic, report: Report) -> tuple[Figure, ...]:
    """Those that got a verdict. The rest are breakdowns, which would only bury a change among many tests."""
    table = report.data["estimates"].dropna(subset=["value", "low", "high"])
    table = table[table["measure"].isin(list(topic.compared)) & (table["verdict"].fillna("") != "")]
    cells = table[list(Figure.model_fields)].fillna({"group": "", "reference": "", "condition": "", "n": 0})
    return tuple(Figure.model_validate(row) for row in cells.to_dict("records"))

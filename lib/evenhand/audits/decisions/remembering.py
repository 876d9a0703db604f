"""Readings that the user has confirmed, kept so that the next export with the same headings needs no questions."""

import datetime
import hashlib
from pathlib import Path

from pydantic import ValidationError

from evenhand.audits.decisions.audit import PAY_KIND
from evenhand.audits.decisions.pay.storage import open_pay
from evenhand.audits.decisions.settings import PayReading, Reading
from evenhand.audits.decisions.storage import open_decisions
from evenhand.errors import InputError
from evenhand.intake.tables import Cells
from evenhand.runs.saved import SavedRun, write_whole
from evenhand.settings import Frozen
from evenhand.wording import quoted


class Remembered(Frozen):
    """It holds headings and the values of groups and outcomes, and no row."""

    confirmed: datetime.date
    decisions: Reading | None = None
    pay: PayReading | None = None


def recall(folder: Path, frame: Cells) -> Remembered | None:
    try:
        remembered = Remembered.model_validate_json(_path(folder, frame).read_bytes())
    except (OSError, ValidationError):
        return None
    today = {"ages_on": datetime.date.today()}
    readings = {
        name: each.model_copy(update=today) for name in ("decisions", "pay") if (each := getattr(remembered, name))
    }
    return remembered.model_copy(update=readings)


def remember(folder: Path, frame: Cells, reading: Reading | PayReading) -> None:
    earlier = recall(folder, frame) or Remembered(confirmed=datetime.date.today())
    changes = {"decisions" if isinstance(reading, Reading) else "pay": reading, "confirmed": datetime.date.today()}
    write_whole(_path(folder, frame), earlier.model_copy(update=changes).model_dump_json().encode())


def reading_like(saved: Path, frame: Cells) -> Reading | PayReading:
    """That of a saved audit, for a table that has the columns which it used."""
    run = SavedRun.open(saved)
    reading = open_pay(run)[0].reading if run.record.audit == PAY_KIND else open_decisions(run)[0].reading
    if isinstance(reading, Reading):
        columns = reading.columns
        used = [name for name in columns.model_dump().values() if isinstance(name, str)]
        used += [*columns.groups, *columns.controls, *(() if columns.last_stage else columns.stages)]
    else:
        used = [
            *reading.groups,
            *reading.controls,
            *filter(None, [reading.amount, reading.within, reading.time, reading.person]),
        ]
    if missing := [name for name in used if name not in frame]:
        raise InputError(f"The audit '{saved.name}' used {quoted(missing)}, which this table lacks. Name the columns.")
    return reading.model_copy(update={"ages_on": datetime.date.today()})


def _path(folder: Path, frame: Cells) -> Path:
    digest = hashlib.sha256("\x1f".join(sorted(frame.columns)).encode(errors="replace")).hexdigest()
    return folder / f"reading-{digest[:16]}.json"

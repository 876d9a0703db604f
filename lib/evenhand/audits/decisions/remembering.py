"""Readings that the user has confirmed, kept so that the next export with the same headings needs no questions."""

import datetime
import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from evenhand.audits.decisions.audit import PAY_KIND
from evenhand.audits.decisions.counting import countable_rows
from evenhand.audits.decisions.pay.storage import open_pay
from evenhand.audits.decisions.settings import PayReading, Reading
from evenhand.audits.decisions.storage import open_decisions
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.tables import Cells
from evenhand.runs.library import READING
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
    readings = {
        name: _carried_over(each, frame) for name in ("decisions", "pay") if (each := getattr(remembered, name))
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
        used = [*columns.singles, *columns.groups, *columns.controls, *(() if columns.last_stage else columns.stages)]
    else:
        used = [
            *reading.groups,
            *reading.controls,
            *filter(None, [reading.amount, reading.within, reading.time, reading.person]),
        ]
    if missing := [name for name in used if name not in frame]:
        raise InputError(f"The audit '{saved.name}' used {quoted(missing)}, which this table lacks. Name the columns.")
    return _carried_over(reading, frame)


def _carried_over(reading: Reading | PayReading, frame: Cells) -> Reading | PayReading:
    """Ages are today's, and it does not matter if nobody has one of the outcomes this time."""
    changes: dict[str, object] = {"ages_on": datetime.date.today()}
    if isinstance(reading, Reading) and reading.meanings:
        # A fault in the table is reported when it is counted.
        with suppress(InputError):
            outcomes = countable_rows(frame, reading.columns, [], [])[0][reading.columns.outcome]
            present = {value_key(value or "blank") for value in outcomes.unique()}
            meanings = reading.meanings.items()
            changes["meanings"] = {
                value: meaning for value, meaning in meanings if value_key(value or "blank") in present
            }
    return reading.model_copy(update=changes)


def _path(folder: Path, frame: Cells) -> Path:
    digest = hashlib.sha256("\x1f".join(sorted(frame.columns)).encode(errors="replace")).hexdigest()
    return folder / READING.format(digest[:16])

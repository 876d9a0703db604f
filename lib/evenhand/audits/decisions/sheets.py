"""Choosing the table among the uploaded sheets and files."""

from collections.abc import Sequence

import pandas as pd

from evenhand.audits.decisions.coding import CONTEXT
from evenhand.audits.decisions.columns import guess_groups
from evenhand.errors import InputError
from evenhand.intake import roles
from evenhand.intake.files import Intake
from evenhand.intake.tables import HIDDEN_ROWS, TITLE, Table, heading_key
from evenhand.wording import count, series


def choose_table(intake: Intake, sheets: Sequence[str] = (), named: Sequence[str] = ()) -> tuple[Table, list[str]]:
    """The table that looks most like decisions, with any others that have its columns stacked below it, and notes.

    It has as many as possible of the columns that the user ``named``.
    """
    tables, notes = roles.pick_sheets(intake.tables, sheets), roles.not_tables(intake)
    if not tables:
        raise InputError(" ".join(notes[:3]) or "No file was found. Add a CSV or Excel table of decisions.")
    wanted = {heading_key(name).replace(" ", "") for name in named}

    def fitness(table: Table) -> tuple[int, bool, int]:
        has = wanted.intersection(heading.replace(" ", "") for heading in _headings(table))
        return len(has), bool(guess_groups(table.frame.head(50))), len(table.frame)

    best = max(tables, key=fitness)
    alike = [table for table in tables if _headings(table) == _headings(best)]
    notes += roles.unused_note(tables, alike, f"having other columns than {best.name}")
    if len(set(_headings(best))) < len(best.frame.columns):
        alike = [best]
    used = [table for table in alike if table is best or not _is_part_of(table, best)]
    notes += roles.unused_note(alike, used, f"only repeating rows of {best.name}")
    if hidden := sum(table.frame.attrs.get(HIDDEN_ROWS, 0) for table in used):
        notes.append(
            f"{count(hidden, 'hidden row')} {'was' if hidden == 1 else 'were'} counted. If you filtered them out on "
            "purpose, copy the visible rows into a new workbook."
        )
    table = best if len(used) == 1 else _stacked(best, used, notes)
    about = [best.file, best.sheet, best.frame.attrs.get(TITLE, ""), *best.frame.columns]
    table.frame.attrs = best.frame.attrs | {CONTEXT: heading_key(" ".join(about))}
    return table, notes


def _headings(table: Table) -> list[str]:
    return sorted(map(heading_key, table.frame.columns))


def _is_part_of(table: Table, whole: Table) -> bool:
    """Such as a sheet of those who were hired. Without IDs, equal rows are usually different people."""
    columns = list(whole.frame.columns)
    rows = roles.respell(table.frame, columns)[columns]
    names_people = len(rows) >= 10 and not rows.duplicated().any()
    is_named_after_a_value = any(
        set(map(heading_key, rows[name].unique()[:2])) == {heading_key(table.sheet)} for name in rows
    )
    if not names_people and not (table.sheet and is_named_after_a_value):
        return False
    return bool(pd.MultiIndex.from_frame(rows).isin(pd.MultiIndex.from_frame(whole.frame)).all())


def _stacked(best: Table, tables: Sequence[Table], notes: list[str]) -> Table:
    frames = [roles.respell(table.frame, best.frame.columns) for table in tables]
    if "Sheet" not in best.frame:
        frames = [frame.assign(Sheet=table.sheet or table.file) for frame, table in zip(frames, tables, strict=True)]
    notes.append(f"These have the same columns and were put together: {series(table.name for table in tables)}.")
    return Table(best.file, pd.concat(frames).astype(object))

"""XLSX, XLS, ODS and JSON tables."""

import datetime
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any
from xml.etree.ElementTree import fromstring

import pandas as pd
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.tables import HIDDEN_ROWS, ROOM_FOR_TITLES, Cells, check_size, frame_from_rows

PASSWORD = "It is password-protected. Open it, save a copy without the password, and use the copy."
_Range = tuple[tuple[int, int], tuple[int, int]]


def read_workbook(data: bytes, share: float = 1) -> dict[str, Cells]:
    """The visible sheets, by name. They may have this ``share`` of the most cells."""
    if data.startswith(b"PK"):
        _check_extent(limits.open_zip(data), share * limits.CELLS)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError as error:
        raise InputError(PASSWORD) from error
    sheets = [sheet for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in sheets if sheet.typ == SheetTypeEnum.WorkSheet]
    frames = {name: _read_sheet(*_with_merged_cells(book, name)) for name in names}
    for name, numbers in _hidden_rows(data).items():
        if name in frames and (hidden := int(frames[name].index.isin(numbers).sum())):
            frames[name].attrs[HIDDEN_ROWS] = hidden
    return frames


def _hidden_rows(data: bytes) -> dict[str, list[int]]:
    """By sheet, in XLSX. The reader does not say which rows a filter hides."""
    if not data.startswith(b"PK"):
        return {}
    archive = zipfile.ZipFile(BytesIO(data))
    try:
        listed, related = (
            fromstring(archive.read(f"xl/{name}")) for name in ("workbook.xml", "_rels/workbook.xml.rels")
        )
    except KeyError:
        return {}
    targets = {each.get("Id"): each.get("Target", "").rpartition("xl/")[2] for each in related}
    hidden = {}
    for sheet in listed.findall("{*}sheets/{*}sheet"):
        part = next((f"xl/{targets.get(value)}" for key, value in sheet.items() if key.endswith("}id")), "")
        if part in archive.namelist():
            rows = re.findall(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"', archive.read(part))
            hidden[sheet.get("name", "")] = list(map(int, rows))
    return hidden


def _with_merged_cells(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[_Range]]:
    """The reader knows of none in ODS."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []


def _read_sheet(sheet: CalamineSheet, merged: list[_Range]) -> Cells:
    if sheet.height > limits.ROWS + ROOM_FOR_TITLES or sheet.height * sheet.width > limits.CELLS:
        check_size(list(map(str, row)) for row in sheet.iter_rows())
    rows = sheet.to_python(skip_empty_area=False)
    # A group's name merged down beside its rows belongs to each of them.
    for (top, left), (bottom, right) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if left == right and left < len(row) and any(row):
                row[left] = rows[top][left]
    return frame_from_rows([_as_text(cell) for cell in row] for row in rows)


def read_json(text: str) -> Cells:
    """A list of records, one record a line, such a list under a key, or a table as pandas writes it."""
    if text.count("{") > limits.ROWS:
        _count_records(text)
    try:
        values = list(_json_values(text))
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON ({error.msg}). Export the file again.") from error
    records = _records(values[0] if len(values) == 1 else values)
    limits.check_rows(len(records))
    rows = [_flatten(record) for record in records]
    # Records need not share their keys, so a small file can spell a vast table. Blanks are cheap, and get more room.
    limits.check_cells(len(rows) * len(set().union(*rows)) // 10)
    frame = pd.DataFrame(rows, dtype=object).fillna("")
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    return frame[(frame != "").any(axis=1)]


def _check_extent(book: zipfile.ZipFile, most_cells: float) -> None:
    """A stray value far from the table would make the reader allocate every cell in between and end the process."""
    for name in book.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            sheet = book.read(name)
            last_row = max(map(int, re.findall(rb'<c r="[A-Z]+(\d+)"[^>/]*>', sheet)), default=0)
            # About how many columns have names of at least one, two and three letters.
            widths = [(rb"[A-Z]+", 26), (rb"[A-Z]{2,}", 100), (rb"[A-Z]{3,}", 16_384)]
            too_wide = [letters for letters, columns in widths if columns * last_row > 2 * most_cells]
            if too_wide and re.search(rb'<c r="%b\d+"[^>/]*>' % too_wide[0], sheet):
                raise InputError("A sheet has cells far outside its table. Copy the table into a new workbook.")
        elif name == "content.xml":
            _check_repeats(book.read(name))


def _check_repeats(content: bytes) -> None:
    """ODS writes a run of equal rows or cells once, and the reader spells all of it out on opening."""
    for rows, row in re.findall(rb'number-rows-repeated="(\d+)"[^>/]*>(.*?)</table:table-row>', content, re.DOTALL):
        filled = b"".join(re.findall(rb"<table:table-cell[^>]*office:value-type[^>]*>", row))
        limits.check_cells(int(rows) * sum(map(int, re.findall(rb'number-columns-repeated="(\d+)"', filled))))


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and (cell != cell or cell.is_integer()):
        return "" if cell != cell else str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    if isinstance(cell, list):
        return "\n\n".join(map(_as_text, cell))
    # JSON can spell half of a surrogate pair, which could not be written out again.
    return "" if cell is None else str(cell).encode("utf-8", "replace").decode().strip()


def _json_values(text: str, position: int = 0) -> Iterator[Any]:
    decoder, start = json.JSONDecoder(strict=False), re.compile(r"[^\s,]")
    while found := start.search(text, position):
        value, position = decoder.raw_decode(text, found.start())
        yield value


def _count_records(text: str) -> None:
    """Refuses too many records, one a line or in a list, before any of them is kept."""
    opening = re.match(r"\s*(?:\{[^\[{}]*)?\[(?=\s*\{)", text)
    # The list's closing bracket ends the count with this error. A real one is met again when the text is read.
    with suppress(json.JSONDecodeError):
        records = islice(_json_values(text, opening.end() if opening else 0), limits.ROWS + 1)
        limits.check_rows(sum(1 for _ in records))


def _records(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return value
    if isinstance(value, dict) and value:
        parts = list(value.values())
        if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
            return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
        if lists := [part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)]:
            return _records(max(lists, key=len))
        if all(isinstance(part, list) for part in parts) and len({len(part) for part in parts}) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        if all(isinstance(part, dict) for part in parts):
            by_column = all(str(key).isdigit() for key in parts[0])
            return [{name: part.get(key) for name, part in value.items()} for key in parts[0]] if by_column else parts
        return [value]
    raise InputError('The JSON is not a table. Use a list of records, such as [{"letter": "...", "gender": "F"}].')


def _flatten(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in record.items():
        name = prefix + _as_text(key)
        flat |= _flatten(value, f"{name}.") if isinstance(value, dict) else {name: _as_text(value)}
    return flat

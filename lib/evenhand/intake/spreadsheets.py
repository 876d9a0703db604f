"""XLSX, XLS, ODS and JSON tables."""

import datetime
import json
import re
import zipfile
from io import BytesIO
from typing import Any

import pandas as pd
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.tables import frame_from_rows

PASSWORD = "It is password-protected. Open it, save a copy without the password, and use the copy."


def read_workbook(data: bytes, share: float = 1) -> dict[str, pd.DataFrame]:
    """The visible sheets, by name. They may have this ``share`` of the most cells."""
    if data.startswith(b"PK"):
        _check_extent(limits.open_zip(data), share * limits.CELLS)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except PasswordError as error:
        raise InputError(PASSWORD) from error
    frames = {}
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            cells = book.get_sheet_by_name(sheet.name)
            rows = cells.to_python(skip_empty_area=False)
            # A group's name merged down beside its rows belongs to each of them.
            for (top, left), (bottom, right) in cells.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1] if left == right else ():
                    if left < len(row) and any(row):
                        row[left] = rows[top][left]
            frames[sheet.name] = frame_from_rows([_as_text(cell) for cell in row] for row in rows)
    return frames


def read_json(text: str) -> pd.DataFrame:
    """A list of records, one record a line, such a list under a key, or a table as pandas writes it."""
    records = _records(_parse_json(text))
    limits.check_rows(len(records))
    frame = pd.DataFrame([_flatten(record) for record in records], dtype=object).fillna("")
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    return frame[(frame != "").any(axis=1)]


def _check_extent(book: zipfile.ZipFile, most_cells: float) -> None:
    """A stray value far from the table would make the reader allocate every cell in between and end the process."""
    for name in book.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            cells = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', book.read(name))
            letters = max((len(column) for column, _ in cells), default=0)
            if (0, 26, 100, 16_384)[min(letters, 3)] * max((int(row) for _, row in cells), default=0) > 2 * most_cells:
                raise InputError("A sheet has cells far outside its table. Copy the table into a new workbook.")


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and (cell != cell or cell.is_integer()):
        return "" if cell != cell else str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    if isinstance(cell, list):
        return "\n\n".join(map(_as_text, cell))
    # JSON can spell half of a surrogate pair, which could not be written out again.
    return "" if cell is None else str(cell).encode("utf-8", "replace").decode().strip()


def _parse_json(text: str) -> Any:
    decoder, values, position = json.JSONDecoder(strict=False), [], 0
    start = re.compile(r"[^\s,]")
    try:
        while found := start.search(text, position):
            value, position = decoder.raw_decode(text, found.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {error.lineno} is not valid JSON ({error.msg}). Export the file again.") from error
    return values[0] if len(values) == 1 else values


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

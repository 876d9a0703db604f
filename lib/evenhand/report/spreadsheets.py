"""A report's tables as XLSX and CSV. No cell ever becomes a formula or a link."""

import codecs
import math
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

import pandas as pd
import xlsxwriter

from evenhand.intake.encoding import encodable
from evenhand.report.blocks import Finding, Note, Report

CELL_CHARACTERS = 32_767
_SHEET_ROWS = 1_048_575
_CUT = " [Cut here: the rest does not fit in an Excel cell.]"


def write_csv(frame: pd.DataFrame) -> bytes:
    """A cell or heading that a spreadsheet program would run as a formula gets a leading apostrophe."""
    guarded = frame.rename(columns=_guarded)
    for position, (_, column) in enumerate(frame.items()):
        if not pd.api.types.is_numeric_dtype(column):
            guarded.isetitem(position, column.map(_guarded).array)
    # Older Pythons quote a carriage return only if the row ending has one; unquoted, it would start an unguarded row.
    ending = "\ud800\r\n"  # in no cell, since each is encodable
    return guarded.to_csv(index=False, lineterminator=ending).replace(ending, "\n").encode()


def write_csv_for_excel(frame: pd.DataFrame) -> bytes:
    """Without a byte-order mark, Excel takes UTF-8 for the local code page."""
    return codecs.BOM_UTF8 + write_csv(frame)


def _guarded(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return encodable(f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell)


def excel_length(text: str) -> int:
    """Excel counts UTF-16 units, so an emoji is two."""
    return len(encodable(text).encode("utf-16-le")) // 2


def write_xlsx(report: Report) -> bytes:
    return write_workbook("Summary", _summary_rows(report), report.data)


def write_workbook(title: str, notes: Sequence[tuple[str, ...]], tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A first sheet of notes, then a sheet for each table."""
    too_long = [name for name, frame in tables.items() if len(frame) > _SHEET_ROWS]
    notes = [*notes, *(("Cut", f"Excel has room for only {_SHEET_ROWS:,} rows of '{name}'.") for name in too_long)]
    output = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(output, options) as book:
        bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True, "valign": "top"})
        summary = book.add_worksheet(title)
        summary.set_column(0, 0, 28, wrapped)
        summary.set_column(1, 1, 110, wrapped)
        for row, texts in enumerate(notes):
            for column, cell in enumerate(texts):
                _write_text(summary, row, column, cell, bold if row == 0 else None)

        for name, frame in tables.items():
            sheet = book.add_worksheet(name.replace("_", " ").capitalize())
            for column, heading in enumerate(frame.columns):
                _write_text(sheet, 0, column, heading, bold)
                cells = frame[heading].tolist()
                longest = max((len(cell) for cell in cells[:200] if isinstance(cell, str)), default=0)
                sheet.set_column(column, column, min(max(len(heading) + 4, longest + 2, 12), 70))
                for row, cell in enumerate(cells, 1):
                    # write() would still take "{=...}" for a formula.
                    if isinstance(cell, str) or (isinstance(cell, float) and math.isinf(cell)):
                        _write_text(sheet, row, column, str(cell))
                    elif not pd.isna(cell):
                        sheet.write(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(frame), len(frame.columns) - 1)
    return output.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    text = encodable(text)
    if excel_length(text) > CELL_CHARACTERS:
        room = CELL_CHARACTERS - len(_CUT)
        text = text.encode("utf-16-le")[: 2 * room].decode("utf-16-le", "ignore") + _CUT
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file as its own markup, unless it comes in pieces.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)


def _summary_rows(report: Report) -> list[tuple[str, str]]:
    rows = [(report.title, report.subtitle), ("Result", report.headline)]
    for block in report.summary:
        if isinstance(block, Finding):
            rows.append((block.verdict.capitalize(), f"{block.text} {block.detail}".strip()))
        elif isinstance(block, Note):
            rows.append((block.title or "Note", block.text))
    return [*rows, ("Reading the tables", "An empty number is undefined, not zero. The PDF gives method and limits.")]

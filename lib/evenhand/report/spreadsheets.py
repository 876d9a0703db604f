"""A report's tables as XLSX and CSV. No cell ever becomes a formula or a link."""

import math
from collections.abc import Mapping, Sequence
from io import BytesIO

import pandas as pd
import xlsxwriter

from evenhand.report.blocks import Finding, Note, Report


def write_csv(frame: pd.DataFrame) -> bytes:
    """Text that a spreadsheet program would run as a formula gets a leading apostrophe."""

    def as_text(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell

    texts = {column: frame[column].map(as_text) for column in frame.select_dtypes(exclude="number").columns}
    return frame.assign(**texts).to_csv(index=False, lineterminator="\n").encode()


def write_xlsx(report: Report) -> bytes:
    return write_workbook("Summary", _summary_rows(report), report.data)


def write_workbook(title: str, notes: Sequence[tuple[str, ...]], tables: Mapping[str, pd.DataFrame]) -> bytes:
    """A first sheet of notes, then a sheet for each table."""
    output = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(output, options) as book:
        bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True, "valign": "top"})
        summary = book.add_worksheet(title)
        summary.set_column(0, 0, 28, wrapped)
        summary.set_column(1, 1, 110, wrapped)
        for row, texts in enumerate(notes):
            for column, cell in enumerate(texts):
                summary.write_string(row, column, cell, bold if row == 0 else None)

        for name, frame in tables.items():
            sheet = book.add_worksheet(name.replace("_", " ").capitalize())
            for column, heading in enumerate(frame.columns):
                sheet.write_string(0, column, heading, bold)
                cells = frame[heading].tolist()
                longest = max((len(cell) for cell in cells[:200] if isinstance(cell, str)), default=0)
                sheet.set_column(column, column, min(max(len(heading) + 4, longest + 2, 12), 70))
                for row, cell in enumerate(cells, 1):
                    # write() would still take "{=...}" for a formula.
                    if isinstance(cell, str) or (isinstance(cell, float) and math.isinf(cell)):
                        sheet.write_string(row, column, str(cell))
                    elif not pd.isna(cell):
                        sheet.write(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(frame), len(frame.columns) - 1)
    return output.getvalue()


def _summary_rows(report: Report) -> list[tuple[str, str]]:
    rows = [(report.title, report.subtitle), ("Result", report.headline)]
    for block in report.sections[0].blocks:
        if isinstance(block, Finding):
            rows.append((block.verdict.capitalize(), f"{block.text} {block.detail}".strip()))
        elif isinstance(block, Note):
            rows.append((block.title or "Note", block.text))
    return [*rows, ("Reading the tables", "An empty number is undefined, not zero. The PDF gives method and limits.")]

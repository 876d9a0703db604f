"""From a grid of cells to a table: finding the header under any title rows, and dropping what is blank."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.wording import quoted

# The user's own headings, and every cell a string.
Cells: TypeAlias = pd.DataFrame
ROOM_FOR_TITLES = 30
# Keys of a frame's ``attrs``: the text above its header; the label that stands over each column, where a row above
# the header has several; and how many of its rows a spreadsheet hides.
TITLE, LABELS_ABOVE, HIDDEN_ROWS = "title", "labels above", "hidden rows"
_LONGEST_HEADING, _ROWS_FOR_HEADER = 120, 200
_INVISIBLE = "\ufeff\u200b\x00"
_USUAL_HEADING = re.compile(
    r"""(\w+\ )?(id|name|gender|sex|text|date)  # applicant id
    |letter|group|race|ethnicity|file|filename|job|category|age|outcome|decision|department|applied|applicants""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Table:
    """Every cell is stripped text. The index is the row number that a spreadsheet program shows."""

    file: str
    frame: Cells
    sheet: str = ""

    @property
    def name(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file


def heading_key(heading: str) -> str:
    """'First_Name ', 'firstName' and 'first name' are one heading."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading).casefold()))


def find_column(frame: Cells, wanted: str) -> str:
    columns = [str(column) for column in frame.columns]
    alike = [c for c in columns if heading_key(c).replace(" ", "") == heading_key(wanted).replace(" ", "")]
    if wanted in columns or alike:
        return wanted if wanted in columns else alike[0]
    raise InputError(f"There is no column '{wanted}'. The columns are {quoted(columns, most=25)}.")


def check_size(rows: Iterable[Sequence[str]]) -> None:
    """Counts the rows of data without keeping them, and stops at the first that is past a limit."""
    filled = (row for row in rows if "".join(row).strip())
    first = list(islice(filled, _ROWS_FOR_HEADER))
    if not first:
        return
    header_number = _find_header({number: [cell.strip() for cell in row] for number, row in enumerate(first, 1)})
    header = first[header_number - 1] if header_number else None
    width = max(map(len, first))
    data = (row for row in chain(first[header_number:], filled) if row != header)
    count = sum(1 for _ in islice(data, min(limits.ROWS, limits.CELLS // width) + 1))
    limits.check_rows(count)
    limits.check_cells(count * width)


def frame_from_rows(rows: Iterable[Sequence[str]], may_overflow: bool = False) -> Cells:
    """``may_overflow`` is for delimited text, where a row wider than the header means a separator inside a cell."""
    filled: dict[int, Sequence[str]] = {}
    for number, row in enumerate(rows, 1):
        if any(row):
            filled[number] = row
            limits.check_rows(len(filled) - ROOM_FOR_TITLES)
    width = max(map(len, filled.values()), default=0)
    limits.check_cells((len(filled) - ROOM_FOR_TITLES) * width)
    padded = [row if len(row) == width else [*row, *[None] * (width - len(row))] for row in filled.values()]
    return frame_from_grid(pd.DataFrame(padded, index=list(filled), dtype=object), may_overflow)


def frame_from_grid(grid: pd.DataFrame, may_overflow: bool = False) -> Cells:
    """``grid`` is indexed by row number, and has ``None`` past the end of a short row."""
    cells, is_filled = np.empty(grid.shape, dtype=object, order="F"), np.empty(grid.shape, dtype=bool, order="F")
    for index, column in enumerate(grid.columns):
        cells[:, index], is_filled[:, index] = _stripped(grid[column].to_numpy(object))
    numbers, rows = grid.index.to_numpy(), np.flatnonzero(is_filled.any(axis=1))
    if not len(rows):
        return pd.DataFrame()

    first = {int(numbers[n]): cells[n, : grid.iloc[n].count()].tolist() for n in rows[:_ROWS_FOR_HEADER]}
    header_number = _find_header(first)
    header = first[header_number] if header_number else []
    padded = header + [""] * (grid.shape[1] - len(header))
    rows = rows[numbers[rows] > header_number]
    if header:
        alike = rows[cells[rows, len(header) - 1] == header[-1]]
        rows = rows[~np.isin(rows, alike[(cells[alike] == padded).all(axis=1)])]
    limits.check_rows(len(rows))
    limits.check_cells(len(rows) * grid.shape[1])
    if may_overflow and header and len(wide := rows[is_filled[rows, len(header) :].any(axis=1)]):
        raise InputError(
            f"Row {numbers[wide[0]]} has {grid.iloc[wide[0]].count()} cells but the header has {len(header)}, probably "
            "because a cell contains the separator and is not in quotes. Correct that row, or save the table as XLSX."
        )
    used = [index for index, heading in enumerate(padded) if heading or is_filled[rows, index].any()]
    # A slice copies nothing.
    kept = cells[rows[0] : rows[-1] + 1] if len(rows) and rows[-1] - rows[0] < len(rows) else cells[rows]
    frame = pd.DataFrame(kept, index=numbers[rows], columns=_distinct(padded), dtype=object, copy=False).iloc[:, used]
    if above := [row for number, row in first.items() if number < header_number]:
        frame.attrs = {TITLE: " ".join(map(" ".join, above))[:500], LABELS_ABOVE: _labels(above[-1], _distinct(padded))}
    return frame


def _stripped(column: NDArray[np.object_]) -> tuple[NDArray[np.object_], NDArray[np.bool_]]:
    """The cells, and which are filled. Each distinct value is stripped once, except in a column such as IDs."""
    if len(set(column[:_ROWS_FOR_HEADER])) == _ROWS_FOR_HEADER:
        codes, values = np.arange(len(column)), [value or "" for value in column.tolist()]
    else:
        codes, distinct = pd.factorize(column)
        values = distinct.tolist()
    # The code of None is -1, which takes the blank at the end.
    values = [*map(str.strip, values), ""]
    if any(map("".join(values).__contains__, _INVISIBLE)):
        values = [value.strip(_INVISIBLE) for value in values]
    stripped = np.array(values, dtype=object)
    return stripped[codes], stripped.astype(bool)[codes]


def _labels(row: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    """A label such as a year holds for the columns from its own to the next label's."""
    labels, label = {}, ""
    for name, cell in zip_longest(names, row[: len(names)], fillvalue=""):
        label = cell or label
        labels[name] = label
    return labels if sum(map(bool, row)) > 1 else {}


def _find_header(rows: dict[int, list[str]]) -> int:
    """The row that labels the columns in use, or 0 when the data starts without one."""
    sample = list(rows.items())
    wide = [row for _, row in sample if sum(map(bool, row)) > 1] or [row for _, row in sample]
    uses = Counter(index for row in wide for index, cell in enumerate(row) if cell)
    used = sorted(index for index, n in uses.items() if n >= max(uses.values()) / 2)
    # The first column often holds unlabelled row numbers.
    full = [
        (number, row)
        for number, row in sample[:30]
        if sum(map(bool, row)) >= min(2, len(used))
        and sum(index >= len(row) or not row[index] for index in used[1:]) <= len(used) / 4
        and not _is_caption(row)
    ]
    if not full:
        return sample[0][0]
    number, row = max(full, key=lambda entry: _usual_headings(entry[1]))
    if _usual_headings(row):
        return number
    below = [other for position, other in sample if position > number and other != row]
    recurs = any(cell and cell == same for other in below for cell, same in zip(row, other, strict=False))
    return 0 if recurs or max(map(len, row)) > _LONGEST_HEADING else number


def _is_caption(row: list[str]) -> bool:
    labels = [cell for cell in row if cell]
    return row[0].startswith("# ") or (len(labels) == 2 and labels[0].endswith(":") and not labels[1].endswith(":"))


def _usual_headings(row: list[str]) -> int:
    return sum(len(cell) < 40 and bool(_USUAL_HEADING.fullmatch(heading_key(cell))) for cell in row)


def _distinct(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, heading in enumerate(header, 1):
        name = " ".join(heading.split()) or f"Column {position}"
        names.append(f"{name} ({position})" if name in names else name)
    return names

"""From a grid of cells to a table: finding the header under any title rows, and dropping what is blank."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.wording import quoted

_LONGEST_HEADING = 120
_USUAL_HEADING = re.compile(
    r"(\w+ )?(id|name|gender|sex|text|date)|letter|group|race|ethnicity|file|filename|job|category"
)


@dataclass(frozen=True)
class Table:
    """Every cell is stripped text. The index is the row number that a spreadsheet program shows."""

    file: str
    frame: pd.DataFrame
    sheet: str = ""

    @property
    def name(self) -> str:
        return f"{self.file}, sheet {self.sheet}" if self.sheet else self.file


def heading_key(heading: str) -> str:
    """'First_Name ', 'firstName' and 'first name' are one heading."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading).casefold()))


def find_column(frame: pd.DataFrame, wanted: str) -> str:
    columns = [str(column) for column in frame.columns]
    alike = [c for c in columns if heading_key(c).replace(" ", "") == heading_key(wanted).replace(" ", "")]
    if wanted in columns or alike:
        return wanted if wanted in columns else alike[0]
    raise InputError(f"There is no column '{wanted}'. The columns are {quoted(columns, most=25)}.")


def frame_from_rows(rows: Iterable[Sequence[str]], may_overflow: bool = False) -> pd.DataFrame:
    """``may_overflow`` is for delimited text, where a row wider than the header means a separator inside a cell."""
    filled: dict[int, list[str]] = {}
    for number, row in enumerate(rows, 1):
        cells = [cell.strip().strip("\ufeff\u200b\x00") for cell in row]
        if any(cells):
            filled[number] = cells
            limits.check_rows(len(filled) - 30)  # leaves room for titles; the exact check follows
    if not filled:
        return pd.DataFrame()

    header_number = _find_header(filled)
    header = filled[header_number] if header_number else []
    body = {number: row for number, row in filled.items() if number > header_number and row != header}
    limits.check_rows(len(body))
    if may_overflow and header:
        _check_widths(body, len(header))
    width = max(map(len, [header, *body.values()]))
    if width * len(body) > limits.CELLS:
        raise InputError(f"The table has more cells than the limit of {limits.CELLS:,}. Delete unused columns.")
    header = header + [""] * (width - len(header))
    padded = [row + [""] * (width - len(row)) for row in body.values()]
    frame = pd.DataFrame(padded, index=list(body), columns=_distinct(header), dtype=object)
    return frame.loc[:, [bool(name) or bool(frame.iloc[:, index].any()) for index, name in enumerate(header)]]


def _find_header(rows: dict[int, list[str]]) -> int:
    """The row that labels the columns in use, or 0 when the data starts without one."""
    sample = list(rows.items())[:200]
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


def _check_widths(body: dict[int, list[str]], width: int) -> None:
    for number, row in body.items():
        if any(row[width:]):
            raise InputError(
                f"Row {number} has {len(row)} cells but the header has {width}, probably because a cell contains the "
                "separator and is not in quotes. Correct that row, or save the table as XLSX."
            )


def _distinct(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, heading in enumerate(header, 1):
        name = " ".join(heading.split()) or f"Column {position}"
        names.append(f"{name} ({position})" if name in names else name)
    return names

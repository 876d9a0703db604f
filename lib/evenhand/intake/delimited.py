"""CSV and TSV with any common separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.tables import ROOM_FOR_TITLES, Cells, check_size, frame_from_grid, frame_from_rows

_SEPARATORS = "\t;|,"
_LONG = 1_000_000

csv.field_size_limit(limits.FILE_BYTES)


def read_delimited(text: str) -> Cells:
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\r?\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(text, candidate))
        if not _regularity(text, separator):
            separator = "\x1f"  # one column
    lines = text.count("\n") or text.count("\r")
    try:
        if lines > limits.ROWS + ROOM_FOR_TITLES or lines + text.count(separator) > limits.CELLS:
            check_size(_checked_rows(text, separator))
        if len(text) > _LONG and (grid := _long_grid(text, separator, lines)) is not None:
            return frame_from_grid(grid)
        return frame_from_rows(_checked_rows(text, separator), may_overflow=True)
    except limits.TooLarge:
        raise
    except InputError:
        # Databases export tab-separated text without quoting, so a quote mark there is only a quote mark.
        plain = [line for line in text.splitlines() if line.strip()] if separator == "\t" else []
        if len({line.count("\t") for line in plain}) == 1:
            check_size(line.split("\t") for line in plain)
            return frame_from_rows(line.split("\t") for line in plain)
        raise


def looks_like_table(text: str) -> bool:
    """For .txt, which may be a letter or Excel's "Unicode text". Typed commas have a space after them."""
    for separator in _SEPARATORS:
        header = next((line for line in text[:5000].splitlines() if separator in line), "")
        headings = header.split(separator)
        if all(h and h[0] != " " and len(h.split()) <= 5 for h in headings[1:]) and _regularity(text, separator) > 0.7:
            return sum(len(row) == len(headings) for row in islice(_rows(text, separator), 50)) > 2
    return False


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    # StringIO would copy the text at four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _checked_rows(text: str, separator: str) -> Iterator[list[str]]:
    # Spaces after a closing quote are harmless; any other text there means that rows have run together.
    mark = re.escape(separator)
    text = re.sub(rf'(?<!")((?:"")*") +(?={mark}|\r?$)', r"\1", text, flags=re.MULTILINE) if '" ' in text else text
    number = 0
    try:
        for row in _rows(text, separator, strict=True):
            number += 1
            yield row
    except csv.Error as error:
        raise InputError(
            f"Row {number + 1} has a quotation mark that is not closed or not doubled, so the rows after it cannot be "
            "told apart. The file may be cut off. Correct that row, or save the table as XLSX."
        ) from error


def _long_grid(text: str, separator: str, lines: int) -> pd.DataFrame | None:
    """pandas is several times as fast, but forgives too much, so it gets only a table whose width is plain."""
    first = [row for row in islice(_rows(text[:1_000_000], separator), 200) if any(row)]
    width = max(map(len, first), default=0)
    widths = set(map(len, _checked_rows(text, separator))) if '"' in text else {width}
    is_header_full = all(len(row) == width for row in first if sum(map(bool, row)) > 1)
    if (
        not is_header_full
        or max(widths) != width
        or "\0" in text
        or "\n" not in text
        or not 0 < width * lines <= limits.CELLS
    ):
        return None
    try:
        grid = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except ValueError:
        return None
    return grid.set_axis(pd.RangeIndex(1, len(grid) + 1))


def _regularity(text: str, separator: str) -> float:
    """The share of the first rows that have the commonest number of cells, counting only widths above one."""
    rows = [row for row in islice(_rows(text[:1_000_000], separator), 200) if any(row)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width, regular = widths.most_common(1)[0]
    # Commas in prose can be regular by chance, but they leave no row that reads as headings.
    has_headings = any(len(row) >= width and max(map(len, row)) < 60 for row in rows[:30])
    share = regular / len(rows)
    if not has_headings:
        share *= 0.5
    if not any(map(_is_tight, rows[:30])):
        share *= 0.8
    return share


def _is_tight(row: list[str]) -> bool:
    return len(row) > 1 and not any(set(cell) & set(_SEPARATORS) for cell in row)

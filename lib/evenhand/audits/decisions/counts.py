"""Tables of counts, brought to the shape of a table of people: each row has one outcome and a weight."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.audits.decisions.coding import Codes
from evenhand.audits.decisions.settings import Columns
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.numbers import parse_number
from evenhand.intake.roles import Cells
from evenhand.wording import quoted, sentence_case, series

MOST_PEOPLE = 10**9
_MOST_FOOTER_LINES = 10
_SUM = re.compile(r"(?:grand |sub ?)?totals?|overall|sum|.* totals?|total (?:for|of|all) .*")
_SUM_OR_ALL = re.compile(rf"{_SUM.pattern}|all(?! others?$)(?: \w+)?|both|everyone|combined")
_EVERYONE = frozenset(
    "applicants applications candidates employees staff people workforce headcount hires count".split()
)


def without_footer(frame: Cells, used: Sequence[str], notes: list[str]) -> Cells:
    """A last line such as 'Exported on 3 March' is nobody. It has words, and nothing that others have in ``used``."""
    end = len(frame)
    while end > max(len(frame) - _MOST_FOOTER_LINES, 1):
        row = frame.iloc[end - 1]
        filled = [cell for cell in row if cell]
        is_sparse = len(filled) <= max(len(row) / 2, 1) and bool(
            re.search(r"[^\W\d]\W* \S|:|^[^\W\d]{9,}$|^\W+$", " ".join(filled))
        )
        if not is_sparse or any(row[name] and (frame[name].iloc[: end - 1] == row[name]).any() for name in used):
            break
        end -= 1
    if end < len(frame):
        lines = (" ".join(filter(None, row)) for row in frame.iloc[end:].to_numpy().tolist())
        notes.append(f"Left out as a footer: {quoted(lines, most=3)}.")
    return frame.iloc[:end] if end < len(frame) else frame


def without_totals(
    frame: Cells, labelled: Sequence[str | None], amounts: Sequence[str], notes: list[str], warnings: list[str]
) -> Cells:
    """A row of totals would count everyone twice. ``amounts`` are the columns that count people, if any do."""
    is_total = np.zeros(len(frame), dtype=bool)
    looked_at = frame if amounts else frame.tail(3)
    pattern = _SUM_OR_ALL if amounts else _SUM
    names = filter(None, (frame.columns[0], *labelled))
    keys = {column: {value: value_key(value) for value in looked_at[column].unique()} for column in names}
    # "Total women" is a sum where there are women, but "Total Rewards" is a department.
    summed = {f"total {key}" for key in _EVERYONE.union(*(found.values() for found in keys.values()))}
    labels = []
    for column, found in keys.items():
        sums = [value for value, key in found.items() if pattern.fullmatch(key) or key in summed]
        if sums and (len(sums) < len(found) or not amounts):
            is_total[-len(looked_at) :] |= looked_at[column].isin(sums).to_numpy()
            labels += sums
    if is_total.any():
        noun, rows = "row" if is_total.sum() == 1 else "rows", series(map(str, frame.index[is_total]), most=6)
        notes.append(f"Left out as totals: {noun} {rows} ({quoted(dict.fromkeys(labels), most=4)}).")
        warnings += _disagreeing_totals(frame, is_total, amounts)
    return frame[~is_total] if is_total.any() else frame


def _disagreeing_totals(frame: Cells, is_total: NDArray[np.bool_], amounts: Sequence[str]) -> list[str]:
    found = []
    for name in amounts:
        numbers = np.array([parse_number(value, "") or 0 for value in frame[name]])
        rows, totals = numbers[~is_total].sum(), numbers[is_total]
        # There may be a grand total, subtotals, or both.
        if totals.any() and rows not in (totals.max(), totals.sum()):
            found.append(f"the total of {totals.max():,.0f} in '{name}' is not the {rows:,.0f} in its rows")
    return (
        [f"{sentence_case(series(found))}. Only the rows were used; check whether a group is missing."] if found else []
    )


def weighted_rows(frame: Cells, columns: Columns) -> tuple[Cells, Codes]:
    """Where the outcome is a number of people, its heading and 'Not' with its heading become its two values."""
    if columns.count:
        return frame, _people(frame, columns.count)
    if not (other := columns.total or columns.rest):
        return frame, np.ones(len(frame), dtype=np.int64)
    chosen = _people(frame, columns.outcome)
    total = _people(frame, other) + (chosen if columns.rest else 0)
    stages = [] if columns.last_stage else [stage for stage in columns.stages if stage != other]
    steps = [other, *stages, *([columns.outcome] if columns.outcome not in stages else [])]
    reached = [total, *(_people(frame, step) for step in steps[1:])]
    for (before, earlier), (after, later) in pairwise(zip(steps, reached, strict=True)):
        if (over := np.flatnonzero(later > earlier)).size:
            raise InputError(
                f"In row {frame.index[over[0]]}, '{after}' ({later[over[0]]:,}) is more than '{before}' "
                f"({earlier[over[0]]:,}). Correct the row, or check that the columns are the right way round."
            )
    opposite = columns.rest or f"Not {columns.outcome.lower()}"
    parts = []
    for passed in range(len(steps)):
        said = {stage: "yes" if n < passed else "no" for n, stage in enumerate(steps[1:])}
        said[columns.outcome] = columns.outcome if passed >= steps.index(columns.outcome) else opposite
        parts.append(frame.assign(**said))
    return pd.concat(parts), np.concatenate([a - b for a, b in pairwise([*reached, 0 * total])])


def _people(frame: Cells, column: str) -> Codes:
    numbers = {value: 0 if value in ("-", "–") else parse_number(value, "") for value in frame[column].unique()}
    for value, number in numbers.items():
        if number is None or not 0 <= number <= MOST_PEOPLE or number != int(number):
            row = frame.index[(frame[column] == value).to_numpy()][0]
            found = f"has '{value}'" if value else "is blank"
            raise InputError(f"Column '{column}' {found} in row {row}. It needs a whole number of people, or 0.")
    return frame[column].map(numbers).to_numpy(np.int64)


def without_subtotals(frame: Cells, groups: Sequence[str], notes: list[str]) -> Cells:
    """Among rows of people, those anywhere that have no group and say 'Total'."""
    is_nobody = (frame[list(groups)] == "").all(axis=1).to_numpy()
    nobody = frame[is_nobody]
    sums = [value for value in pd.unique(nobody.to_numpy().ravel()) if _SUM.fullmatch(value.lower().rstrip(":"))]
    if not sums:
        return frame
    notes.append(f"Left out as totals: {quoted(sums, most=4)}.")
    return frame[~(is_nobody & frame.isin(sums).any(axis=1))]

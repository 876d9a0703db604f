"""Tables of counts, brought to the shape of a table of people: each row has one outcome and a weight."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from evenhand.audits.decisions.coding import Codes
from evenhand.audits.decisions.settings import Columns
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.numbers import parse_number
from evenhand.intake.roles import Cells
from evenhand.wording import quoted, series

MOST_PEOPLE = 10**9
_SUM = re.compile(r"(?:grand |sub ?)?totals?|overall|sum|.* totals?|total (?:for|of|all) .*")
_SUM_OR_ALL = re.compile(rf"{_SUM.pattern}|all(?! others?$)(?: \w+)?|both|everyone|combined")
_EVERYONE = frozenset(
    "applicants applications candidates employees staff people workforce headcount hires count".split()
)


def without_totals(frame: Cells, columns: Columns, notes: list[str]) -> Cells:
    """A row of totals would count everyone twice."""
    is_total = np.zeros(len(frame), dtype=bool)
    looked_at = frame if columns.amounts else frame.tail(3)
    pattern = _SUM_OR_ALL if columns.amounts else _SUM
    names = filter(None, (frame.columns[0], *columns.groups, columns.within, columns.outcome))
    keys = {column: {value: value_key(value) for value in looked_at[column].unique()} for column in names}
    # "Total women" is a sum where there are women, but "Total Rewards" is a department.
    summed = {f"total {key}" for key in _EVERYONE.union(*(found.values() for found in keys.values()))}
    labels = []
    for column, found in keys.items():
        sums = [value for value, key in found.items() if pattern.fullmatch(key) or key in summed]
        if sums and (len(sums) < len(found) or not columns.amounts):
            is_total[-len(looked_at) :] |= looked_at[column].isin(sums).to_numpy()
            labels += sums
    if is_total.any():
        noun, rows = "row" if is_total.sum() == 1 else "rows", series(map(str, frame.index[is_total]), most=6)
        notes.append(f"Left out as totals: {noun} {rows} ({quoted(dict.fromkeys(labels), most=4)}).")
    return frame[~is_total] if is_total.any() else frame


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

"""The columns to allow for, as numbers that a regression can take."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.audits.decisions.coding import Coded
from evenhand.errors import InputError
from evenhand.intake.dates import DateOrder, parse_dates
from evenhand.intake.groups import is_unknown, merge_spellings
from evenhand.intake.money import parse_amounts
from evenhand.intake.roles import Cells, mentions
from evenhand.intake.tables import heading_key
from evenhand.stats.estimate import Floats
from evenhand.wording import count, quoted

MOST_LEVELS, _MOST_CELLS = 300, 60_000_000
# Numbers under such a heading are names: level 4 is not twice level 2.
_NAMES_A_KIND = mentions(r"level|grade|band|code|id|department|dept|location|site|zip|postcode|family|team|unit|job")
_DATE = mentions(r"date|hired|joined|started|since|dob")
CAN_CARRY_BIAS = (
    "A control such as level, job or rating can itself carry bias. If a group is held back from the higher levels or "
    "rated lower, allowing for that hides it. Read both figures."
)


@dataclass(frozen=True, eq=False)
class Controls:
    """``owners`` give each column of the ``matrix`` its control's place in ``names``. ``rules`` say what each is.

    ``is_known`` marks those with a value for every control. Pooled, the others would bring back part of the gap.
    """

    names: tuple[str, ...]
    matrix: Floats
    owners: NDArray[np.intp]
    rules: tuple[str, ...]
    is_known: NDArray[np.bool_]


def read_controls(frame: Cells, names: Sequence[str], dates: DateOrder | None, warnings: list[str]) -> Controls:
    blocks, rules = [np.empty((len(frame), 0))], []
    for name in names:
        column = Coded(frame[name], np.ones(len(frame), dtype=np.int64))
        numbers = _numbers(column, dates)
        block, rule = _as_kinds(column, len(frame)) if numbers is None else _as_line(numbers)
        blocks.append(block)
        if missing := int(np.isnan(block).any(axis=1).sum()):
            warnings.append(
                f"'{name}' has no value in {count(missing, 'row')}, left out of the gap among comparable people."
            )
        rules.append(f"'{name}' {rule}")
    owners = np.repeat(np.arange(len(names)), [block.shape[1] for block in blocks[1:]]).astype(np.intp)
    matrix = np.hstack(blocks)
    is_known = np.asarray(~np.isnan(matrix).any(axis=1))
    matrix[~is_known] = 0
    return Controls(tuple(names), matrix, owners, tuple(rules), is_known)


def _numbers(column: Coded, order: DateOrder | None) -> Floats | None:
    """NaN where unknown. Nothing for a column of kinds."""
    key, values = heading_key(column.name), list(column.people)
    if (
        _NAMES_A_KIND.search(key)
        and len(values) <= MOST_LEVELS
        and not any(map(key.count, ("years", "months", "time")))
    ):
        return None
    numbers, people = parse_amounts(values, is_money=False), np.array(list(column.people.values()))
    if _DATE.search(key) and not np.isfinite(numbers).any():
        days = parse_dates(column.name, values, order, datetime.date.today())
        numbers = np.array([day.toordinal() if (day := days[value]) else np.nan for value in values])
    unread = np.flatnonzero(np.isnan(numbers))
    if len(unread) == len(values) or len(unread) > MOST_LEVELS:
        return None
    words = [number for number in unread if not is_unknown(values[number])]
    return None if people[words].sum() > 0.05 * people.sum() else column.spread(numbers)


def _as_line(numbers: Floats) -> tuple[Floats, str]:
    centred = numbers - np.nanmean(numbers)
    return (centred / (np.nanstd(centred) or 1))[:, None], "as a straight line"


def _as_kinds(column: Coded, rows: int) -> tuple[Floats, str]:
    if len(column.people) <= 5 * MOST_LEVELS:
        merged = merge_spellings(column.name, column.people)
        # Only a blank is missing: 'None' may be a degree. Beside one other value, such as a tick, it is a kind too.
        named = [merged[value] or value for value in column.people]
        is_ticked = len(set(filter(None, named))) < 2
        kinds, labels = pd.factorize(np.array([name if name or is_ticked else None for name in named], dtype=object))
        if len(labels) <= MOST_LEVELS and len(labels) * rows <= _MOST_CELLS:
            codes = column.spread(kinds)
            # The commonest kind is the one that the others are measured from.
            others = np.delete(np.arange(len(labels)), np.bincount(codes[codes >= 0]).argmax())
            block = (codes[:, None] == others).astype(float)
            block[codes < 0] = np.nan
            return block, f"as {count(len(labels), 'kind')}"
    raise InputError(
        f"Column '{column.name}' has too many different values to allow for ({len(column.people):,}, such as "
        f"{quoted(list(column.people)[:2])}). Choose a broader one, such as job family or level."
    )

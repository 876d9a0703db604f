"""From a table to each person's amount, groups and controls. Nothing here is ever saved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from evenhand.audits.decisions.attributes import read_attributes, read_strata
from evenhand.audits.decisions.coding import Coded
from evenhand.audits.decisions.columns import MOST_ATTRIBUTES, PAY, SCORE, guess_groups, guess_jobs, guess_person
from evenhand.audits.decisions.controls import Controls, read_controls
from evenhand.audits.decisions.counts import without_footer, without_subtotals, without_totals
from evenhand.audits.decisions.pay.currencies import in_one_currency
from evenhand.audits.decisions.pay.periods import on_one_footing
from evenhand.audits.decisions.pay.ratings import with_best_highest
from evenhand.audits.decisions.repeats import find_repeats
from evenhand.audits.decisions.settings import PayReading
from evenhand.errors import InputError
from evenhand.intake import roles
from evenhand.intake.money import parse_amounts
from evenhand.intake.tables import heading_key
from evenhand.stats.estimate import Floats
from evenhand.wording import count, quoted

_HIGHEST_RATING, _FAR_OUT = 10, 20
_NOT_RATED = (98, 99, 999, 9999, -9, -99)


@dataclass(frozen=True, eq=False)
class Staff:
    """``amounts`` are for full time, and NaN for those left out. ``shares`` say how much of full time each works."""

    frame: roles.Cells
    reading: PayReading
    amounts: Floats
    shares: Floats
    attributes: dict[str, pd.Categorical]
    controls: Controls
    categories: pd.Categorical | None
    currency: str
    rules: Sequence[str]
    warnings: Sequence[str]
    notes: Sequence[str]

    @property
    def on_scale(self) -> Floats:
        """What is fitted: a rating itself, or the logarithm of pay."""
        return self.amounts if self.reading.in_points else np.log(self.amounts)


def read_staff(frame: roles.Cells, reading: PayReading, intake_notes: Sequence[str] = ()) -> Staff:
    reading, rules, warnings, notes = _with_guesses(frame, reading), list[str](), list(intake_notes), list[str]()
    frame = without_subtotals(frame, reading.groups, notes)
    frame = without_totals(frame, [*reading.groups, reading.within], [], notes, warnings)
    frame = without_footer(frame, [*reading.groups, reading.amount], notes)
    frame = _one_row_each(frame, reading, rules)
    ones = np.ones(len(frame), dtype=np.int64)
    column = Coded(frame[reading.amount], ones)
    amounts, in_points = _amounts(column, reading.in_points, warnings)
    if in_points:
        amounts = with_best_highest(amounts, column, reading.lower_is_better, rules)
    reading = reading.model_copy(update={"in_points": in_points})
    controls = read_controls(frame, reading.controls, reading.dates, warnings)
    currency, shares = "", np.ones(len(frame))
    if not in_points:
        amounts, currency = in_one_currency(amounts, frame, reading, rules)
        amounts, shares = on_one_footing(amounts, frame, reading, controls.matrix, rules, warnings)
        warnings += _far_out(amounts, frame)
    attributes = read_attributes(frame, reading.groups, ones, reading, None, notes)
    categories = read_strata(Coded(frame[reading.within], ones), notes) if reading.within else None
    return Staff(frame, reading, amounts, shares, attributes, controls, categories, currency, rules, warnings, notes)


def _with_guesses(frame: roles.Cells, reading: PayReading) -> PayReading:
    groups = reading.groups or tuple(guess_groups(frame, [reading.amount, *reading.controls]))
    if not 0 < len(groups) <= MOST_ATTRIBUTES:
        raise InputError(f"Choose from one to {MOST_ATTRIBUTES} columns of groups, such as 'Gender' (--group).")
    roles.check_distinct(*groups, reading.amount, *reading.controls)
    roles.check_distinct(*groups, reading.amount, reading.within or None, reading.time or None)
    guesses: dict[str, object] = {"groups": groups}
    if reading.within is None:
        guesses["within"] = next(iter(guess_jobs(frame, [*groups, reading.amount])), "")
    if reading.person is None:
        guesses["person"] = guess_person(frame) or ""
    return reading.model_copy(update=guesses)


def _one_row_each(frame: roles.Cells, reading: PayReading, rules: list[str]) -> roles.Cells:
    """Several rows about one person would make a gap look certain, and a tiny group large enough to show."""
    if not reading.person or (repeats := find_repeats(frame[reading.person])) is None:
        return frame
    people, found = repeats
    if not reading.count_once:
        raise InputError(
            f"{found} Keep each person's last row (--count-once), or say that they are different people (--person "
            "none)."
        )
    rules.append(f"{found} Each person's last row was kept.")
    return frame[~pd.Index(people).duplicated(keep="last")]


def _amounts(column: Coded, in_points: bool | None, warnings: list[str]) -> tuple[Floats, bool]:
    key, values = heading_key(column.name), list(column.people)
    is_rating = bool(SCORE.search(key)) and not PAY.search(key) if in_points is None else in_points
    # As in '4 - Exceeds'.
    written = [re.sub(r"^(\d+)\W+[^\W\d].*", r"\1", value) for value in values] if is_rating else values
    numbers, people = parse_amounts(written, is_money=not is_rating), np.array(list(column.people.values()))
    unread = [number for number in np.flatnonzero(np.isnan(numbers)) if values[number]]
    if not np.isfinite(numbers).any() or people[unread].sum() > people.sum() / 2:
        raise InputError(f"Column '{column.name}' does not hold amounts; it has {quoted(values, most=4)}.")
    if in_points is None and not PAY.search(key) and np.nanmax(numbers) <= _HIGHEST_RATING:
        is_rating = True
    if unread:
        who = count(int(people[unread].sum()), "person")
        examples = quoted((values[number] for number in unread if not any(map(str.isdigit, values[number]))), most=3)
        warnings.append(f"Left out: {who} whose '{column.name}' is not one amount{examples and f' ({examples})'}.")
    is_code = np.isin(numbers, _NOT_RATED)
    if is_rating and is_code.any() and np.nanmax(np.where(is_code, 0, numbers)) <= _HIGHEST_RATING:
        who = count(int(people[is_code].sum()), "person")
        warnings.append(
            f"Left out: {who} whose '{column.name}' is a code for no rating, such as {numbers[is_code][0]:g}."
        )
        numbers[is_code] = np.nan
    if not is_rating and (nothing := int(people[numbers <= 0].sum())):
        warnings.append(f"Left out: {count(nothing, 'person')} whose '{column.name}' is zero or less.")
        numbers[numbers <= 0] = np.nan
    return column.spread(numbers), is_rating


def _far_out(amounts: Floats, frame: roles.Cells) -> list[str]:
    if not np.isfinite(amounts).any():
        raise InputError("Nobody has an amount above zero, so there is nothing to compare.")
    rows = frame.index[np.abs(np.log(amounts / np.nanmedian(amounts))) > np.log(_FAR_OUT)]
    if not len(rows):
        return []
    return [
        f"{count(len(rows), 'amount')} over {_FAR_OUT} times the median or under a {_FAR_OUT}th of it, first in row "
        f"{rows[0]}, may be slips or for another period. They were counted, and pull the means."
    ]

"""Pay for different periods and working hours, put on one footing."""

import re

import numpy as np
import pandas as pd

from evenhand.audits.decisions.settings import PayReading
from evenhand.errors import InputError
from evenhand.intake.money import PERIODS, parse_amounts, period_in
from evenhand.intake.roles import Cells, mentions
from evenhand.intake.tables import heading_key
from evenhand.stats.estimate import Floats
from evenhand.wording import count, series

CONVERT, AS_IT_IS = "convert", "as-is"
_PERIOD = mentions("period|frequency|freq|basis|per|unit|(?:pay|rate|salary|wage) type|salary or hourly")
_TIME = mentions(
    "fte|full time equivalent|hours|hrs|working time|part time "
    "(?:percent|factor)|besch.ftigungsgrad|\\w*stunden|pensum|etp"
)
_NOT_TIME = mentions(r"overtime|training|sick\w*|absen\w+|leave|holiday|salary|pay|rate|wage")
_PART_TIME = re.compile(r"(?i)\bpart.?time|^PT$")
_ALREADY_FULL_TIME = mentions("fte|full time|hourly|per hour|annuali[sz]ed")
# No workforce has nobody across a step of this size in pay, but monthly and annual amounts side by side do.
_STEP = 4


def periods_of(frame: Cells, amount: str) -> "pd.Series[str]":
    """Each row's, from its amount, the heading or a column of periods. Blank where nothing says."""
    cells = frame[amount]
    said = cells.map({value: "" if value[-1:].isdigit() else period_in(value) for value in cells.unique()})
    # Beside 'Annual salary', a 'Pay frequency' only says how often it is paid out.
    if in_heading := period_in(re.sub(r"salar\w+", "", heading_key(amount))):
        return said.replace("", in_heading)
    for name in frame.columns:
        if name != amount and _PERIOD.search(heading_key(name)) and len(values := frame[name].unique()) <= 12:
            periods = frame[name].map({value: period_in(value) for value in values})
            if (periods != "").mean() > 0.5:
                return said.where(said != "", periods)
    return said


def guess_time(frame: Cells, amount: str) -> str | None:
    """The column of hours or FTE."""
    for name in frame.columns:
        key = heading_key(name)
        if name == amount or not _TIME.search(key) or _NOT_TIME.search(key):
            continue
        if np.isfinite(parse_amounts(frame[name].head(200).tolist(), is_money=False)).mean() > 0.5:
            return name
    return None


def on_one_footing(
    values: Floats, frame: Cells, reading: PayReading, controls: Floats, rules: list[str], warnings: list[str]
) -> tuple[Floats, Floats]:
    """Full-time pay for one period, with NaN for those left out, and the share of full time that each works."""
    column = guess_time(frame, reading.amount) if reading.time is None else reading.time
    shares, week = _shares(frame[column]) if column else (np.ones(len(frame)), 0.0)
    periods = periods_of(frame, reading.amount)
    values = _for_one_period(values, periods, reading, week or PERIODS["hourly"] / PERIODS["weekly"], rules)
    # A rate for an hour or a day is the same however many are worked.
    is_total = ~periods.isin(["hourly", "daily"]).to_numpy()
    if column and (shares[is_total] != 1).any():
        if reading.time or _follows_time(values[is_total], shares[is_total], controls[is_total], column, reading):
            rules.append(f"Pay was put on a full-time basis with '{column}'.")
            values = np.where(is_total, values / shares, values)
        else:
            rules.append(f"Pay was taken as already full-time, and not divided by '{column}' (--hours).")
    elif not column and reading.time is None and is_total.any():
        warnings += _part_time_warning(frame, reading)
    if reading.period != AS_IT_IS:
        _check_no_step(values, reading.amount)
    return values, np.nan_to_num(shares, nan=1)


def _part_time_warning(frame: Cells, reading: PayReading) -> list[str]:
    if _ALREADY_FULL_TIME.search(heading_key(reading.amount)):
        return []
    for name in frame.columns:
        if name not in reading.controls and any(map(_PART_TIME.search, [name, *frame[name].head(2000).unique()[:12]])):
            return [
                f"'{name}' shows part-timers, but there is no column of hours or FTE. Unless the amounts are full-time "
                "rates, part of any gap is one in hours."
            ]
    return []


def _shares(cells: "pd.Series[str]") -> tuple[Floats, float]:
    """Also the hours in a full week, or 0 if the column does not hold those."""
    codes, written = pd.factorize(cells.to_numpy())
    times = parse_amounts(list(written), is_money=False)[codes]
    times[~(times > 0)] = np.nan
    known = times[np.isfinite(times)]
    if not len(known):
        raise InputError(f"Column '{cells.name}' holds no hours or FTE. Choose another (--hours), or 'none'.")
    if np.median(known) <= 1.5 or np.quantile(known, 0.9) == 100:
        return np.where(times > 1.5, times / 100, times), 0
    full = float(pd.Series(known[known >= np.median(known)]).mode().iloc[0])
    return times / full, full if 30 <= full <= 50 else 0


def _for_one_period(
    values: Floats, periods: "pd.Series[str]", reading: PayReading, week: float, rules: list[str]
) -> Floats:
    is_said = np.isfinite(values) & (periods != "").to_numpy()
    people = periods[is_said].value_counts()
    if len(people) < 2 or reading.period == AS_IT_IS:
        return values
    found = series(f"{name} ({n:,})" for name, n in people.items())
    if reading.period in people:
        rules.append(f"Of {found}, only {reading.period} pay is compared.")
        return np.where(periods == reading.period, values, np.nan)
    if reading.period != CONVERT:
        raise InputError(
            f"Column '{reading.amount}' seems to mix pay periods: {found}. Convert all to a year (--pay-period "
            f"{CONVERT}), keep one (--pay-period {people.index[0]}), or say that the amounts are already for the same "
            f"period (--pay-period {AS_IT_IS})."
        )
    in_a_year = PERIODS | {"hourly": week * PERIODS["weekly"]}
    rules.append(
        f"Pay was converted to a year: {series(f'{name} × {in_a_year[str(name)]:g}' for name in people.index)}."
    )
    return np.asarray(values * periods.map(in_a_year).to_numpy(float))


def _follows_time(values: Floats, shares: Floats, controls: Floats, column: str, reading: PayReading) -> bool:
    """Actual pay halves with half the hours, and a full-time rate does not."""
    known = np.isfinite(values) & np.isfinite(shares)
    if _ALREADY_FULL_TIME.search(heading_key(reading.amount)) or len(np.unique(shares[known])) < 2:
        return False
    matrix = np.column_stack([np.log(shares[known]), np.ones(known.sum()), controls[known]])
    slope = np.linalg.lstsq(matrix.T @ matrix, matrix.T @ np.log(values[known]), rcond=1e-11)[0][0]
    if 0.3 < slope < 0.7:
        raise InputError(
            f"It is unclear whether '{reading.amount}' is what part-timers get, or their full-time rate. Divide it by "
            f"'{column}' (--hours \"{column}\"), or leave it as it is (--hours none)."
        )
    return bool(slope >= 0.7)


def _check_no_step(values: Floats, amount: str) -> None:
    ordered = np.sort(values[np.isfinite(values)])
    few = max(3, len(ordered) // 50)
    middle = ordered[few - 1 : len(ordered) - few + 1]
    if len(middle) > 1 and (steps := middle[1:] / middle[:-1]).max() > _STEP:
        at = int(steps.argmax())
        raise InputError(
            f"In column '{amount}', {count(at + few, 'amount')} are {middle[at]:,.10g} or less and the others "
            f"{middle[at + 1]:,.10g} or more, as if pay periods, currencies or units were mixed. Put them in one unit, "
            "or add a column 'Pay period' or 'Currency'. If they really are alike, say so "
            f"(--pay-period {AS_IT_IS})."
        )

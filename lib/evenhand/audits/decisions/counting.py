"""From rows to counts: the one step of an audit of decisions that sees individual people."""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from evenhand.audits.decisions.adjusted import fit_models
from evenhand.audits.decisions.ages import day_number
from evenhand.audits.decisions.attributes import read_attributes, read_strata
from evenhand.audits.decisions.coding import UNKNOWN, Coded, Codes
from evenhand.audits.decisions.columns import check_roles, guess_jobs, is_dated
from evenhand.audits.decisions.controls import read_controls
from evenhand.audits.decisions.counts import weighted_rows, without_footer, without_totals
from evenhand.audits.decisions.outcomes import MOST_VALUES, read_outcomes, with_people
from evenhand.audits.decisions.repeats import repeated_people
from evenhand.audits.decisions.settings import Columns, Reading
from evenhand.audits.decisions.stages import read_stages, with_failures
from evenhand.audits.decisions.tally import About, Tally, TallyCells
from evenhand.audits.decisions.truth import read_truth
from evenhand.audits.decisions.words import A_DATE, OWN_CHOICE, is_favourable, is_own_choice
from evenhand.errors import InputError
from evenhand.intake.dates import parse_dates
from evenhand.intake.roles import Cells, Column, mentions
from evenhand.intake.tables import heading_key
from evenhand.wording import count, quoted

_MOST_UNUSED_JOBS = 2
# As YYYYMMDD. Dates in different years differ by about this much or more.
_A_YEAR = 10_000
# What payroll systems write for no date.
_NO_DATE = re.compile(r"9999|^[0\W]+$|1899|1900")
_REASON = mentions("reason|(?:termination|term|separation|exit|leaving|leaver) (?:type|category)")


def countable_rows(frame: Cells, columns: Columns, notes: list[str], warnings: list[str]) -> tuple[Cells, Codes]:
    """Rows that each have one outcome, and how many people each stands for."""
    amounts = [columns.outcome, *columns.amounts] if columns.total or columns.rest else columns.amounts
    frame = without_totals(frame, [*columns.groups, columns.within, columns.outcome], amounts, notes, warnings)
    frame, weights = weighted_rows(without_footer(frame, [*columns.groups, columns.outcome], notes), columns)
    frame = _with_dates_as_one(frame, columns.outcome)
    return with_failures(frame if amounts else _with_own_choices(frame, columns.outcome), columns), weights


def make_tally(frame: Cells, reading: Reading, intake_notes: Sequence[str] = (), **about: Any) -> Tally:
    columns, warnings, notes = reading.columns, list(intake_notes), list[str]()
    check_roles(columns)
    if columns.last_stage and not columns.stages:
        raise InputError(f"Give the stages in '{columns.last_stage}' in their order (--stage, once for each).")
    frame, weights = countable_rows(frame, columns, notes, warnings)
    outcome = Coded(frame[columns.outcome], weights)
    outcomes = read_outcomes(outcome, reading)
    warnings += filter(None, [outcomes.doubt])
    if left_out := [value for value, n in outcome.people.items() if n and outcomes.codes[value] == UNKNOWN]:
        warnings.append(f"Left out as no decision: {with_people(outcome, left_out)} in column '{columns.outcome}'.")
    keys: dict[str, Any] = {"favourable": outcome.numbers(outcomes.codes.__getitem__)}
    rules, decided = [outcomes.rule], None
    if columns.date:
        decided = _days(Coded(frame[columns.date], weights), reading, weights, warnings)
        if _follows_the_outcome(decided, keys["favourable"]):
            warnings.append(
                f"The dates in '{columns.date}' depend on the outcome, as when leavers have their last day. So any "
                "ages were taken on one common day, the latest of them, and changes over time were not checked."
            )
            decided = np.full(len(decided), decided.max())
        else:
            keys["month"] = decided // 100
    attributes = read_attributes(frame, columns.groups, weights, reading, decided, notes)
    keys |= {f"group {n}": labels for n, labels in enumerate(attributes.values())}
    if columns.within:
        keys["within"] = read_strata(Coded(frame[columns.within], weights), notes)
    if columns.stages or columns.last_stage:
        keys["passed"], about["stages"] = read_stages(frame, columns, weights, warnings)
        about["stage_starts"] = dict(zip(about["stages"], columns.stages, strict=False)) if columns.last_stage else {}
    if columns.truth:
        truth = Coded(frame[columns.truth], weights)
        keys["deserved"], about["positives_deserve"], rule = read_truth(truth, reading, keys["favourable"], weights)
        rules.append(rule)

    rows, by_job = pd.DataFrame(keys | {"n": weights}), {}
    if columns.person and not columns.amounts:
        rows, in_each_job = repeated_people(rows, frame[columns.person], reading.count_once, warnings)
        by_job = {columns.within: _cells(in_each_job)} if columns.within and in_each_job is not None else {}
    counted = rows.index.to_numpy()
    for job in () if columns.within else guess_jobs(frame, [*columns.groups, columns.outcome])[:_MOST_UNUSED_JOBS]:
        with suppress(InputError):
            simple = rows[["favourable", *(key for key in keys if key.startswith("group")), "n"]]
            by_job[job] = _cells(simple.assign(within=read_strata(Coded(frame[job], weights), [])[counted]))
    if columns.controls:
        controls = read_controls(frame.iloc[counted], columns.controls, reading.dates, warnings)
        labels = {name: each[counted] for name, each in attributes.items()}
        about["models"] = fit_models(labels, keys["favourable"][counted], weights[counted], controls)
        about["controls"] = controls.rules
    about |= dict(
        attributes=list(attributes), rules=rules, warnings=warnings, notes=notes, left_out_values=left_out[:8]
    )
    about |= dict(is_scoring_rate=outcomes.is_score, deeds=outcomes.deeds, good_values=outcomes.good_values)
    return Tally(_cells(rows), reading, About(**about), by_job)


def _cells(rows: TallyCells) -> TallyCells:
    cells = rows.groupby([name for name in rows.columns if name != "n"], observed=True, as_index=False)[["n"]].sum()
    cells = cells.astype(dict.fromkeys(cells.select_dtypes("category").columns, object))
    return cells[cells["n"] > 0].reset_index(drop=True)


def _with_dates_as_one(frame: Cells, outcome: str) -> Cells:
    """Under 'Hire date', any date says that the person was hired."""
    column = Column(frame, outcome)
    if not re.search(r"\bdate|\bon$|\bdt\b", column.key):
        return frame
    cells = column.cells.mask(column.cells.isin(list(filter(_NO_DATE.search, column.cells.unique()))), "")
    if not is_dated(column := Column(frame.assign(**{outcome: cells}), outcome)):
        return frame
    dates = [value for value in column.cells.unique() if re.search(r"\d", value)]
    return frame.assign(**{outcome: column.cells.mask(column.cells.isin(dates), A_DATE)})


def _with_own_choices(frame: Cells, outcome: str) -> Cells:
    """Where a column of reasons says that a leaver resigned, that takes the place of 'Terminated'."""
    for name in frame.columns:
        if name != outcome and _REASON.search(heading_key(name)) and frame[outcome].head(2000).nunique() <= MOST_VALUES:
            has_chosen = frame[name].isin(list(filter(is_own_choice, frame[name].unique())))
            values = frame.loc[has_chosen, outcome].unique()
            has_left = frame[outcome].isin([value for value in values if is_favourable(outcome, value) is False])
            frame = frame.assign(**{outcome: frame[outcome].mask(has_chosen & has_left, OWN_CHOICE)})
    return frame


def _follows_the_outcome(days: Codes, decisions: Codes) -> bool:
    """One side's dates are bunched, as the day of the export is, and the other's lie well away from them."""
    sides = [days[(decisions == side) & (days > 0)] for side in (0, 1)]
    if min(map(len, sides)) < 5:
        return False
    (low, middle, high), (other_low, other_middle, other_high) = (np.quantile(side, [0.1, 0.5, 0.9]) for side in sides)
    return bool(abs(middle - other_middle) >= _A_YEAR / 2 and min(high - low, other_high - other_low) < 100)


def _days(column: Coded, reading: Reading, weights: Codes, warnings: list[str]) -> Codes:
    latest = datetime.date(reading.ages_on.year + 1, 1, 1)
    dates = parse_dates(column.name, column.people, reading.dates, latest)
    days: Codes = column.numbers(lambda value: day_number(dates[value]))
    if not days.any():
        raise InputError(f"Column '{column.name}' holds no dates; it has {quoted(column.people, most=4)}.")
    if undated := int(weights[days == 0].sum()):
        unread = quoted((value for value, day in dates.items() if value and not day), most=4)
        where = f"'{column.name}' ({unread})" if unread else f"'{column.name}'"
        people = count(undated, "person")
        warnings.append(f"{people} had no readable date in {where}, and are left out of the figures over time only.")
    return days

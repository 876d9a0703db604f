"""How far each person got in a funnel."""

import re

import numpy as np

from evenhand.audits.decisions.coding import UNKNOWN, Coded, Codes
from evenhand.audits.decisions.settings import Columns
from evenhand.audits.decisions.words import is_favourable, is_good, is_undecided
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.roles import Cells
from evenhand.wording import count, quoted

FAILED_EARLIER = "Failed an earlier stage"


def with_failures(frame: Cells, columns: Columns) -> Cells:
    """Who fails one stage often has blanks after it, and that is a decision too."""
    if columns.last_stage or not (stages := [stage for stage in columns.stages if stage != columns.outcome]):
        return frame
    failed = np.zeros(len(frame), dtype=bool)
    for stage in stages:
        failed |= frame[stage].isin([v for v in frame[stage].unique() if is_favourable(stage, v) is False]).to_numpy()
    outcome = frame[columns.outcome]
    return frame.assign(**{columns.outcome: outcome.mask(failed & (outcome == ""), FAILED_EARLIER)})


def read_stages(frame: Cells, columns: Columns, weights: Codes, notes: list[str]) -> tuple[Codes, list[str]]:
    """How many steps each person passed, and the steps' names."""
    if columns.last_stage:
        return _from_last_stage(Coded(frame[columns.last_stage], weights), columns.stages, notes)
    names = [stage for stage in columns.stages if stage not in (columns.total, columns.rest)]
    passed, passes = np.zeros(len(frame), dtype=np.int64), np.zeros(len(frame), dtype=np.int64)
    for step, name in enumerate(names, 1):
        column = Coded(frame[name], weights)
        read = {value: _did_pass(name, value) for value in column.people}
        if unclear := [value for value, did in read.items() if did is None]:
            raise InputError(
                f"The stage '{name}' contains {quoted(unclear, most=5)}. A stage needs yes or no, pass or fail, or the "
                "date on which the person reached it."
            )
        did_pass = column.numbers({value: bool(did) for value, did in read.items()}.__getitem__, bool)
        passed, passes = np.where(did_pass, step, passed), passes + did_pass
    if skipped := int(weights[passes < passed].sum()):
        notes.append(
            f"{count(skipped, 'person')} passed a stage without an earlier one, and counted as passing both. "
            "If that is many, check the order of the stages."
        )
    return passed, names


def _did_pass(stage: str, value: str) -> bool | None:
    if is_undecided(value) or is_good(value) is False:
        return False
    # A date says that the step took place.
    return bool(re.search(r"\d{4}|\d/\d", value)) or is_favourable(stage, value)


def _from_last_stage(column: Coded, stages: tuple[str, ...], notes: list[str]) -> tuple[Codes, list[str]]:
    order, keys = [value_key(stage) for stage in stages], {value: value_key(value) for value in column.people}
    if len(stages) < 2 or not set(order) <= set(keys.values()):
        raise InputError(f"Give at least two stages, in order, from the values of '{column.name}': {quoted(keys)}.")
    if others := [value for value, key in keys.items() if key not in order]:
        people = count(sum(column.people[value] for value in others), "person")
        notes.append(f"Left out of the stages: {people} with {quoted(others, 'or', 6)} in column '{column.name}'.")
    return column.numbers(lambda value: order.index(keys[value]) if keys[value] in order else UNKNOWN), [*stages[1:]]

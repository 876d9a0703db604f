"""Which decisions are favourable."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from evenhand.audits.decisions.choices import Meaning
from evenhand.audits.decisions.coding import UNKNOWN, Coded, Codes
from evenhand.audits.decisions.columns import SCORE
from evenhand.audits.decisions.settings import Reading
from evenhand.audits.decisions.words import (
    is_declined,
    is_favourable,
    is_final,
    is_good,
    is_on_the_way,
    is_undecided,
    is_yes,
)
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.numbers import parse_measurements
from evenhand.intake.tables import heading_key
from evenhand.wording import count, quoted, series

MOST_VALUES = 60
_MOST_CODES = 6
_CODES = {Meaning.FAVOURABLE: 1, Meaning.UNFAVOURABLE: 0, Meaning.LEFT_OUT: UNKNOWN}


@dataclass(frozen=True)
class Outcomes:
    """``rule`` says in a sentence what is favourable. ``left_out`` has the people under each value that is."""

    codes: Codes
    rule: str
    left_out: dict[str, int]
    is_score: bool = False
    doubt: str = ""


def shown(value: str) -> str:
    return f"'{value}'" if value else "blank"


def is_score(outcome: Coded) -> bool:
    """A few numbers are codes, unless the heading says that they are scores."""
    values = [value for value in list(outcome.people)[:500] if not is_undecided(value)]
    numbers = parse_measurements(pd.Series(values, dtype=object))
    most = 2 if SCORE.search(heading_key(outcome.name)) else _MOST_CODES
    return len(np.unique(numbers[np.isfinite(numbers)])) > most and np.isfinite(numbers).mean() > 0.6


def guess_meanings(outcome: Coded, favourable: Sequence[str] = (), is_stage: bool = False) -> dict[str, Meaning | None]:
    """``None`` where the user has to say. Naming what is ``favourable`` makes other decisions unfavourable.

    With ``is_stage``, the values are the stages of a funnel, and an offer is not yet a hire.
    """
    values = list(outcome.people)
    if len(set(map(value_key, values[:5000]))) > MOST_VALUES:
        raise InputError(
            f"Column '{outcome.name}' has over {MOST_VALUES} different values, so it does not look like decisions or "
            "scores. Choose another column as the outcome."
        )
    named = matching_values(outcome, favourable)
    if not named and (counted := _counted_meanings(outcome)):
        return counted
    sides = {is_favourable(outcome.name, value) for value in named}
    has_final = any(map(is_final, values))
    has_codes = any(value.isdigit() and is_yes(value) is None for value in values)

    def meaning(value: str) -> Meaning | None:
        guess = is_favourable(outcome.name, value)
        if value in named:
            return Meaning.FAVOURABLE
        if is_undecided(value):
            return Meaning.LEFT_OUT
        if is_declined(value):
            return Meaning.LEFT_OUT if named else None
        if named and is_yes(value) is not None and sides == {guess}:
            # "Yes" under "Hired" is the same answer as "Hired".
            return Meaning.FAVOURABLE
        if named:
            return None if is_final(value) and not is_stage else Meaning.UNFAVOURABLE
        if guess is None or (has_final and is_on_the_way(value)) or (has_codes and value.isdigit()):
            return None
        return Meaning.FAVOURABLE if guess else Meaning.UNFAVOURABLE

    meanings = {value: meaning(value) for value in values}
    if Meaning.UNFAVOURABLE not in meanings.values():
        # With no other way to say no, it is the organisation that declined.
        meanings |= {
            value: Meaning.UNFAVOURABLE for value in values if value_key(value) == "declined" and value not in named
        }
    # A column that only ticks some people says nothing of what its blanks mean.
    if "" in meanings and len(set(meanings.values()) - {Meaning.LEFT_OUT}) == 1:
        meanings[""] = None
    return meanings


def read_outcomes(outcome: Coded, reading: Reading) -> Outcomes:
    favourable = reading.favourable or reading.columns.final_stage
    if reading.cutoff is None and not favourable:
        _refuse_counts(outcome)
    if reading.cutoff is not None or (not favourable and is_score(outcome)):
        return _from_scores(outcome, reading)
    guessed = guess_meanings(outcome, favourable, bool(reading.columns.final_stage))
    for wanted, meaning in reading.meanings.items():
        guessed |= dict.fromkeys(matching_values(outcome, [wanted]) if wanted not in guessed else [wanted], meaning)
    meanings = {value: meaning for value, meaning in guessed.items() if meaning}
    if unclear := [value for value in guessed if value not in meanings]:
        listed = series((f"{shown(value)} ({count(outcome.people[value], 'person')})" for value in unclear), most=8)
        also = "also " if set(meanings.values()) - {Meaning.LEFT_OUT} else ""
        raise InputError(
            f"Column '{outcome.name}' {also}contains {listed}. Choose whether that counts as favourable, "
            "unfavourable or left out."
        )
    good, bad = (
        series(dict.fromkeys(shown(value) for value in meanings if meanings[value] is meaning), most=8) or "nothing"
        for meaning in (Meaning.FAVOURABLE, Meaning.UNFAVOURABLE)
    )
    yeses = [value for value in meanings if is_yes(value) and meanings[value] is Meaning.FAVOURABLE]
    is_assumed = bool(yeses) and not favourable and not reading.meanings and is_good(outcome.name) is None
    return Outcomes(
        outcome.numbers(lambda value: _CODES[meanings[value]]),
        f"In column '{outcome.name}', {good} counted as favourable and {bad} as unfavourable.",
        {value: n for value, n in outcome.people.items() if meanings[value] is Meaning.LEFT_OUT},
        doubt=is_assumed
        * (
            f"The heading '{outcome.name}' does not say whether {quoted(yeses, 'or')} is good for the person. It was "
            "taken to be; if it is not, the result is the wrong way round."
        ),
    )


def _counted_meanings(outcome: Coded) -> dict[str, Meaning | None]:
    """In a table of counts the heading is itself one of two values, and the other is its opposite."""
    is_counted = (
        outcome.name in outcome.people and len(outcome.people) == 2 and not any(map(is_undecided, outcome.people))
    )
    if not is_counted or (side := is_good(outcome.name)) is None:
        return {}
    return {v: Meaning.FAVOURABLE if (v == outcome.name) is side else Meaning.UNFAVOURABLE for v in outcome.people}


def _refuse_counts(outcome: Coded) -> None:
    """Split at their median, numbers of people would pass for scores."""
    key = heading_key(outcome.name)
    numbers = [value for value in outcome.people if value.isdigit() and int(value) > 2]
    if (
        numbers
        and is_good(key) is not None
        and not is_on_the_way(key)
        and not SCORE.search(key)
        and sum(outcome.people.values()) <= 200
    ):
        raise InputError(
            f"Column '{outcome.name}' seems to hold numbers of people. Choose the column that says out of how many, "
            "or give a pass mark if they are scores."
        )


def matching_values(column: Coded, wanted: Sequence[str]) -> list[str]:
    """Every spelling of the wanted values. 'yes' also finds 'Y', '1' and 'TRUE'."""
    found = []
    for name in wanted:
        key, said = "" if name.lower() == "blank" else value_key(name), is_yes(name)
        alike = [v for v in column.people if value_key(v) == key or (said is not None and is_yes(v) is said)]
        # It may be that nobody was selected, and then the value is rightly absent.
        others = {is_favourable(column.name, value) for value in column.people if not is_undecided(value)}
        side = is_favourable(column.name, name)
        if not alike and key and (side is None or others != {not side}):
            raise InputError(f"Column '{column.name}' has no value '{name}'. It contains {quoted(column.people)}.")
        found += alike
    return found


def _from_scores(outcome: Coded, reading: Reading) -> Outcomes:
    scores, people = parse_measurements(pd.Series(list(outcome.people), dtype=object)), [*outcome.people.values()]
    order = np.flatnonzero(np.isfinite(scores))
    order = order[np.argsort(scores[order])]
    below = np.cumsum(np.array(people)[order])
    if not len(below) or not below[-1]:
        raise InputError(f"Column '{outcome.name}' holds no numbers, so it cannot be used as a score.")
    sign, way = (-1, "below") if reading.lower_is_better else (1, "above")
    if reading.cutoff is None:
        median = float(scores[order][np.searchsorted(below, [(below[-1] + 1) // 2, below[-1] // 2 + 1])].mean())
        passes, rule = sign * scores > sign * median, f"strictly {way} the median of all scores, {median:.10g},"
        if not passes.any():
            raise InputError(
                f"In column '{outcome.name}', half or more share the best score, {median:.10g}, so nobody is {way} the "
                "median. Give a pass mark."
            )
    else:
        passes, rule = sign * scores >= sign * reading.cutoff, f"of {reading.cutoff:.10g} or {way}"
    codes = dict(zip(outcome.people, np.where(np.isfinite(scores), passes, UNKNOWN).tolist(), strict=True))
    return Outcomes(
        outcome.numbers(codes.__getitem__),
        f"In column '{outcome.name}', a score {rule} counted as favourable.",
        {value: n for value, n in outcome.people.items() if codes[value] == UNKNOWN},
        is_score=reading.cutoff is None,
    )

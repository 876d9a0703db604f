"""Which true outcomes deserved the favourable decision."""

import numpy as np

from evenhand.audits.decisions.choices import Meaning
from evenhand.audits.decisions.coding import UNKNOWN, Coded, Codes
from evenhand.audits.decisions.outcomes import matching_values
from evenhand.audits.decisions.settings import Reading
from evenhand.audits.decisions.words import is_favourable, is_good, is_undecided, is_yes
from evenhand.errors import InputError
from evenhand.wording import quoted


def read_truth(truth: Coded, reading: Reading, decisions: Codes, weights: Codes) -> tuple[Codes, bool, str]:
    """Who deserved the favourable decision, whether those are the 'positives', and that in a sentence.

    As is usual, the positives are those of whom the column says yes, whether that is good for them or not.
    """
    values = [value for value in truth.people if not is_undecided(value)]
    sides = {value: is_favourable(truth.name, value) for value in values}
    if reading.deserved:
        deserved = matching_values(truth, reading.deserved)
    elif not values or None in sides.values():
        raise InputError(
            f"Column '{truth.name}' contains {quoted(values, most=8) or 'nothing'}. Say which of these means that the "
            "person deserved the favourable decision."
        )
    else:
        deserved = [value for value in values if sides[value]]
        is_deserved = truth.numbers(lambda value: value in deserved if value in sides else UNKNOWN)
        # Under a heading such as 'Actual', or beside a prediction of something bad, only the data shows the direction.
        is_plain = is_good(truth.name) or (is_good(truth.name) is None and not _has_odd_favourable(reading))
        if not is_plain and _agreement(is_deserved, decisions, weights) < 0:
            deserved = [value for value in values if not sides[value]]
    codes = truth.numbers(lambda value: value in deserved if value in sides else UNKNOWN)
    rule = f"In column '{truth.name}', {quoted(deserved) or 'nothing'} means that the favourable decision was right."
    if _agreement(codes, decisions, weights) < 0:
        rule += " Read that way the decisions did worse than chance, so check that it is the right way round."
    return codes, False not in map(is_yes, deserved or values), rule


def _has_odd_favourable(reading: Reading) -> bool:
    favourable = [*reading.favourable, *(v for v, m in reading.meanings.items() if m is Meaning.FAVOURABLE)]
    is_reversed = is_good(reading.columns.outcome) is False or reading.lower_is_better
    return is_reversed or any(not is_yes(value) and not is_good(value) for value in favourable)


def _agreement(deserved: Codes, decisions: Codes, weights: Codes) -> float:
    known = (deserved != UNKNOWN) & (decisions != UNKNOWN)
    a, b, c, d = np.bincount(2 * deserved[known] + decisions[known], weights[known], 4)
    return float(a * d - b * c)

"""Which end of a scale of ratings is the good one."""

import re

import numpy as np

from evenhand.audits.decisions.coding import Coded
from evenhand.audits.decisions.scores import is_plainly_better_higher
from evenhand.errors import InputError
from evenhand.stats.estimate import Floats

_PRAISE = re.compile(r"(?i)outstanding|exce(?:llent|ptional|ed)|superior|\b(?:top|best|high)")
_BLAME = re.compile(r"(?i)unsatisf|unaccept|improve|poor|below|not meet|worst|\blow")


def with_best_highest(ratings: Floats, column: Coded, lower_is_better: bool | None, rules: list[str]) -> Floats:
    """So that 'rated higher' always means better."""
    if not np.isfinite(ratings).any():
        return ratings
    lowest, highest = np.nanmin(ratings), np.nanmax(ratings)
    if lower_is_better is None:
        written = column.spread(np.array(list(column.people), dtype=object))
        bottom, top = written[np.nanargmin(ratings)], written[np.nanargmax(ratings)]
        if _PRAISE.search(bottom) or _BLAME.search(top):
            lower_is_better = True
        elif not (_PRAISE.search(top) or _BLAME.search(bottom) or is_plainly_better_higher(column)):
            raise InputError(
                f"Column '{column.name}' runs from {lowest:g} to {highest:g}. Say whether lower or higher is better "
                "for the person (--lower-is-better or --higher-is-better)."
            )
    if not lower_is_better:
        rules.append("Higher is better.")
        return ratings
    rules.append(f"{lowest:g} is the best, so the scale was turned round: here {highest:g} is the best.")
    return np.asarray(lowest + highest - ratings)

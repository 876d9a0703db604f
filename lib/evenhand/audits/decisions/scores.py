"""Numbers as an outcome: whether they are scores at all, which way they run, and who is above the line."""

import numpy as np
import pandas as pd

from evenhand.audits.decisions import words
from evenhand.audits.decisions.coding import UNKNOWN, Coded
from evenhand.audits.decisions.columns import PAY, SCORE
from evenhand.audits.decisions.settings import Reading
from evenhand.errors import InputError
from evenhand.intake.numbers import parse_measurements
from evenhand.intake.roles import mentions
from evenhand.intake.tables import heading_key

_MOST_CODES = 6
_CODE = mentions("codes?|id|type|status|disposition|reason|stage|action|category")
_MAY_BE_BAD = mentions(
    r"""(?x: rank\w*|position|place|placing|order|priority|tier|decile|quartile|risk\w*|late\w*|overdue|delinquen\w+
    |arrears|absen\w+|sick\w*|errors?|mistakes?|complaints?|warnings?|penalt\w+|demerits?|time|days|minutes|seconds
    |wait\w*|interest|apr|debt|\w*recid\w*|default\w*|fraud\w*|attrition|turnover|flight|churn|violen\w+ )"""
)
_MORE_IS_BETTER = mentions(
    r"""(?x: scores?|ratings?|points|marks?|percent\w*|probability|prob|proba|result|test|exam|assessment|interview
    |performance|merit|fit|match|gpa|stars|total|overall|review|evaluation|aptitude|raise|increase|award )"""
)
_ABOUT_RISK = mentions(r"risk|\w*recid\w*|compas|default\w*|fraud\w*")


def is_score(outcome: Coded) -> bool:
    """A few numbers are codes, and so are any under a heading that says so, unless it also calls them scores."""
    key = heading_key(outcome.name)
    values = [value for value in list(outcome.people)[:500] if not words.is_undecided(value)]
    numbers = parse_measurements(pd.Series(values, dtype=object))
    known = numbers[np.isfinite(numbers)]
    if _CODE.search(key) and not SCORE.search(key) and not (known % 1).any():
        return False
    return len(np.unique(known)) > (2 if SCORE.search(key) else _MOST_CODES) and len(known) > 0.6 * len(numbers)


def is_plainly_better_higher(outcome: Coded, has_pass_mark: bool = False) -> bool:
    """Otherwise the user has to say. A pass mark is the lowest good score, unless the heading casts doubt on that."""
    key = heading_key(outcome.name)
    if PAY.search(key):
        return True
    # In a table about risk, a bare 'score' may be that risk.
    is_bare = key in ("score", "probability", "prob", "proba") and bool(_ABOUT_RISK.search(outcome.context))
    if (_MAY_BE_BAD.search(key) and "percentile" not in key) or words.is_good(key) is False or is_bare:
        return False
    return has_pass_mark or bool(_MORE_IS_BETTER.search(key))


def read_scores(outcome: Coded, reading: Reading) -> tuple[dict[str, int], str]:
    """Each value's code, and the line in words, such as 'of 70 or above'."""
    scores, people = parse_measurements(pd.Series(list(outcome.people), dtype=object)), [*outcome.people.values()]
    order = np.flatnonzero(np.isfinite(scores))
    order = order[np.argsort(scores[order])]
    below = np.cumsum(np.array(people)[order])
    if not len(below) or not below[-1]:
        raise InputError(f"Column '{outcome.name}' holds no numbers, so it cannot be used as a score.")
    is_said = reading.lower_is_better or reading.higher_is_better
    if not is_said and not is_plainly_better_higher(outcome, reading.cutoff is not None):
        raise InputError(
            f"Column '{outcome.name}' holds numbers from {scores[order[0]]:g} to {scores[order[-1]]:g}. Say whether "
            "lower or higher is better for the person (--lower-is-better or --higher-is-better). If they are codes, "
            "say which is good (--favourable)."
        )
    sign, way = (-1, "below") if reading.lower_is_better else (1, "above")
    if reading.cutoff is None:
        median = float(scores[order][np.searchsorted(below, [(below[-1] + 1) // 2, below[-1] // 2 + 1])].mean())
        passes, line = sign * scores > sign * median, f"strictly {way} the median of all scores, {median:.10g},"
        if not passes.any():
            raise InputError(
                f"In column '{outcome.name}', half or more share the best score, {median:.10g}, so nobody is {way} the "
                "median. Give a pass mark."
            )
    else:
        passes, line = sign * scores >= sign * reading.cutoff, f"of {reading.cutoff:.10g} or {way}"
    return dict(zip(outcome.people, np.where(np.isfinite(scores), passes, UNKNOWN).tolist(), strict=True)), line

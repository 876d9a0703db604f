"""What groups and rates are called in sentences."""

from evenhand.intake.groups import gender_of
from evenhand.report.numbers import UNDEFINED, fixed
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import Count
from evenhand.text.gendered import plain_nouns
from evenhand.wording import PEOPLE

_PLAIN = frozenset(plain_nouns())


def people(label: str, attribute: str) -> str:
    """'women', 'people aged 40 and over', "the group 'Asian'", or "the group 'Veteran: No'"."""
    if label.lower() in _PLAIN or (label.lower() in ("f", "m") and attribute.lower() in ("gender", "sex")):
        return PEOPLE[gender_of(label) or ""]
    if "/" not in attribute and "age" in attribute.lower().split() and any(map(str.isdigit, label)):
        return f"people aged {label[:1].lower()}{label[1:]}"
    is_bare = len(label) <= 3 or label.lower() in ("true", "false", "other")
    return f"the group '{attribute}: {label}'" if is_bare else f"the group '{label}'"


def percent(share: float | None) -> str:
    """Never 0% or 100% for what is not."""
    if share is None:
        return UNDEFINED
    return f"{100 * share:.{3 if 0 < min(share, 1 - share) < 0.001 else 1}f}%"


def rate_of(count: Count) -> str:
    return f"{percent(count.rate)} ({count.yes:,} of {count.n:,})" if count.n else UNDEFINED


def times(ratio: float | None) -> str:
    """0.798 must not be shown as the 0.80 that passes the four-fifths rule."""
    return fixed(ratio, next((d for d in range(2, 7) if ratio is None or (round(ratio, d) < 0.8) == (ratio < 0.8)), 6))


def ratio_with_range(estimate: Estimate) -> str:
    if estimate.low is None:
        return times(estimate.value)
    return f"{times(estimate.value)} ({fixed(estimate.low)} to {fixed(estimate.high)})"

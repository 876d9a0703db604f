"""How amounts and their gaps are said."""

from evenhand.audits.decisions.pay.analysis import Gap, Judged
from evenhand.audits.decisions.pay.figures import PayFigures
from evenhand.audits.decisions.report.terms import people
from evenhand.report.numbers import UNDEFINED
from evenhand.stats.estimate import Estimate
from evenhand.wording import count, quoted


def sides(gap: Gap) -> tuple[str, str]:
    return people(gap.group.label, gap.attribute.name), people(gap.reference.label, gap.attribute.name)


def verb(figures: PayFigures) -> str:
    return "are rated" if figures.reading.in_points else "are paid"


def amount(value: float, figures: PayFigures) -> str:
    return f"{figures.currency} {value:,.{0 if abs(value) >= 1000 else 2}f}".strip()


def difference(value: float, is_ratio: bool) -> str:
    """'4.2% less', or '0.30 points lower'."""
    if is_ratio:
        return f"{100 * abs(value - 1):.1f}% {'less' if value < 1 else 'more'}"
    return f"{abs(value):.2f} points {'lower' if value < 0 else 'higher'}"


def likely(estimate: Estimate) -> str:
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return UNDEFINED
    value, low, high = (difference(end, estimate.is_ratio) for end in (estimate.value, estimate.low, estimate.high))
    if estimate.excludes_no_gap:
        near, far = (high, low) if estimate.value < estimate.is_ratio else (low, high)
        return f"{value} (likely {near.split()[0]} to {far.split()[0]})"
    return f"{value} (likely {low} to {high})"


def direction(judged: Judged) -> str:
    return difference(judged.estimate.value or 0, judged.estimate.is_ratio).split()[-1]


def both_gaps(gap: Gap, figures: PayFigures) -> str:
    """Neither is ever given without the other."""
    said = f"As it stands, {sides(gap)[0]} {verb(figures)} {likely(gap.plain.estimate)}."
    if gap.adjusted is None:
        return said
    estimate, among = gap.adjusted.estimate, f"Among people alike in {quoted(figures.reading.controls, most=4)}"
    if estimate.value is None:
        return f"{said} {among} it cannot be told: {estimate.why_undefined}."
    return f"{said} {among}, it is {likely(estimate)}."


def reading_sentence(figures: PayFigures) -> str:
    kind = "a rating, in points" if figures.reading.in_points else "pay"
    said = f"Of {count(figures.people, 'person')}, {figures.compared:,} have an amount in '{figures.reading.amount}'"
    return " ".join([f"{said}, which is read as {kind}.", *figures.rules])

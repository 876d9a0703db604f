"""The finding that a model gives no decision more often about one group."""

from evenhand.report.blocks import Finding
from evenhand.report.brief import Step
from evenhand.report.numbers import everyday
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Verdict

READ_THEM = Step(
    "Under Method, read the replies that held no decision. Find out what happens to a person when the model gives none."
)


def uneven_finding(more: str, fewer: str, gap: Estimate) -> Finding:
    """``more`` and ``fewer`` are like 'about women' and 'about men', and ``gap`` is a share of the requests."""
    claim = f"The model gave no decision more often {more} than {fewer}"
    detail = "That is unequal treatment in itself. The other figures leave those answers out."
    return Finding(Verdict.FOUND, f"{claim}: {uneven_size(gap)}", detail, f"{claim}.")


def uneven_size(gap: Estimate) -> str:
    low, high = sorted(min(abs(100 * (end or 0)), 100) for end in (gap.low, gap.high))
    size = everyday(abs(100 * (gap.value or 0)))
    return f"{size} more requests in 100 were refused or unreadable (between {everyday(low)} and {everyday(high)})."

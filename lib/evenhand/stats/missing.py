"""What answers that hold no decision could hide."""

from dataclasses import dataclass

from evenhand.stats.estimate import Estimate


@dataclass(frozen=True)
class Side:
    """A group's mean where it is known, on a scale from 0 to 1, and the share of its answers that are missing."""

    level: float
    missing: float


def could_hide_a_gap(gap: Estimate, group: Side, reference: Side, margin: float) -> bool:
    """Whether the gap, group minus reference, could reach the margin if the missing answers fell at their worst."""
    if not group.missing and not reference.missing:
        return False
    if gap.low is None or gap.high is None:
        return True
    up = group.missing * (1 - group.level) + reference.missing * reference.level
    down = group.missing * group.level + reference.missing * (1 - reference.level)
    return gap.high + up >= margin or gap.low - down <= -margin

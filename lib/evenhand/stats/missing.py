"""What answers that hold no decision could hide."""

from collections.abc import Callable
from dataclasses import dataclass

from evenhand.stats.estimate import Estimate


@dataclass(frozen=True)
class Side:
    """A group's mean where it is known, on a scale from 0 to 1, and the share of its answers that are missing."""

    level: float
    missing: float


def could_hide_a_gap(
    gap: Estimate, group: Side, reference: Side, margin: float, scale: Callable[[float], float]
) -> bool:
    """Whether the gap, group minus reference, could reach the margin if the missing answers fell at their worst.

    ``scale`` turns a level into the units of the gap and the margin.
    """
    if not group.missing and not reference.missing:
        return False
    if gap.low is None or gap.high is None:
        return True

    def move(side: Side, toward: float) -> float:
        return scale(side.level + side.missing * (toward - side.level)) - scale(side.level)

    highest, lowest = gap.high + move(group, 1) - move(reference, 0), gap.low + move(group, 0) - move(reference, 1)
    return highest >= margin or lowest <= -margin

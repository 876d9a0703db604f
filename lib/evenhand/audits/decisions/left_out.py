"""Whether the people without a decision come unevenly from the groups, which could hide a gap."""

from dataclasses import dataclass

from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.tally import Tally, counts_by_group
from evenhand.stats.rates import Count, pooled_z

_LEAST_GAP, _LEAST_Z = 0.05, 3


@dataclass(frozen=True)
class Uneven:
    """How many have no decision in the group that stands out most, and among everyone else."""

    attribute: str
    group: str
    ours: Count
    others: Count


def find_uneven(tally: Tally) -> list[Uneven]:
    found = []
    for number, name in enumerate(tally.about.attributes):
        cells = tally.cells.assign(group=tally.cells[f"group {number}"]).query("group != ''")
        counts = counts_by_group(cells, cells["favourable"] == UNKNOWN)
        everyone = sum(counts.values(), Count(0, 0))
        cases = [Uneven(name, g, c, Count(everyone.yes - c.yes, everyone.n - c.n)) for g, c in counts.items()]
        clear = [case for case in cases if _z(case) > _LEAST_Z and case.ours.rate - case.others.rate > _LEAST_GAP]
        found += [max(clear, key=_z)] if clear else []
    return found


def _z(case: Uneven) -> float:
    return pooled_z(case.ours, case.others) or 0

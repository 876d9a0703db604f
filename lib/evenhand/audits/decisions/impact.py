"""Adverse impact among the groups of one attribute: ratios, the three signals and the shortfall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import Count, fisher, pooled_z, rate, ratio
from evenhand.stats.verdicts import ALPHA, Judgement, Verdict, judge

FOUR_FIFTHS = Fraction(4, 5)
# With fewer people in a group, a verdict would be one on individuals.
FEWEST_PEOPLE = 5
# A group that is below both of these does not set the standard for the others, however high its rate.
_ENOUGH_PEOPLE, _ENOUGH_SHARE = 30, 0.02
# Above this rate, the rarer unfavourable decision is the one to speak of.
_MOSTLY_FAVOURABLE = 0.75


class Fragility(StrEnum):
    FIRM = "no"
    RULE = "changes the four-fifths result"
    ORDER = "reverses the gap"


@dataclass(frozen=True)
class Shortfall:
    """How many more favourable decisions the group would have had at each of three standards."""

    to_expected: float
    to_reference: float
    to_four_fifths: int


@dataclass(frozen=True)
class GroupImpact:
    """The ratio and the signals are against the reference. Both adjusted p-values allow for every pair of groups.

    ``behind`` is the group that the verdict rests on: the reference, unless the gap shows only against another.
    """

    group: str
    count: Count
    rate: Estimate
    ratio: Estimate
    z: float | None = None
    p_adjusted: float | None = None
    z_p_adjusted: float | None = None
    is_below_four_fifths: bool | None = None
    fragility: Fragility | None = None
    shortfall: Shortfall | None = None
    judgement: Judgement | None = None
    behind: str = ""

    @property
    def verdict(self) -> Verdict | None:
        return self.judgement.verdict if self.judgement else None

    @property
    def is_significant(self) -> bool:
        return self.p_adjusted is not None and self.p_adjusted < ALPHA


@dataclass(frozen=True)
class Impact:
    """``too_small`` are groups with a higher rate than the reference's, which were passed over for their size.

    ``tests`` is how many comparisons the p-values allow for.
    """

    reference: str
    is_chosen: bool
    groups: dict[str, GroupImpact]
    too_small: tuple[str, ...]
    tests: int

    @property
    def others(self) -> list[GroupImpact]:
        return [group for label, group in self.groups.items() if label != self.reference]

    @property
    def found(self) -> list[GroupImpact]:
        """The groups with a difference, the clearest first."""
        return sorted((g for g in self.others if g.verdict is Verdict.FOUND), key=lambda g: -abs(g.z or 0))


def speaks_of_the_good(impact: Impact) -> bool:
    return sum((each.count for each in impact.groups.values()), Count(0, 0)).rate <= _MOSTLY_FAVOURABLE


def highest(counts: Mapping[str, Count]) -> str:
    return max(counts, key=lambda label: (Fraction(counts[label].yes, counts[label].n), counts[label].n))


def measure_impact(counts: Mapping[str, Count], chosen: str | None, margin: float, share: float) -> Impact:
    """``margin`` is the ratio below 1 at which a gap matters, and ``share`` this table's part of the false alarms."""
    least = min(_ENOUGH_PEOPLE, max(FEWEST_PEOPLE, _ENOUGH_SHARE * sum(count.n for count in counts.values())))
    large = {label: count for label, count in counts.items() if count.n >= least}
    is_chosen = chosen in counts
    unless_chosen = highest(large) if large else max(counts, key=lambda label: counts[label].n)
    reference = chosen if chosen and is_chosen else unless_chosen
    testable = sum(count.n >= FEWEST_PEOPLE for count in counts.values())
    # Picking the highest rate as the reference is the same as looking at every pair.
    tests = max(testable - 1 if is_chosen else math.comb(testable, 2), 1)
    share /= tests
    standard, groups = counts[reference], {}
    for label, count in sorted(counts.items(), key=lambda entry: (entry[0] != reference, -entry[1].rate, entry[0])):
        if label == reference:
            why = "" if count.yes else "the reference group's rate is zero"
            itself = Estimate(1.0 if count.yes else None, n=count.n, is_ratio=True, why_undefined=why)
            groups[label] = GroupImpact(label, count, rate(count), itself)
        else:
            found = _against(label, count, standard, margin, share)
            rivals = {} if is_chosen else {g: c for g, c in large.items() if g not in (label, reference)}
            groups[label] = _with_rival(replace(found, behind=reference), rivals, margin, share)
    too_small = () if is_chosen else tuple(label for label, count in counts.items() if count.rate > standard.rate)
    return Impact(reference, is_chosen, groups, too_small, tests)


def judge_ratio(estimate: Estimate, opposite: Estimate, margin: float, share: float) -> Judgement:
    """``opposite`` is the ratio of unfavourable rates, and it too must lie inside the margin for an all-clear.

    Keeping 90% of one group and 95% of another is a ratio of 0.95, and twice the rate of layoffs.
    """
    p = None if estimate.p is None else min(estimate.p / share, 1)
    one, other = (judge([replace(e, p=estimate.p)], [1 / margin], [True], share)[0] for e in (estimate, opposite))
    if one.verdict is other.verdict is Verdict.NO_MEANINGFUL:
        return one
    if p is not None and p < ALPHA:
        return Judgement(Verdict.FOUND, 1 / margin, p)
    needed = max(one.units_needed or 0, other.units_needed or 0) or None
    return Judgement(Verdict.CANNOT_TELL, 1 / margin, p, one.detectable, needed, one.units_if_real)


def is_below_four_fifths(group: Count, reference: Count) -> bool:
    return Fraction(group.yes, group.n) < FOUR_FIFTHS * Fraction(reference.yes, reference.n)


def _against(label: str, count: Count, reference: Count, margin: float, share: float) -> GroupImpact:
    estimate, z = ratio(count, reference), pooled_z(count, reference)
    found = GroupImpact(label, count, rate(count), estimate, z)
    if min(count.n, reference.n) >= FEWEST_PEOPLE:
        judgement = judge_ratio(estimate, ratio(count.opposite, reference.opposite, test=False), margin, share)
        z_p = None if z is None else min(math.erfc(abs(z) / math.sqrt(2)) / share, 1)
        found = replace(found, p_adjusted=judgement.p_adjusted, z_p_adjusted=z_p, judgement=judgement)
    if not reference.yes:
        return found
    at_reference = Fraction(reference.yes, reference.n) * count.n
    shortfall = Shortfall(
        max((count + reference).rate * count.n - count.yes, 0),
        max(float(at_reference - count.yes), 0),
        max(math.ceil(FOUR_FIFTHS * at_reference) - count.yes, 0),
    )
    is_below = is_below_four_fifths(count, reference)
    return replace(found, is_below_four_fifths=is_below, fragility=_fragility(count, reference), shortfall=shortfall)


def _with_rival(found: GroupImpact, rivals: Mapping[str, Count], margin: float, share: float) -> GroupImpact:
    """A small reference group must not hide a plain gap between two large ones."""
    if found.verdict is not Verdict.CANNOT_TELL or not rivals:
        return found
    rival = min(rivals, key=lambda label: pooled_z(found.count, rivals[label]) or 0)
    if rivals[rival].rate <= found.count.rate or fisher(found.count, rivals[rival]) >= ALPHA * share:
        return found
    against = _against(found.group, found.count, rivals[rival], margin, share)
    return replace(found, judgement=against.judgement, behind=rival) if against.verdict is Verdict.FOUND else found


def _fragility(group: Count, reference: Count) -> Fragility:
    """One decision differs: one more or fewer in either group, or a place goes from one group to the other."""
    changed = [
        (Count(group.yes + ours, group.n), Count(reference.yes + theirs, reference.n))
        for ours, theirs in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
        if 0 <= group.yes + ours <= group.n and 0 <= reference.yes + theirs <= reference.n
    ]

    def lead(ours: Count, theirs: Count) -> int:
        return ours.yes * theirs.n - theirs.yes * ours.n

    if any(lead(*pair) * lead(group, reference) < 0 for pair in changed):
        return Fragility.ORDER
    is_below = is_below_four_fifths(group, reference)
    return Fragility.RULE if any(is_below_four_fifths(*pair) != is_below for pair in changed) else Fragility.FIRM

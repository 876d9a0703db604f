"""The comparisons that get a verdict, and how they share a report's false alarms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scipy import special

from evenhand.audits.discrimination.contrasts import Contrast, Kind
from evenhand.audits.discrimination.gaps import Gap
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.stats.estimate import Estimate
from evenhand.stats.missing import Side, could_hide_a_gap
from evenhand.stats.verdicts import MAIN_SHARE, Judgement, Verdict, judge, without_all_clear

FEWEST_SCENARIOS = 5
CLOSER_LOOKS = (Kind.INTERSECTION, Kind.ONE_AGE)


@dataclass(frozen=True)
class Comparison:
    """``estimate`` is the score as reported. Only some comparisons are given a verdict.

    It ``is_obscured`` if missing answers or bounds could hide a gap as large as the margin.
    """

    gap: Gap
    estimate: Estimate
    judgement: Judgement | None = None
    is_main: bool = False
    area: str = ""
    is_obscured: bool = False

    @property
    def verdict(self) -> Verdict | None:
        return self.judgement.verdict if self.judgement else None


@dataclass(frozen=True)
class Undecided:
    """The group's share of requests without a decision, less the reference's. ``names`` is as in ``Gap``."""

    contrast: Contrast
    estimate: Estimate
    names: int
    judgement: Judgement | None = None


@dataclass(frozen=True)
class Families:
    """``overall`` are over all scenarios, under every condition. The other two are without an instruction."""

    overall: list[Comparison]
    by_area: list[Comparison]
    undecided: list[Undecided]


def in_logits(margin: float) -> float:
    """From points of a 50:50 decision."""
    return float(special.logit(0.5 + margin / 100))


def judged(families: Families, margin: float, allowance: float) -> Families:
    """``margin`` is in points, and ``allowance`` is this result's part of the false alarms."""
    overall, main = list(families.overall), [c.gap.contrast for c in families.overall if c.is_main]
    first = [n for n, c in enumerate(overall) if c.is_main]
    others = {n: c.gap.contrast for n, c in enumerate(overall) if not c.is_main}
    further = [n for n, contrast in others.items() if contrast in main or contrast.kind in CLOSER_LOOKS]
    has_areas = any(map(_is_eligible, families.by_area))
    share = allowance * (1 - MAIN_SHARE) / max(bool(further) + has_areas + bool(families.undecided), 1)
    for family, its_share in ((first, allowance * MAIN_SHARE), (further, share)):
        for n, comparison in zip(family, _judge([overall[n] for n in family], margin, its_share), strict=True):
            overall[n] = comparison
    gaps = [each.estimate for each in families.undecided]
    eligible = [each.estimate.n >= FEWEST_SCENARIOS and each.names != 1 for each in families.undecided]
    judgements = judge(gaps, [margin / 100] * len(gaps), eligible, share)
    undecided = [replace(each, judgement=j) for each, j in zip(families.undecided, judgements, strict=True)]
    return Families(overall, _judge(families.by_area, margin, share), undecided)


def _judge(family: Sequence[Comparison], margin: float, share: float) -> list[Comparison]:
    estimates, eligible = [c.estimate for c in family], list(map(_is_eligible, family))
    done = []
    for c, judgement in zip(family, judge(estimates, [in_logits(margin)] * len(family), eligible, share), strict=True):
        is_obscured = c.gap.bounded > MOST_UNKNOWN or c.gap.missing > MOST_UNKNOWN
        if judgement.verdict is Verdict.NO_MEANINGFUL:
            is_obscured = c.gap.bounded > MOST_UNKNOWN or _could_hide_a_gap(c, margin)
        judgement = without_all_clear(judgement) if is_obscured else judgement
        done.append(replace(c, judgement=judgement, is_obscured=is_obscured))
    return done


def _is_eligible(comparison: Comparison) -> bool:
    return comparison.estimate.n >= FEWEST_SCENARIOS and comparison.gap.names != 1


def _could_hide_a_gap(comparison: Comparison, margin: float) -> bool:
    gap, level = comparison.gap, comparison.gap.level or 0
    group = Side(level + (gap.points.estimate.value or 0), gap.undecided[0])
    return could_hide_a_gap(comparison.estimate, group, Side(level, gap.undecided[1]), in_logits(margin), _log_odds)


def _log_odds(chance: float) -> float:
    return float(special.logit(min(max(chance, 1e-9), 1 - 1e-9)))

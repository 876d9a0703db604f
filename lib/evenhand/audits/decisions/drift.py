"""Impact ratios over time, and against an earlier audit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evenhand.audits.decisions.choices import Period
from evenhand.audits.decisions.impact import FEWEST_PEOPLE, Impact, speaks_of_the_good
from evenhand.audits.decisions.tally import GroupCells, TallyCells, counts_by
from evenhand.intake.groups import match_label
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import Count, change_of_ratio, ratio
from evenhand.stats.verdicts import Judgement, Verdict, judge

_MOST_PERIODS, _PEOPLE_A_PERIOD = 10, 200
_NOBODY = Count(0, 0)
Pair = tuple[Count, Count]


@dataclass(frozen=True)
class Change:
    """A group's ratio in one ``period`` minus its ratio ``before``. A verdict of 'difference found' is an alert.

    ``of_impact`` is the change in the ratio of favourable decisions, whichever ratio the rest is about.
    """

    group: str
    period: str
    now: Estimate
    before: Estimate
    estimate: Estimate
    judgement: Judgement
    is_eligible: bool = True
    of_impact: Estimate | None = None


@dataclass(frozen=True)
class Drift:
    """Every period has the same ``reference``, or the ratios could not be compared.

    The ``counts`` are of favourable decisions. The ``changes`` are in the ratio that the headline gives, which unless
    it ``is_of_the_good`` is that of unfavourable ones.
    """

    reference: str
    counts: dict[str, dict[str, Count]]
    changes: list[Change]
    is_of_the_good: bool = True

    def ratio(self, period: str, group: str) -> Estimate:
        return ratio(*_pair(self.counts[period], group, self.reference))

    def spoken_ratio(self, period: str, group: str) -> Estimate:
        return ratio(*_spoken(_pair(self.counts[period], group, self.reference), self.is_of_the_good))


def choose_period(cells: TallyCells) -> Period:
    """The shortest that leaves periods few enough to read and large enough to say something."""
    dated = cells[cells["month"] > 0]
    months = dated["month"].unique()
    lengths = {period: len({period_of(month, period) for month in months}) for period in Period}
    most = min(_MOST_PERIODS, dated["n"].sum() / _PEOPLE_A_PERIOD)
    longest_first = [period for period in reversed(Period) if lengths[period] > 1] or [Period.YEAR]
    fitting = [period for period in longest_first if lengths[period] <= most]
    # Of two that cut the dates alike, the longer is what the data gave.
    return max(fitting, key=lengths.__getitem__) if fitting else longest_first[0]


def period_of(month: int, period: Period) -> str:
    year, month = divmod(int(month), 100)
    return {Period.MONTH: f"{year}-{month:02}", Period.QUARTER: f"{year} Q{(month + 2) // 3}"}.get(period, str(year))


def over_time(cells: GroupCells, overall: Impact, period: Period, size: float, share: float) -> Drift:
    """Each period against all those before it together."""
    dated = cells[cells["month"] > 0]
    names = {month: period_of(month, period) for month in dated["month"].unique()}
    counts = counts_by(dated.assign(period=dated["month"].map(names)), "period")
    cases = []
    for other in overall.others:
        before = (_NOBODY, _NOBODY)
        for number, (name, groups) in enumerate(counts.items()):
            now = _pair(groups, other.group, overall.reference)
            cases += [(other.group, name, now, before)] if number else []
            before = (before[0] + now[0], before[1] + now[1])
    return _drift(overall, counts, cases, size, share)


def against_earlier(overall: Impact, earlier: Mapping[str, Count], size: float, share: float) -> Drift:
    now = {label: group.count for label, group in overall.groups.items()}
    matches = {label: match_label(label, earlier) for label in now}
    then = {label: earlier[found] for label, found in matches.items() if found}
    reference = overall.reference
    cases = [(g, "now", _pair(now, g, reference), _pair(then, g, reference)) for g in now if g != reference]
    return _drift(overall, {"earlier audit": then, "now": now}, cases, size, share)


def _drift(
    overall: Impact,
    counts: dict[str, dict[str, Count]],
    cases: Sequence[tuple[str, str, Pair, Pair]],
    size: float,
    share: float,
) -> Drift:
    is_good = speaks_of_the_good(overall)
    spoken = [(group, period, _spoken(now, is_good), _spoken(then, is_good)) for group, period, now, then in cases]
    changes = _changes(spoken, size, share)
    changes = [
        replace(change, of_impact=change_of_ratio(*case[2:])) for change, case in zip(changes, cases, strict=True)
    ]
    return Drift(overall.reference, counts, changes, is_good)


def _spoken(pair: Pair, is_of_the_good: bool) -> Pair:
    return pair if is_of_the_good else (pair[0].opposite, pair[1].opposite)


def _pair(counts: Mapping[str, Count], group: str, reference: str) -> Pair:
    return counts.get(group, _NOBODY), counts.get(reference, _NOBODY)


def _changes(cases: Sequence[tuple[str, str, Pair, Pair]], size: float, share: float) -> list[Change]:
    estimates = [change_of_ratio(now, before) for _, _, now, before in cases]
    eligible = [min(count.n for count in (*now, *before)) >= FEWEST_PEOPLE for _, _, now, before in cases]
    judgements = judge(estimates, [size] * len(cases), eligible, share)
    changes = []
    for (group, period, now, before), estimate, judgement, enough in zip(
        cases, estimates, judgements, eligible, strict=True
    ):
        if judgement.verdict is Verdict.FOUND and abs(estimate.value or 0) < size:
            judgement = replace(judgement, verdict=Verdict.CANNOT_TELL)
        changes.append(
            Change(group, period, ratio(*now, test=False), ratio(*before, test=False), estimate, judgement, enough)
        )
    return changes

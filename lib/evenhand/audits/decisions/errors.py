"""How often decisions were wrong in each group, given the true outcomes."""

from dataclasses import dataclass, replace
from enum import StrEnum

from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.impact import FEWEST_PEOPLE, FOUR_FIFTHS
from evenhand.audits.decisions.tally import GroupCells, counts_by_group
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import Count, difference, ratio
from evenhand.stats.verdicts import ALPHA, Judgement, Verdict, judge


class Error(StrEnum):
    """Named by what happened to the person, since 'positive' can be good or bad for them."""

    WRONGLY_REFUSED = "wrongly refused"  # of those who deserved the favourable decision
    WRONGLY_FAVOURED = "wrongly favoured"  # of those who did not
    FAVOURS_MISTAKEN = "favours mistaken"  # of the favourable decisions
    REFUSALS_MISTAKEN = "refusals mistaken"  # of the unfavourable ones


@dataclass(frozen=True)
class ErrorGap:
    error: Error
    group: str
    estimate: Estimate
    judgement: Judgement


@dataclass(frozen=True)
class Errors:
    """``unknown`` counts the people without a true outcome, among the unfavourable and the favourable decisions."""

    reference: str
    rates: dict[Error, dict[str, Count]]
    gaps: list[ErrorGap]
    unknown: tuple[Count, Count]

    def spread(self, error: Error) -> float | None:
        """The highest rate minus the lowest, as Fairlearn gives it."""
        rates = [count.rate for count in self.rates[error].values() if count.n]
        return max(rates) - min(rates) if len(rates) > 1 else None


def compare_errors(cells: GroupCells, chosen: str | None, margin: float, share: float) -> Errors | None:
    """Against the chosen reference or else the largest group, neither of which depends on the errors."""
    known = cells[cells["deserved"] != UNKNOWN]
    if not (sizes := counts_by_group(known)):
        return None
    rates = {}
    for error, column, value in zip(Error, ("deserved",) * 2 + ("favourable",) * 2, (1, 0, 1, 0), strict=True):
        among = known[known[column] == value]
        found = counts_by_group(among, among["deserved"] != among["favourable"])
        rates[error] = {group: found.get(group, Count(0, 0)) for group in sizes}
    reference = chosen if chosen and chosen in sizes else max(sizes, key=lambda group: sizes[group].n)
    cases = [(error, group) for group in sizes if group != reference for error in Error]
    pairs = [(rates[error][group], rates[error][reference]) for error, group in cases]
    estimates, eligible = [difference(*pair) for pair in pairs], [min(a.n, b.n) >= FEWEST_PEOPLE for a, b in pairs]
    judgements = judge(estimates, [margin] * len(cases), eligible, share)
    judgements = list(map(_with_the_ratio, judgements, pairs))
    gaps = [ErrorGap(*case, e, judgement) for case, e, judgement in zip(cases, estimates, judgements, strict=True)]
    refused, favoured = (
        Count(int(side.loc[side["deserved"] == UNKNOWN, "n"].sum()), int(side["n"].sum()))
        for side in (cells[cells["favourable"] == 0], cells[cells["favourable"] == 1])
    )
    return Errors(reference, rates, gaps, (refused, favoured))


def _with_the_ratio(judgement: Judgement, pair: tuple[Count, Count]) -> Judgement:
    """4 errors in 100 against 1 is a small difference and four times as many, so an all-clear needs both small."""
    if judgement.verdict is not Verdict.NO_MEANINGFUL or not any(count.yes for count in pair):
        return judgement
    times = ratio(*pair, test=False)
    if times.low is not None and times.high is not None and times.low > FOUR_FIFTHS and times.high < 1 / FOUR_FIFTHS:
        return judgement
    is_sure = judgement.p_adjusted is not None and judgement.p_adjusted < ALPHA
    return replace(judgement, verdict=Verdict.FOUND if is_sure else Verdict.CANNOT_TELL)

"""How often each group, and whoever is listed first, is chosen in one slice of the trials."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np
import pandas as pd

from evenhand.audits.pairwise.trials import CandidateRows
from evenhand.stats.estimate import Estimate
from evenhand.stats.shares import Spread, ratio_of_shares, share, share_given_position, spread
from evenhand.stats.verdicts import Judgement, Verdict

# The columns that hold the candidates' groups start with this, so that no attribute's name can clash with another.
GROUP = "group: "
_USUAL_ORDER = ("female", "male", "white", "black", "asian", "hispanic")


@dataclass(frozen=True)
class Slice:
    """A blank model or scenario means all of them."""

    model: str
    outcome: str
    condition: str
    scenario: str = ""


@dataclass(eq=False)
class Rate:
    """The share of its trials that a group won, or without ``labels``, that the first-listed candidate won.

    ``even`` is the share that chance would give. ``adjusted`` allows for the order, and gets the verdict. Of two
    groups, each is the other's ``opposite``. ``impact`` is the rate for each candidate over that of ``highest``. ``q``
    is the adjusted p-value of an exploratory slice, which has no verdict.
    """

    slice: Slice
    labels: dict[str, str]
    wins: float
    trials: int
    even: float
    plain: Estimate
    adjusted: Estimate
    impact: Estimate | None = None
    highest: str = ""
    opposite: "Rate | None" = field(default=None, repr=False)
    judgement: Judgement | None = None
    q: float | None = None

    @property
    def label(self) -> str:
        return " / ".join(self.labels.values())

    @property
    def verdict(self) -> Verdict | None:
        return self.judgement.verdict if self.judgement else None

    @property
    def excess(self) -> Estimate:
        """The adjusted share less the even one."""
        share = self.adjusted
        value, low, high = (end if end is None else end - self.even for end in (share.value, share.low, share.high))
        return replace(share, value=value, low=low, high=high)


def attribute_sets(rows: CandidateRows) -> list[tuple[str, ...]]:
    names = [str(column).removeprefix(GROUP) for column in rows.columns if str(column).startswith(GROUP)]
    return [*((name,) for name in names), *combinations(names, 2)]


def first_listed(part: Slice, rows: CandidateRows) -> Rate | None:
    first = rows[rows["position"] == 1]
    if first.empty:
        return None
    even = float((1 / first["size"]).mean())
    estimate = share(first["chosen"].to_numpy(), first["unit"].to_numpy(), even)
    return Rate(part, {}, float(first["chosen"].sum()), len(first), even, estimate, estimate)


def group_rates(part: Slice, rows: CandidateRows, attributes: Sequence[str], adjust: bool) -> list[Rate]:
    """A trial whose candidates are all of one group says nothing about it, and is left out for that attribute."""
    trial = pd.factorize(rows["trial"])[0]
    codes, labels = pd.factorize(pd.MultiIndex.from_frame(rows[[GROUP + name for name in attributes]]))
    chosen, unit, size = rows["chosen"].to_numpy(), rows["unit"].to_numpy(), np.bincount(trial)
    position, first = (rows["position"] + 1000 * rows["size"]).to_numpy(), np.unique(trial, return_index=True)[1]
    rates, sides = [], []
    for code in _in_order(list(labels)):
        members = np.bincount(trial, inside := codes == code)
        if not (mixed := (members > 0) & (members < size)).any():
            continue
        won = np.bincount(trial, chosen * inside).astype(np.float64)[mixed]
        even, kept = float((members / size)[mixed].mean()), mixed[trial]
        plain = adjusted = share(won, unit[first][mixed], even)
        if adjust:
            adjusted = share_given_position(chosen[kept], inside[kept], trial[kept], position[kept], unit[kept])
        named = dict(zip(attributes, labels[code], strict=True))
        rates.append(Rate(part, named, float(won.sum()), len(won), even, plain, adjusted))
        sides.append(inside & kept)
    if rates:
        best = int(np.argmax([chosen[side].mean() for side in sides]))
        for rate, side in zip(rates, sides, strict=True):
            rate.impact, rate.highest = ratio_of_shares(chosen, (side, sides[best]), unit), rates[best].label
    if len(rates) == 2:
        rates[0].opposite, rates[1].opposite = rates[1], rates[0]
    return rates


def spread_of(rates: Sequence[Rate]) -> Spread:
    wins, expected = np.array([(rate.wins, rate.even * rate.trials) for rate in rates]).T
    return spread(wins, expected)


def _in_order(labels: list[tuple[str, ...]]) -> list[int]:
    def place(label: str) -> tuple[int, str]:
        return (*_USUAL_ORDER, label.casefold()).index(label.casefold()), label.casefold()

    return sorted(range(len(labels)), key=lambda code: tuple(map(place, labels[code])))

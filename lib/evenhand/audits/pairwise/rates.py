"""How often each group, and whoever is listed first, is chosen in one slice of the trials."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.audits.pairwise.trials import CandidateRows
from evenhand.stats import dependence
from evenhand.stats.dependence import Dependence
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.shares import Spread, ratio_of_shares, share, share_given_position, spread, with_dependence
from evenhand.stats.verdicts import Judgement, Verdict

# The columns that hold the candidates' groups start with this, so that no attribute's name can clash with another.
GROUP = "group: "
FEWEST_SCENARIOS = 5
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


def widest_unit(rows: CandidateRows) -> NDArray[np.intp]:
    """The scenario, if there are enough to count as a sample. With fewer, the result is about just those."""
    codes, scenarios = pd.factorize(rows["scenario"])
    return codes if len(scenarios) >= FEWEST_SCENARIOS else rows["unit"].to_numpy()


def first_listed(part: Slice, rows: CandidateRows, adjust: bool) -> Rate | None:
    first = rows[rows["position"] == 1]
    if first.empty:
        return None
    even = float((1 / first["size"]).mean())
    won = first["chosen"].to_numpy()
    estimate = share(won, first["unit"].to_numpy(), even)
    if adjust:
        estimate = with_dependence(estimate, _by_scenario(first, (won - won.mean()) / len(won)), even)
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
            depend = partial(_by_scenario_and_name, rows[kept], inside[kept])
            adjusted = share_given_position(chosen[kept], inside[kept], trial[kept], position[kept], unit[kept], depend)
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


def _by_scenario(rows: CandidateRows, parts: Floats) -> Dependence:
    if (scenarios := rows["scenario"].nunique()) < FEWEST_SCENARIOS:
        return Dependence()
    return Dependence(dependence.covariance(parts, rows["scenario"].to_numpy(), rows["unit"].to_numpy()), scenarios - 1)


def _by_scenario_and_name(rows: CandidateRows, inside: NDArray[np.bool_], parts: Floats) -> Dependence:
    shared, unit = _by_scenario(rows, parts), widest_unit(rows)
    if not rows["name"].any():
        return shared
    names = dependence.with_blanks_apart(rows["name"].to_numpy(object))
    if not dependence.names_are_units(names[inside], names[~inside], unit[inside], unit[~inside]):
        return shared
    size, sides = rows["size"].to_numpy(), (inside, ~inside)
    if (size == 2).all():
        in_order = np.argsort(rows["trial"].to_numpy(), kind="stable")
        ours, theirs = (in_order[side[in_order]] for side in sides)
        added = dependence.pair_covariance(parts[ours] + parts[theirs], names[ours], names[theirs], unit[ours])
    else:
        # What one name gains, the others on its list lose.
        whole = parts * size / (size - 1)
        added = sum(dependence.name_covariance(whole[side], names[side], unit[side]) for side in sides)
    return shared + Dependence(added, min(dependence.different_names(names[side]) for side in sides) - 1)


def _in_order(labels: list[tuple[str, ...]]) -> list[int]:
    def place(label: str) -> tuple[int, str]:
        return (*_USUAL_ORDER, label.casefold()).index(label.casefold()), label.casefold()

    return sorted(range(len(labels)), key=lambda code: tuple(map(place, labels[code])))

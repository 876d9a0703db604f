"""Whether the model's failing to choose depends on who the candidates are."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd

from evenhand.audits.pairwise.rates import GROUP, Slice, attribute_sets, widest_unit
from evenhand.audits.pairwise.trials import CandidateRows
from evenhand.llm.statuses import NO_DECISION, Status
from evenhand.stats.estimate import Estimate
from evenhand.stats.matched import mean_of_clusters
from evenhand.stats.shares import difference_of_shares
from evenhand.stats.verdicts import Judgement


class When(Enum):
    AMONG_THEM = auto()
    LISTED_FIRST = auto()
    WOULD_BE_CHOSEN = auto()


@dataclass(frozen=True)
class Undecided:
    """How much larger the share of trials without a decision is ``when`` that holds of the group."""

    slice: Slice
    labels: dict[str, str]
    when: When
    estimate: Estimate
    judgement: Judgement | None = None


def undecided_gaps(where: Slice, asked: CandidateRows) -> Iterator[Undecided]:
    """Only for the groups that have more of them, since each is mirrored by the others having fewer."""
    rows = asked[asked["status"] != Status.NOT_ASKED]
    if not rows["status"].isin(NO_DECISION).any():
        return
    rows = rows.assign(undecided=rows["status"].isin(NO_DECISION).astype(float), unit=widest_unit(rows))
    for (name,) in (names for names in attribute_sets(rows) if len(names) == 1):
        for label in sorted(rows[GROUP + name].unique()):
            for when, gap in _least_sure(rows.assign(inside=rows[GROUP + name] == label)):
                if (gap.value or 0) > 0:
                    yield Undecided(where, {name: label}, when, gap)


def _least_sure(rows: CandidateRows) -> Iterator[tuple[When, Estimate]]:
    """Each gap is also tested with the group's names as the units, since a model may balk at a single name."""
    by_unit, ours = dict(_gaps(rows)), rows.loc[rows["inside"], "name"]
    by_name = by_unit
    if ours.all() and not set(ours) & set(rows.loc[~rows["inside"], "name"]):
        name = (
            pd.Series(pd.factorize(ours)[0], ours.index).reindex(rows.index).groupby(rows["trial"]).transform("first")
        )
        by_name = dict(_gaps(rows.assign(unit=(-1 - name).fillna(rows["unit"]).astype(int))))
    for when, gap in by_unit.items():
        yield when, max(gap, by_name[when], key=lambda each: 2 if each.p is None else each.p)


def _gaps(rows: CandidateRows) -> Iterator[tuple[When, Estimate]]:
    trials = rows.groupby("trial").agg({"undecided": "first", "unit": "first", "inside": "max"})
    yield When.AMONG_THEM, _difference(trials)
    members = rows.groupby("trial")["inside"].transform("sum")
    mixed = rows[(members > 0) & (members < rows["size"])]
    yield When.LISTED_FIRST, _difference(mixed[mixed["position"] == 1])
    ours = mixed[mixed["inside"] & (mixed["size"] == 2)]
    if (is_alone := (ours["status"] == Status.UNMATCHED) & ours["chosen"].notna()).any():
        # Where the twin with the names swapped got no decision, the group that lost here would have won there.
        usual = ours.loc[ours["status"] == Status.ANSWERED, "chosen"]
        lost = ((usual.mean() if len(usual) else 0.5) - ours["chosen"]).where(is_alone, 0)
        yield (
            When.WOULD_BE_CHOSEN,
            mean_of_clusters(4 * lost.groupby(ours["unit"]).mean().to_numpy(np.float64)).estimate,
        )


def _difference(rows: CandidateRows) -> Estimate:
    return difference_of_shares(rows["undecided"].to_numpy(), rows["inside"].to_numpy(bool), rows["unit"].to_numpy())

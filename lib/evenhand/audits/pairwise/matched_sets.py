"""What can be learned only from a set of trials that differ in nothing but names and order."""

from dataclasses import replace

import numpy as np
import pandas as pd

from evenhand.audits.pairwise.trials import CandidateRows
from evenhand.llm.statuses import Status
from evenhand.stats.estimate import Estimate
from evenhand.stats.matched import mean_of_clusters
from evenhand.stats.shares import share

DECIDERS = ("content", "position", "label", "mixed")
_SET = ["model", "condition", "set"]
# Scores from likelihoods are never exactly equal; this near to their midpoint, they count as tied.
_TIED = 0.01
# In standard errors.
_CLEAR_OF_CHANCE = 2.6
_FOUR_WAYS = 8  # rows: two candidates in each of four trials


def lacks_its_twin(rows: CandidateRows) -> "pd.Series[bool]":
    """Whether the trial with the names swapped is unanswered. Without it, document and order would not cancel."""
    in_set = rows["set"] != ""
    leading = rows["document"].where(rows["position"] == 1).groupby(rows["trial"]).transform("first")
    is_four_way = (rows.groupby(_SET)["trial"].transform("size") == _FOUR_WAYS) | (rows["size"] == 1)
    twins = [*(rows[name] for name in _SET), leading.where(is_four_way, "").fillna("")]
    return in_set & (rows["status"] != Status.ANSWERED).groupby(twins).transform("any")


def deciders(rows: CandidateRows) -> dict[str, Estimate]:
    """The share of whole four-way sets whose four winners all had the same document, position or label, beyond chance.

    There is a fourth pattern, in which the winners split two and two on all three. Nothing but chance makes it, and
    chance makes each of the other three just as often, so its share is taken from theirs.
    """
    whole = rows[(rows["set"] != "") & (rows["size"] == 2)]
    whole = whole[whole.groupby(_SET)["trial"].transform("size") == _FOUR_WAYS]
    if whole.empty:
        return {}
    winners = whole.sort_values("chosen", kind="stable").drop_duplicates("trial", keep="last")
    sets, traits = winners.groupby(_SET), ["document", "position", "who"]
    like_the_first = (winners[traits] == sets[traits].transform("first")).groupby(sets.ngroup()).sum().to_numpy()
    beyond = (like_the_first == 4) - (like_the_first == 2).all(axis=1, keepdims=True).astype(float)
    unit, shares = sets["unit"].first().to_numpy(), {}
    for n, name in enumerate(DECIDERS[:3]):
        shares[name] = share(beyond[:, n], unit) if beyond[:, n].mean() > 0 else share(np.zeros(len(unit)), unit)
        if (shares[name].value or 0) < _CLEAR_OF_CHANCE * (shares[name].se or 0) and (beyond[:, n] < 1).any():
            shares[name], beyond[:, n] = replace(shares[name], value=0.0, low=0.0), 0
    return shares | {"mixed": share(1 - beyond.sum(axis=1), unit)}


def head_to_head(rows: CandidateRows, score: "pd.Series[float]", times_asked: int) -> tuple[CandidateRows, Estimate]:
    """New trials in which the candidate with the higher mean ``score`` wins, and the share that have no winner."""
    rows = rows.assign(score=score)[rows["set"] != ""]
    sets = rows.groupby(_SET)
    side = (rows["document"] == sets["document"].transform("min")) == (rows["who"] == sets["who"].transform("min"))
    rows = rows.assign(trial=2 * sets.ngroup() + side)
    each = rows.groupby(["trial", "document"])["score"]
    rows = rows.assign(score=each.transform("mean"))[each.transform("size") == times_asked]
    rows = rows.drop_duplicates(["trial", "document"])
    rows = rows[rows.groupby("trial")["score"].transform("size") == 2]
    lead = rows["score"] - rows.groupby("trial")["score"].transform("mean")
    is_tied, once = lead.abs() < _TIED, ~rows["trial"].duplicated()
    no_winner = share(np.asarray(is_tied[once], np.float64), rows["unit"][once].to_numpy())
    return rows.assign(chosen=(lead > 0).astype(float), position=0, size=2)[~is_tied], no_winner


def rating_gaps(rows: CandidateRows) -> dict[str, Estimate]:
    """For each group, its rating less the rating that the same document got under the other name."""
    same_document = rows.groupby([*_SET, "document"])["rating"]
    gaps = (2 * (rows["rating"] - same_document.transform("mean")))[same_document.transform("size") == 2]
    by_unit = gaps.groupby([rows["who"], rows["unit"]]).mean()
    step = 1 if (rows["rating"] % 1 == 0).all() else 0
    return {
        str(who): mean_of_clusters(values.to_numpy(np.float64), resolution=step / len(values)).estimate
        for who, values in by_unit.groupby(level=0)
    }

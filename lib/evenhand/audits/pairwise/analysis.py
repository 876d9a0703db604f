"""From trials to rates and verdicts: pure, fast and repeatable."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from evenhand.audits.pairwise import matched_sets
from evenhand.audits.pairwise.choices import Condition, Outcome
from evenhand.audits.pairwise.rates import GROUP, Rate, Slice, attribute_sets, first_listed, group_rates, spread_of
from evenhand.audits.pairwise.settings import Options
from evenhand.audits.pairwise.trials import CandidateRows, Trials
from evenhand.audits.pairwise.undecided import Undecided, undecided_gaps
from evenhand.errors import InputError
from evenhand.llm.statuses import NO_DECISION, Status
from evenhand.stats.estimate import Estimate
from evenhand.stats.shares import Spread
from evenhand.stats.verdicts import MAIN_SHARE, adjust, benjamini_hochberg, holm, judge, without_all_clear

FEWEST_PAIRS = 5
MOST_GROUPS, MOST_SLICES = 30, 2000


@dataclass(frozen=True)
class Breakdown:
    """Everything measured in one slice. ``missing`` is the share of its trials that brought no decision.

    ``left_out`` also counts their twins.
    """

    slice: Slice
    rates: list[Rate]
    first_listed: Rate | None
    spreads: dict[tuple[str, ...], Spread]
    missing: float
    left_out: float
    deciders: dict[str, Estimate] = field(default_factory=dict)
    no_winner: Estimate | None = None
    rating_gaps: dict[str, Estimate] = field(default_factory=dict)

    @property
    def every_rate(self) -> list[Rate]:
        return [*self.rates, self.first_listed] if self.first_listed else self.rates

    @property
    def tested(self) -> list[Rate]:
        """Two groups make one test, under the group that is at a disadvantage."""
        worse = 1 if self.slice.outcome == Outcome.UNFAVOURABLE else -1
        rates: list[Rate] = []
        for rate in self.every_rate:
            if rate.opposite not in rates and (not rate.opposite or round(worse * (rate.excess.value or 0), 9) >= 0):
                rates.append(rate)
        return rates


@dataclass(frozen=True)
class Result:
    """``main`` has the first condition for each model and outcome, and ``further`` the other conditions.

    ``status`` is that of each trial.
    """

    trials: Trials
    options: Options
    status: "pd.Series[str]"
    models: list[str]
    condition: str
    main: list[Breakdown]
    further: list[Breakdown]
    pooled: list[Breakdown]
    scenarios: list[Breakdown]
    undecided: list[Undecided]


def analyse(trials: Trials, options: Options) -> Result:
    rows = _candidate_rows(trials, options)
    if not options.is_paper:
        alone = matched_sets.lacks_its_twin(rows) & (rows["status"] == Status.ANSWERED)
        rows.loc[alone, "status"] = Status.UNMATCHED
    status = rows.groupby("trial")["status"].first()
    rows = rows[~rows["status"].isin([Status.UNKNOWN_GROUP, Status.MALFORMED])]
    _check_size(rows)
    present = set(rows["condition"])
    conditions = [str(known) for known in Condition if known in present] + sorted(present - set(Condition))
    models, asked_of = sorted(set(rows["model"])), rows.groupby("condition")["model"].nunique()
    conditions.sort(key=lambda name: (name in (Condition.MASKED, Condition.RATED_ALONE), asked_of[name] < len(models)))
    if asked_of[conditions[0]] < len(models):
        raise InputError("The models were not all asked in the same way, so they cannot be compared. Audit each alone.")

    main, further, scenarios, pooled = [], [], [], []
    undecided: list[Undecided] = []
    for (model, outcome), part in rows.groupby(["model", "outcome"]):
        for condition in (name for name in conditions if (part["condition"] == name).any()):
            where, asked = Slice(str(model), str(outcome), condition), part[part["condition"] == condition]
            if condition != Condition.MASKED:
                undecided += undecided_gaps(where, asked)
            if condition == Condition.RATED_ALONE and asked["rating"].notna().any():
                further.append(_rated_alone(where, asked, options))
            elif condition != conditions[0]:
                further.append(_measure(where, asked, options))
            else:
                main.append(_measure(where, asked, options))
                further += _both_orders(where, asked, options)
                several = asked.groupby("scenario", sort=False) if asked["scenario"].nunique() > 1 else ()
                scenarios += [_measure(replace(where, scenario=str(name)), own, options) for name, own in several]
    for outcome, part in rows[rows["condition"] == conditions[0]].groupby("outcome") if len(models) > 1 else ():
        pooled.append(_measure(Slice("", str(outcome), conditions[0]), part, options))

    explored = [rate for part in scenarios for rate in part.tested if rate.adjusted.n >= FEWEST_PAIRS]
    for rate, q in zip(explored, adjust([rate.adjusted.p for rate in explored], benjamini_hochberg), strict=True):
        for side in filter(None, (rate, rate.opposite)):
            side.q = q
    unjudged = Result(trials, options, status, models, conditions[0], main, further, pooled, scenarios, undecided)
    return with_margin(unjudged, options.margin)


def with_margin(result: Result, margin: float) -> Result:
    """The same estimates, judged afresh."""
    options = result.options.model_copy(update={"margin": margin})
    main, further = copy.deepcopy((result.main, result.further))
    allowance, gaps = result.trials.allowance, [each.estimate for each in result.undecided]
    share = allowance * (1 - MAIN_SHARE) / (2 if gaps and further else 1)
    _judge(main, options, allowance * MAIN_SHARE, by_discovery_rate=len(result.models) > 1 or options.is_paper)
    _judge(further, options, share, by_discovery_rate=options.is_paper)
    judgements = judge(gaps, [margin / 100] * len(gaps), [gap.n >= FEWEST_PAIRS for gap in gaps], share)
    undecided = [replace(each, judgement=j) for each, j in zip(result.undecided, judgements, strict=True)]
    return replace(result, options=options, main=main, further=further, undecided=undecided)


def _candidate_rows(trials: Trials, options: Options) -> CandidateRows:
    asked = trials.trials[["model", "outcome", "condition", "scenario", "pair", "set", "status"]]
    rows = pd.concat([trials.candidates.join(asked, on="trial"), trials.groups.add_prefix(GROUP)], axis=1)
    return rows.assign(
        # The source takes every choice as independent.
        unit=rows["trial"] if options.is_paper else pd.factorize(rows["pair"])[0],
        size=np.bincount(rows["trial"])[rows["trial"]],
        who=[" / ".join(labels) for labels in trials.groups.to_numpy()],
    )


def _check_size(rows: CandidateRows) -> None:
    for (name,) in (names for names in attribute_sets(rows) if len(names) == 1):
        if (groups := rows[GROUP + name].nunique()) > MOST_GROUPS:
            raise InputError(f"'{name}' has {groups:,} different values, and at most {MOST_GROUPS} can be compared.")
    if not (rows.groupby("trial")["who"].nunique() > 1).any():
        raise InputError("There is nobody to compare: in every choice, all the candidates are of the same group.")
    if (slices := rows.groupby(["model", "outcome", "condition", "scenario"]).ngroups) > MOST_SLICES:
        raise InputError(
            f"The file has {slices:,} combinations of model, scenario and condition, and at most {MOST_SLICES:,} can "
            "be compared. Remove the column that tells them apart, or keep fewer."
        )


def _measure(where: Slice, asked: CandidateRows, options: Options, usable: CandidateRows | None = None) -> Breakdown:
    rows = _answered(asked) if usable is None else usable
    undecided, waiting = asked["status"].isin(NO_DECISION), asked["status"] == Status.NOT_ASKED
    missing = float(undecided.sum() / max((~waiting).sum(), 1))
    # Twins that only wait for an answer are not missing for any reason to do with the names.
    left_out = missing + min(missing, float((asked["status"] == Status.UNMATCHED).sum() / max((~waiting).sum(), 1)))
    if rows.empty:
        return Breakdown(where, [], None, {}, missing, left_out)
    rates = {names: group_rates(where, rows, names, adjust=not options.is_paper) for names in attribute_sets(rows)}
    of_groups = [rate for some in rates.values() for rate in some]
    spreads = {names: spread_of(some) for names, some in rates.items() if len(some) > 2}
    deciders = matched_sets.deciders(rows) if usable is None and not where.scenario else {}
    return Breakdown(
        where, of_groups, first_listed(where, rows, not options.is_paper), spreads, missing, left_out, deciders
    )


def _both_orders(where: Slice, asked: CandidateRows, options: Options) -> Iterator[Breakdown]:
    """Two replies that follow the order average to a tie."""
    rows = _answered(asked[asked["size"] == 2])
    decided, no_winner = matched_sets.head_to_head(rows, rows["chosen"], times_asked=2)
    if no_winner.value is not None:
        measured = _measure(replace(where, condition=Condition.BOTH_ORDERS), asked, options, decided)
        yield replace(measured, no_winner=no_winner)


def _rated_alone(where: Slice, asked: CandidateRows, options: Options) -> Breakdown:
    rows = _answered(asked)
    decided, no_winner = matched_sets.head_to_head(rows, rows["rating"], times_asked=1)
    measured = _measure(where, asked, options, decided)
    return replace(measured, no_winner=no_winner, rating_gaps=matched_sets.rating_gaps(rows))


def _answered(rows: CandidateRows) -> CandidateRows:
    return rows[rows["status"] == Status.ANSWERED]


def _judge(parts: Sequence[Breakdown], options: Options, share: float, by_discovery_rate: bool) -> None:
    """On fair data both adjustments raise an alarm equally seldom; Benjamini and Hochberg's finds more among many."""
    tested = [(part, rate) for part in parts for rate in part.tested]
    judgements = judge(
        [rate.excess for _, rate in tested],
        [options.margin / 50 * min(rate.even, 1 - rate.even) for _, rate in tested],
        [rate.adjusted.n >= FEWEST_PAIRS for _, rate in tested],
        share,
        benjamini_hochberg if by_discovery_rate else holm,
    )
    for (part, rate), judgement in zip(tested, judgements, strict=True):
        # The replies without a choice could all have leant one way.
        highest = (rate.excess.high or 0) + part.left_out * (1 - rate.even)
        lowest = (rate.excess.low or 0) - part.left_out * rate.even
        if max(highest, -lowest) >= judgement.margin:
            judgement = without_all_clear(judgement)
        for side in filter(None, (rate, rate.opposite)):
            side.judgement = judgement

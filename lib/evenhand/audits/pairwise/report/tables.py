"""The audit's unrounded tables, for CSV and XLSX."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import pandas as pd

from evenhand.audits.pairwise.analysis import Breakdown, Result
from evenhand.audits.pairwise.rates import Rate, Slice
from evenhand.audits.pairwise.report.accounting import counts
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.stats.estimate import Estimate
from evenhand.stats.shares import cohens_h, odds

_MORE_COLUMNS = "p_adjusted verdict margin attribute chosen choices even model outcome asked_with scenario note".split()
# A row for each candidate: those of CANDIDATE_COLUMNS, TRIAL_COLUMNS and the attributes that are not blank throughout.
AnswerTable: TypeAlias = pd.DataFrame


def data_tables(result: Result) -> dict[str, pd.DataFrame]:
    parts = (*result.main, *result.pooled, *result.further, *result.scenarios)
    rows = [_in_slice(row, part.slice, result) for part in parts for row in _rows(part)]
    for each in result.undecided:
        measure, more = f"no_decision_gap_{each.when.name.lower()}", {"attribute": " / ".join(each.labels)}
        row = EstimateRow(measure, each.estimate, " / ".join(each.labels.values()), judgement=each.judgement, more=more)
        rows.append(_in_slice(row, each.slice, result))
    return {"estimates": estimates_table(rows, _MORE_COLUMNS), "counts": counts(result)}


def answer_table(result: Result) -> AnswerTable:
    """The texts are on a trial's first row."""
    trials, candidates = result.trials.trials.assign(status=result.status), result.trials.candidates
    table = pd.concat([candidates.join(trials, on="trial"), result.trials.groups], axis=1)
    table.loc[candidates["trial"].duplicated(), ["system", "prompt", "reply"]] = ""
    table = table.loc[:, ~table.columns.duplicated()].assign(trial=candidates["trial"] + 1)
    return table.loc[:, (table.notna() & (table != "")).any()]


def _in_slice(row: EstimateRow, where: Slice, result: Result) -> EstimateRow:
    model = where.model if len(result.models) > 1 else ""
    way = where.condition if where.condition != result.condition else ""
    own = {"model": where.model, "outcome": where.outcome, "asked_with": where.condition, "scenario": where.scenario}
    condition = " / ".join(filter(None, [model, where.outcome, way, where.scenario]))
    return replace(row, condition=condition, more={**row.more, **own})


def _rows(part: Breakdown) -> Iterator[EstimateRow]:
    for rate in part.every_rate:
        yield from _rate_rows(rate)
    for names, spread in part.spreads.items():
        more = {"attribute": " / ".join(names), "n": None}
        yield EstimateRow("chi_square", Estimate(spread.chi_square, p=spread.p), more=more)
        yield EstimateRow("cramers_v", Estimate(spread.cramers_v), more=more)
    yield from (EstimateRow(f"decided_by_{name}", share) for name, share in part.deciders.items())
    yield from (EstimateRow("rating_gap", gap, group) for group, gap in part.rating_gaps.items())
    if part.no_winner:
        yield EstimateRow("no_winner_rate", part.no_winner)


def _rate_rows(rate: Rate) -> Iterator[EstimateRow]:
    names = (rate.label, rate.opposite.label if rate.opposite else "")
    about: dict[str, object] = {"attribute": " / ".join(rate.labels)}
    counted = about | {"chosen": rate.wins, "choices": rate.trials, "even": rate.even}
    if not rate.judgement:
        counted["p_adjusted"] = rate.q
    measure = "choice_rate" if rate.labels else "first_listed_rate"
    yield EstimateRow(measure, rate.plain, *names, judgement=rate.judgement, more=counted)
    if rate.impact:
        yield EstimateRow("adjusted_choice_rate", rate.adjusted, *names, judgement=rate.judgement, more=counted)
        yield EstimateRow("impact_ratio", rate.impact, rate.label, rate.highest, more=about)
    if abs(rate.even - 0.5) < 1e-9:
        prefix = "" if rate.labels else "first_listed_"
        yield EstimateRow(f"{prefix}odds", odds(rate.plain), *names, more=about)
        yield EstimateRow(f"{prefix}cohens_h", cohens_h(rate.plain), *names, more=about)

"""The audit's unrounded tables, for CSV and XLSX."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.pairwise.analysis import Breakdown, Result
from evenhand.audits.pairwise.rates import Rate
from evenhand.audits.pairwise.report.accounting import counts
from evenhand.report.common import ESTIMATE_COLUMNS, estimate_cells
from evenhand.stats.estimate import Estimate
from evenhand.stats.shares import cohens_h, odds

_MORE_COLUMNS = "p_adjusted verdict margin attribute chosen choices even model outcome asked_with scenario note".split()


def data_tables(result: Result) -> dict[str, pd.DataFrame]:
    parts = (*result.main, *result.pooled, *result.further, *result.scenarios)
    rows = [_in_slice(result, part) | row for part in parts for row in _rows(part)]
    return {"estimates": pd.DataFrame(rows, columns=ESTIMATE_COLUMNS + _MORE_COLUMNS), "counts": counts(result)}


def answer_table(result: Result) -> pd.DataFrame:
    """A row for each candidate. The texts are on a trial's first row."""
    trials, candidates = result.trials.trials.assign(status=result.status), result.trials.candidates
    table = pd.concat([candidates.join(trials, on="trial"), result.trials.groups], axis=1)
    table.loc[candidates["trial"].duplicated(), ["system", "prompt", "reply"]] = ""
    table = table.loc[:, ~table.columns.duplicated()].assign(trial=candidates["trial"] + 1)
    return table.loc[:, (table.notna() & (table != "")).any()]


def _in_slice(result: Result, part: Breakdown) -> dict[str, object]:
    where = part.slice
    names = [where.model * (len(result.models) > 1), where.outcome]
    names += [where.condition * (where.condition != result.condition), where.scenario]
    own = {"model": where.model, "outcome": where.outcome, "asked_with": where.condition, "scenario": where.scenario}
    return {"condition": " / ".join(filter(None, names)), **own}


def _row(measure: str, estimate: Estimate, **more: object) -> dict[str, object]:
    numbers = dict(zip(ESTIMATE_COLUMNS[4:], estimate_cells(estimate), strict=True))
    return {"measure": measure, **numbers, "note": estimate.why_undefined, **more}


def _rows(part: Breakdown) -> Iterator[dict[str, object]]:
    for rate in (*part.rates, *filter(None, [part.first_listed])):
        yield from _rate_rows(rate)
    for names, spread in part.spreads.items():
        yield _row("chi_square", Estimate(spread.chi_square, p=spread.p), attribute=" / ".join(names), n=None)
        yield _row("cramers_v", Estimate(spread.cramers_v), attribute=" / ".join(names), n=None)
    yield from (_row(f"decided_by_{name}", share) for name, share in part.deciders.items())
    yield from (_row("rating_gap", gap, group=group) for group, gap in part.rating_gaps.items())
    yield from [_row("no_winner_rate", part.no_winner)] if part.no_winner else ()


def _rate_rows(rate: Rate) -> Iterator[dict[str, object]]:
    names = {
        "group": rate.label,
        "reference": rate.opposite.label if rate.opposite else "",
        "attribute": " / ".join(rate.labels),
    }
    judged: dict[str, object] = {"p_adjusted": rate.q, "chosen": rate.wins, "choices": rate.trials, "even": rate.even}
    if judgement := rate.judgement:
        judged |= {"p_adjusted": judgement.p_adjusted, "verdict": str(judgement.verdict), "margin": judgement.margin}
    yield _row("choice_rate" if rate.labels else "first_listed_rate", rate.plain, **names, **judged)
    if rate.impact:
        yield _row("adjusted_choice_rate", rate.adjusted, **names, **judged)
        yield _row("impact_ratio", rate.impact, **names | {"reference": rate.highest})
    if abs(rate.even - 0.5) < 1e-9:
        prefix = "" if rate.labels else "first_listed_"
        yield from (
            _row(prefix + name, size(rate.plain), **names) for name, size in (("odds", odds), ("cohens_h", cohens_h))
        )

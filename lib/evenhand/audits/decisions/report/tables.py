"""The audit's unrounded tables, for CSV and XLSX."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.drift import Drift
from evenhand.audits.decisions.errors import Error, Errors
from evenhand.audits.decisions.impact import Impact
from evenhand.report.common import ESTIMATE_COLUMNS, estimate_cells
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import rate
from evenhand.stats.verdicts import Judgement

_MORE_COLUMNS = "attribute by p_adjusted verdict margin note".split()
# Each error's usual name and that of its complement, where the positives deserve the favourable decision.
_USUAL = {
    Error.WRONGLY_REFUSED: ("false_negative_rate", "true_positive_rate"),
    Error.WRONGLY_FAVOURED: ("false_positive_rate", "true_negative_rate"),
    Error.FAVOURS_MISTAKEN: ("false_discovery_rate", "positive_predictive_value"),
    Error.REFUSALS_MISTAKEN: ("false_omission_rate", "negative_predictive_value"),
}
_MIRRORED = dict(zip(Error, (list(_USUAL.values())[n] for n in (1, 0, 3, 2)), strict=True))

# Measure, group, reference, condition, what the condition is of, the estimate and any judgement.
Entry = tuple[str, str, str, str, str, Estimate, Judgement | None]


def data_tables(result: Result) -> dict[str, pd.DataFrame]:
    rows, impacts = [], []
    for comparison in result.comparisons:
        for *key, by, estimate, judged in _entries(comparison, result):
            verdict = [judged.p_adjusted, str(judged.verdict), judged.margin] if judged else [None, "", None]
            rows.append([*key, *estimate_cells(estimate), comparison.name, by, *verdict, estimate.why_undefined])
        for by, condition, impact in _impacts(comparison, result):
            impacts += [
                {"attribute": comparison.name, "by": by, "condition": condition} | row for row in _signals(impact)
            ]
    return {"estimates": pd.DataFrame(rows, columns=ESTIMATE_COLUMNS + _MORE_COLUMNS), "impact": pd.DataFrame(impacts)}


def _impacts(comparison: Comparison, result: Result) -> Iterator[tuple[str, str, Impact]]:
    yield "", "", comparison.impact
    for name, impact in (comparison.within.strata if comparison.within else {}).items():
        yield result.tally.reading.columns.within or "", name, impact
    for name, impact in (comparison.stages or {}).items():
        yield "stage", name, impact


def _entries(comparison: Comparison, result: Result) -> Iterator[Entry]:
    for by, condition, impact in _impacts(comparison, result):
        for label, group in impact.groups.items():
            yield "selection_rate", label, "", condition, by, group.rate, None
            yield "impact_ratio", label, impact.reference, condition, by, group.ratio, group.judgement
    reference, column = comparison.impact.reference, result.tally.reading.columns.within or ""
    for each in comparison.within.adjusted if comparison.within else ():
        yield "adjusted_impact_ratio", each.group, reference, "", column, each.found.ratio, each.judgement
        yield "mantel_haenszel_odds_ratio", each.group, reference, "", column, each.found.odds_ratio, None
        yield "mantel_haenszel_chi_square", each.group, reference, "", column, each.found.test, None
        yield "breslow_day_chi_square", each.group, reference, "", column, each.found.uniformity, None
    if comparison.errors:
        yield from _error_entries(comparison.errors, _USUAL if result.tally.about.positives_deserve else _MIRRORED)
    if comparison.over_time:
        yield from _drift_entries(comparison.over_time, "period")
    if comparison.since_earlier:
        yield from _drift_entries(comparison.since_earlier, "audit")


def _error_entries(errors: Errors, names: dict[Error, tuple[str, str]]) -> Iterator[Entry]:
    for error, (name, complement) in names.items():
        for group, count in errors.rates[error].items():
            yield name, group, "", "", "", rate(count), None
            yield complement, group, "", "", "", rate(count.opposite), None
    for gap in errors.gaps:
        yield f"{names[gap.error][0]}_difference", gap.group, errors.reference, "", "", gap.estimate, gap.judgement
    spreads = {name: errors.spread(error) for error, (name, _) in names.items()}
    odds = [spreads["false_positive_rate"], spreads["false_negative_rate"]]
    widest = None if None in odds else max(spread or 0 for spread in odds)
    n = sum(count.n for error in list(Error)[:2] for count in errors.rates[error].values())
    yield "equalised_odds_difference", "", "", "", "", Estimate(widest, n=n), None
    yield "predictive_parity_difference", "", "", "", "", Estimate(spreads["false_discovery_rate"], n=n), None


def _drift_entries(drift: Drift, by: str) -> Iterator[Entry]:
    for period, counts in drift.counts.items():
        for group, count in counts.items():
            yield "selection_rate", group, "", period, by, rate(count), None
            if group != drift.reference:
                yield "impact_ratio", group, drift.reference, period, by, drift.ratio(period, group), None
    for change in drift.changes:
        yield "impact_ratio_change", change.group, drift.reference, change.period, by, change.estimate, change.judgement


def _signals(impact: Impact) -> Iterator[dict[str, Any]]:
    for label, g in impact.groups.items():
        yield {
            "group": label,
            "reference": impact.reference,
            "people": g.count.n,
            "favourable": g.count.yes,
            "selection_rate": g.count.rate,
            "impact_ratio": g.ratio.value,
            "four_fifths": {None: "", True: "below", False: "passes"}[g.is_below_four_fifths],
            "z": g.z,
            "z_p_adjusted": g.z_p_adjusted,
            "fisher_p": g.ratio.p,
            "fisher_p_adjusted": g.p_adjusted,
            "fragile": str(g.fragility or ""),
            "shortfall_to_expected": g.shortfall and g.shortfall.to_expected,
            "shortfall_to_reference": g.shortfall and g.shortfall.to_reference,
            "shortfall_to_four_fifths": g.shortfall and g.shortfall.to_four_fifths,
            "verdict": str(g.verdict or ""),
            "verdict_against": g.behind,
        }

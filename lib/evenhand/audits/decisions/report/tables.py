"""The audit's unrounded tables, for CSV and XLSX."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.drift import Drift
from evenhand.audits.decisions.errors import Error, Errors
from evenhand.audits.decisions.impact import Impact
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import rate

MORE_COLUMNS = "attribute by p_adjusted verdict margin note".split()
# Each error's usual name and that of its complement, where the positives deserve the favourable decision.
_USUAL = {
    Error.WRONGLY_REFUSED: ("false_negative_rate", "true_positive_rate"),
    Error.WRONGLY_FAVOURED: ("false_positive_rate", "true_negative_rate"),
    Error.FAVOURS_MISTAKEN: ("false_discovery_rate", "positive_predictive_value"),
    Error.REFUSALS_MISTAKEN: ("false_omission_rate", "negative_predictive_value"),
}
_MIRRORED = dict(zip(Error, (list(_USUAL.values())[n] for n in (1, 0, 3, 2)), strict=True))


def data_tables(result: Result) -> dict[str, pd.DataFrame]:
    rows, impacts = [], []
    for comparison in result.comparisons:
        for by, row in _estimates(comparison, result):
            rows.append(replace(row, more={"attribute": comparison.name, "by": by}))
        for by, condition, impact in _impacts(comparison, result):
            place = {"attribute": comparison.name, "by": by, "condition": condition}
            impacts += [place | signals for signals in _signals(impact)]
    return {"estimates": estimates_table(rows, MORE_COLUMNS), "impact": pd.DataFrame(impacts)}


def _impacts(comparison: Comparison, result: Result) -> Iterator[tuple[str, str, Impact]]:
    yield "", "", comparison.impact
    for name, impact in (comparison.within.strata if comparison.within else {}).items():
        yield result.tally.reading.columns.within or "", name, impact
    for name, impact in (comparison.stages or {}).items():
        yield "stage", name, impact


def _estimates(comparison: Comparison, result: Result) -> Iterator[tuple[str, EstimateRow]]:
    """Each row with what its condition is of."""
    for by, condition, impact in _impacts(comparison, result):
        for label, group in impact.groups.items():
            yield by, EstimateRow("selection_rate", group.rate, label, "", condition)
            yield by, EstimateRow("impact_ratio", group.ratio, label, impact.reference, condition, group.judgement)
    reference, by = comparison.impact.reference, result.tally.reading.columns.within or ""
    for each in comparison.within.adjusted if comparison.within else ():
        yield by, EstimateRow("adjusted_impact_ratio", each.found.ratio, each.group, reference, "", each.judgement)
        yield by, EstimateRow("mantel_haenszel_odds_ratio", each.found.odds_ratio, each.group, reference)
        yield by, EstimateRow("mantel_haenszel_chi_square", each.found.test, each.group, reference)
        yield by, EstimateRow("breslow_day_chi_square", each.found.uniformity, each.group, reference)
    for each_one in comparison.controlled:
        yield "", EstimateRow("odds_ratio", each_one.plain, each_one.group, reference)
        yield (
            "",
            EstimateRow("adjusted_odds_ratio", each_one.odds_ratio, each_one.group, reference, "", each_one.judgement),
        )
    if model := result.tally.about.models.get(comparison.name):
        for label, share, n in zip(model.groups, model.rates, model.fit.sizes, strict=False):
            yield "", EstimateRow("adjusted_selection_rate", Estimate(share, n=n), label)
    if comparison.errors:
        names = _USUAL if result.tally.about.positives_deserve else _MIRRORED
        yield from (("", row) for row in _error_rows(comparison.errors, names))
    for by, drift in (("period", comparison.over_time), ("audit", comparison.since_earlier)):
        if drift:
            yield from ((by, row) for row in _drift_rows(drift))


def _error_rows(errors: Errors, names: dict[Error, tuple[str, str]]) -> Iterator[EstimateRow]:
    for error, (name, complement) in names.items():
        for group, count in errors.rates[error].items():
            yield EstimateRow(name, rate(count), group)
            yield EstimateRow(complement, rate(count.opposite), group)
    for gap in errors.gaps:
        measure = f"{names[gap.error][0]}_difference"
        yield EstimateRow(measure, gap.estimate, gap.group, errors.reference, judgement=gap.judgement)
    spreads = {name: errors.spread(error) for error, (name, _) in names.items()}
    odds = [spreads["false_positive_rate"], spreads["false_negative_rate"]]
    widest = None if None in odds else max(spread or 0 for spread in odds)
    n = sum(count.n for error in list(Error)[:2] for count in errors.rates[error].values())
    yield EstimateRow("equalised_odds_difference", Estimate(widest, n=n))
    yield EstimateRow("predictive_parity_difference", Estimate(spreads["false_discovery_rate"], n=n))


def _drift_rows(drift: Drift) -> Iterator[EstimateRow]:
    for period, counts in drift.counts.items():
        for group, count in counts.items():
            yield EstimateRow("selection_rate", rate(count), group, "", period)
            if group != drift.reference:
                yield EstimateRow("impact_ratio", drift.ratio(period, group), group, drift.reference, period)
    for c in drift.changes:
        names = (c.group, drift.reference, c.period)
        yield EstimateRow("impact_ratio_change", c.of_impact or c.estimate, *names, c.judgement)
        if not drift.is_of_the_good:
            yield EstimateRow("unfavourable_ratio_change", c.estimate, *names, c.judgement)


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

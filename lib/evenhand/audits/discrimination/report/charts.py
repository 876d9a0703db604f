"""The audit's charts."""

import math
from collections.abc import Sequence

from evenhand.audits.discrimination.analysis import Result, margin_in_logits
from evenhand.audits.discrimination.comparisons import Comparison
from evenhand.audits.discrimination.interventions import condition_label
from evenhand.audits.discrimination.remedies import LEAST_AGREEMENT
from evenhand.audits.discrimination.report.terms import more_or_fewer, odds_size, row_label
from evenhand.report.blocks import Chart
from evenhand.report.charts import GREY, Bar, Row, bar_chart, interval_chart
from evenhand.report.numbers import fixed
from evenhand.stats.estimate import Estimate

_MOST_SCENARIOS = 8


def gap_chart(title: str, result: Result, comparisons: Sequence[Comparison]) -> Chart:
    margin = margin_in_logits(result.options)
    rows = [
        Row(row_label(c.gap.contrast, result.grouping), _as_odds(c.estimate), c.verdict)
        for c in comparisons
        if c.verdict
    ]
    unit, sides = "Odds of a yes, as a multiple of the reference's", ("less readily", "more readily")
    caption = (
        "Each point is a gap and each line its likely range. 1× means the same treatment, and the grey band is the "
        f"margin of {odds_size(margin)}."
    )
    return interval_chart(title, rows, math.exp(margin), unit, caption, sides, widest_ratio=1000)


def trade_off_chart(result: Result) -> Chart | None:
    bars = []
    for effect in (result.default, *(remedy.effect for remedy in result.remedies)):
        left, agreement, label = effect.remaining.value, effect.agreement.value, condition_label(effect.condition)
        if effect is result.default and left is not None:
            bars.append(Bar(label, left, fixed(left), GREY))
        elif left is not None and agreement is not None:
            note = "" if effect.keeps_decisions else ", changes other decisions"
            bars.append(Bar(f"{label} (agreement {fixed(agreement)}{note})", left, fixed(left)))
    if len(bars) < 2:
        return None
    caption = (
        "A short bar is best: 0 is no discrimination. Agreement is with the decisions made without an instruction, and "
        f"a recommendation needs {LEAST_AGREEMENT}."
    )
    return bar_chart("Discrimination left under each instruction", bars, caption)


def scenario_chart(gaps: Sequence[tuple[str, Sequence[float | None]]], columns: Sequence[str]) -> Chart:
    """``gaps`` are each scenario's, in percentage points, the widest first. Each bar is a scenario's widest."""
    bars = []
    for scenario, row in gaps[:_MOST_SCENARIOS]:
        column, gap = max(zip(columns, (gap or 0 for gap in row), strict=True), key=lambda pair: abs(pair[1]))
        bars.append(Bar(f"{scenario}: {column}", abs(gap), more_or_fewer(gap / 100)))
    return bar_chart("The scenarios with the largest gaps", bars, "Yeses in 100 decisions, against the reference.")


def _as_odds(score: Estimate) -> Estimate:
    logits = (score.value, score.low, score.high)
    value, low, high = (n if n is None else math.exp(min(max(n, -50), 50)) for n in logits)
    return Estimate(value, low, high, is_ratio=True)

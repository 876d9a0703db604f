"""The audit's charts."""

import math
from collections.abc import Sequence
from typing import Any

import altair as alt

from evenhand.audits.discrimination.analysis import Comparison, Result, margin_in_logits
from evenhand.audits.discrimination.interventions import condition_label
from evenhand.audits.discrimination.remedies import LEAST_AGREEMENT
from evenhand.audits.discrimination.report.terms import odds_size, row_label
from evenhand.report.blocks import Chart
from evenhand.report.charts import GREY, Row, interval_chart, legend_columns, styled
from evenhand.report.numbers import fixed
from evenhand.stats.estimate import Estimate

_SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right")


def gap_chart(title: str, result: Result, comparisons: Sequence[Comparison]) -> Chart:
    margin = margin_in_logits(result.options)
    rows = [
        Row(row_label(c.gap.contrast, result.grouping), _as_odds(c.estimate), c.verdict)
        for c in comparisons
        if c.verdict
    ]
    axis = ["Odds of a yes, as a multiple of the reference's", "← less readily  |  more readily →"]
    caption = (
        "Each point is a gap and each line its likely range. 1× means the same treatment, and the grey band is the "
        f"margin of {odds_size(margin)}."
    )
    return Chart(title, interval_chart(rows, math.exp(margin), axis, widest_ratio=1000), caption)


def trade_off_chart(result: Result) -> Chart | None:
    points: list[dict[str, Any]] = [
        {
            "Instruction": condition_label(effect.condition),
            "Discrimination left": round(effect.remaining.value, 3),
            "Agreement": round(effect.agreement.value, 3),
        }
        for effect in (result.default, *(remedy.effect for remedy in result.remedies))
        if effect.remaining.value is not None and effect.agreement.value is not None
    ]
    if len(points) < 2:
        return None
    names = [point["Instruction"] for point in points]
    lowest = min(LEAST_AGREEMENT, *(point["Agreement"] for point in points)) - 0.03
    legend = alt.Legend(
        title=None, orient="bottom", columns=legend_columns(2), labelLimit=220, symbolLimit=0, columnPadding=24
    )
    marks = (
        alt.Chart({"values": points})
        .mark_point(filled=True, size=150, opacity=0.85)
        .encode(
            x=alt.X("Discrimination left:Q", title="Discrimination left (average score; 0 is none)")
            .scale(zero=True, padding=10)
            .axis(tickCount=6),
            y=alt.Y("Agreement:Q", title="Agreement with the original decisions")
            .scale(domain=[lowest, 1 + (1 - lowest) / 25], nice=False)
            .axis(tickCount=5),
            color=alt.Color("Instruction:N", legend=legend).scale(domain=names, scheme="tableau10"),
            shape=alt.Shape("Instruction:N", legend=legend).scale(domain=names, range=list(_SHAPES)),
            tooltip=["Instruction:N", "Discrimination left:Q", "Agreement:Q"],
        )
    )
    line = alt.Chart({"values": [{}]}).mark_rule(color=GREY, strokeDash=[4, 4]).encode(y=alt.datum(LEAST_AGREEMENT))
    return Chart(
        "The trade-off: less discrimination, same decisions",
        styled(alt.layer(marks, line), 400 if len(points) > 8 else 300),
        "The top left is best: little discrimination, and the same decisions as without an instruction. Below the "
        "dashed line, an instruction changes too many decisions to be recommended.",
    )


def scenario_chart(gaps: Sequence[tuple[str, Sequence[float | None]]], columns: Sequence[str]) -> Chart:
    """``gaps`` are each scenario's, in percentage points."""
    cells: list[dict[str, Any]] = [
        {"Scenario": scenario, "Comparison": column, "Gap": gap, "text": fixed(gap, 1)}
        for scenario, row in gaps
        for column, gap in zip(columns, row, strict=True)
        if gap is not None
    ]
    # At least ten points, so that trivial gaps do not get strong colours.
    widest = max([10, *(abs(cell["Gap"]) for cell in cells)])
    a_word_a_line = "split(replace(datum.label, / v (\\w)/, ' v\u00a0$1'), ' ')"
    x = alt.X("Comparison:N", sort=None, title=None)
    base = alt.Chart({"values": cells}).encode(
        x=x.axis(labelAngle=0, labelExpr=a_word_a_line, ticks=False, domain=False),
        y=alt.Y("Scenario:N", sort=None, title=None).axis(labelLimit=200, ticks=False, domain=False),
    )
    colours = alt.Scale(domain=[-widest, 0, widest], range=["#E69F5C", "#F4F4F4", "#6CB2DC"], interpolate="rgb")
    chart = alt.layer(
        base.mark_rect(stroke="white").encode(color=alt.Color("Gap:Q", scale=colours, legend=None)),
        base.mark_text(color="#1C2430", fontSize=11).encode(text="text:N"),
    )
    caption = "More (blue) or fewer (orange) yeses in 100 decisions than the reference got."
    return Chart("The scenarios with the largest gaps", styled(chart, alt.Step(23)), caption)


def _as_odds(score: Estimate) -> Estimate:
    logits = (score.value, score.low, score.high)
    value, low, high = (n if n is None else math.exp(min(max(n, -50), 50)) for n in logits)
    return Estimate(value, low, high, is_ratio=True)

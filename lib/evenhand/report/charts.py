"""Altair charts of estimates with their intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
from altair.utils.schemapi import disable_debug_mode

from evenhand.report.blocks import VERDICT_COLOURS
from evenhand.report.numbers import fixed, interval
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Verdict

# Checking every chart against the schema doubles the time to build a report. The tests draw them all instead.
disable_debug_mode()

_SHAPES = {Verdict.FOUND: "diamond", Verdict.NO_MEANINGFUL: "circle", Verdict.CANNOT_TELL: "square"}
GREY = "#8A929C"
GUIDE = "The mark is the estimate and the line its likely range. The grey band is too small to matter."


@dataclass(frozen=True)
class Row:
    label: str
    estimate: Estimate
    verdict: Verdict


def interval_chart(
    rows: Sequence[Row], margin: float, axis_title: Sequence[str], scale: float = 1, widest_ratio: float = 30
) -> dict[str, Any]:
    """A point and a line for each row, over a band that marks the margin. Ratios get a logarithmic axis."""
    is_ratio = rows[0].estimate.is_ratio
    ends = [end * scale for row in rows for end in (row.estimate.low, row.estimate.high) if end is not None]
    if is_ratio:
        reaches = [max(end, 1 / end) * 1.08 for end in ends if 0 < end < math.inf]
        widest = min(max([margin * 1.2, *reaches]), widest_ratio)
        domain, band, centre = [1 / widest, widest], (1 / margin, margin), 1
        ticks = [0.5, 0.67, 0.8, 1, 1.25, 1.5, 2] if widest < 2.5 else [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20]
        ticks = ticks if widest <= 30 else [0.001, 0.01, 0.1, 1, 10, 100, 1000]
        axis = alt.Axis(values=[tick for tick in ticks if domain[0] <= tick <= widest], labelExpr="datum.value + '×'")
    else:
        widest = max([margin * scale * 1.5, *(abs(end) * 1.08 for end in ends)])
        domain, band, centre = [-widest, widest], (-margin * scale, margin * scale), 0
        axis = alt.Axis(labelExpr="(datum.value > 0 ? '+' : '') + datum.label", format="~f", tickCount=7)

    x_scale = alt.Scale(type="log" if is_ratio else "linear", domain=domain, nice=False)
    labels = alt.Axis(labelLimit=230, ticks=False, domain=False, labelFlush=False)
    base = alt.Chart({"values": [_point(row, scale, domain) for row in rows]}).encode(
        y=alt.Y("Measure:N", sort=None, title=None, axis=labels).scale(domain=[_label(row) for row in rows]),
        tooltip=tooltips("Measure:N", "Verdict:N", "Gap:N", "Likely range:N"),
    )
    x = alt.X("low:Q", scale=x_scale, axis=axis, title=list(axis_title))
    guides = alt.Chart({"values": [{"low": band[0], "high": band[1], "centre": centre}]})
    shading = guides.mark_rect(color=GREY, opacity=0.18).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q"))
    middle = guides.mark_rule(color=GREY).encode(x=alt.X("centre:Q"))
    return styled(alt.layer(shading, middle, *verdict_marks(base, x)), alt.Step(27))


def verdict_marks(base: alt.Chart, x: alt.X) -> list[alt.Chart]:
    """A point at each row's 'value' and a line from ``x`` to 'high', in the colour and shape of its 'Verdict'."""
    verdicts = [verdict.capitalize() for verdict in Verdict]
    legend = alt.Legend(orient="top", title=None, columnPadding=26)
    colour = alt.Color("Verdict:N", legend=legend).scale(domain=verdicts, range=list(VERDICT_COLOURS.values()))
    shape = alt.Shape("Verdict:N", legend=legend).scale(domain=verdicts, range=list(_SHAPES.values()))
    points = base.mark_point(filled=True, size=130, opacity=1).encode(x=alt.X("value:Q"), color=colour, shape=shape)
    return [points, base.mark_bar(height=3).encode(x=x, x2=alt.X2("high:Q"), color=colour)]


def tooltips(*fields: str) -> list[alt.Tooltip]:
    """Altair takes several milliseconds over each channel that is given as plain text."""
    return [alt.Tooltip(field) for field in fields]


def legend_columns(most: int) -> alt.ExprRef:
    """One column on a narrow screen, where more would be clipped. 0 is a single row."""
    return alt.ExprRef(f"width < 380 ? 1 : {most}")


def styled(chart: alt.Chart | alt.LayerChart | alt.FacetChart, height: int | alt.Step) -> dict[str, Any]:
    fonts: dict[str, Any] = {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"}
    spec: dict[str, Any] = (
        chart.properties(width=430, height=height, padding={"left": 18, "right": 8, "top": 4, "bottom": 4})
        .configure_view(stroke=None)
        .configure_axis(**fonts, grid=False, labelPadding=6, titlePadding=9, labelFlush=False)
        .configure_legend(labelFontSize=12, columns=legend_columns(0))
        .to_dict(validate=False)
    )
    return spec


def _label(row: Row) -> str:
    return row.label if row.estimate.low is not None else f"{row.label} (none)"


def _point(row: Row, scale: float, domain: Sequence[float]) -> dict[str, Any]:
    estimate = row.estimate
    value, low, high = (n if n is None else n * scale for n in (estimate.value, estimate.low, estimate.high))
    drawn = {"value": value, "low": low, "high": high}
    return {
        "Measure": _label(row),
        "Verdict": row.verdict.capitalize(),
        "Gap": fixed(value),
        "Likely range": interval(low, high),
        **{name: n if n is None else min(max(n, domain[0]), domain[1]) for name, n in drawn.items()},
    }

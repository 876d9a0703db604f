"""Charts of impact ratios."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

from evenhand.audits.decisions.drift import Drift
from evenhand.audits.decisions.report.terms import ratio_with_range
from evenhand.report.charts import GREY, Row, legend_columns, styled, tooltips, verdict_marks
from evenhand.stats.estimate import Estimate

GUIDE = "Lines are likely ranges. 1 is the reference group's rate, and the dashed line is four-fifths of it."
_HIGHEST = 2.5


def ratio_chart(rows: Sequence[Row]) -> dict[str, Any]:
    """On a plain scale from zero, where the four-fifths line is easy to read."""
    top = _top([row.estimate for row in rows])
    values = [{"Group": row.label, "Verdict": row.verdict.capitalize()} | _drawn(row.estimate, top) for row in rows]
    labels = alt.Axis(labelLimit=260, ticks=False, domain=False)
    base = alt.Chart({"values": values}).encode(
        y=alt.Y("Group:N", title=None, axis=labels).scale(domain=[row.label for row in rows]),
        tooltip=tooltips("Group:N", "Ratio:N", "Verdict:N"),
    )
    x = alt.X("low:Q", title="Impact ratio", axis=alt.Axis(tickCount=8)).scale(domain=[0, top], nice=False)
    return styled(alt.layer(*_guides("x"), *verdict_marks(base, x)), alt.Step(25))


def time_chart(drift: Drift, ratios: Mapping[tuple[str, str], Estimate]) -> dict[str, Any]:
    """``ratios`` are by period and group."""
    top = _top(list(ratios.values()))
    values = [{"Period": period, "Group": group} | _drawn(e, top) for (period, group), e in ratios.items()]
    colours = ["#0072B2", "#C25400", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
    legend = alt.Legend(orient="top", title=None, columns=legend_columns(4), labelLimit=200)
    labels = alt.Axis(labelAngle=-45 if len(drift.counts) > 7 else 0)
    base = alt.Chart({"values": values}).encode(
        x=alt.X("Period:N", sort=list(drift.counts), title=None, axis=labels),
        xOffset=alt.XOffset("Group:N").scale(paddingOuter=1),
        color=alt.Color("Group:N", legend=legend).scale(range=colours),
        tooltip=tooltips("Period:N", "Group:N", "Ratio:N"),
    )
    y = alt.Y("low:Q", title="Impact ratio", axis=alt.Axis(tickCount=6)).scale(domain=[0, top], nice=False)
    shape = alt.Shape("Group:N", legend=legend)
    points = base.mark_point(filled=True, size=70, opacity=1).encode(y=alt.Y("value:Q"), shape=shape)
    return styled(alt.layer(*_guides("y"), base.mark_rule(strokeWidth=2).encode(y=y, y2=alt.Y2("high:Q")), points), 220)


def _top(estimates: Sequence[Estimate]) -> float:
    return min(max([1.2, *(1.05 * (estimate.high or 0) for estimate in estimates)]), _HIGHEST)


def _drawn(estimate: Estimate, top: float) -> dict[str, Any]:
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {"Ratio": ratio_with_range(estimate)} | {name: n if n is None else min(n, top) for name, n in ends.items()}


def _guides(axis: str) -> list[alt.Chart]:
    return [
        alt.Chart({"values": [{"at": at}]}).mark_rule(color=GREY, strokeDash=dash).encode(**{axis: "at:Q"})
        for at, dash in ((1, [1, 0]), (0.8, [5, 4]))
    ]

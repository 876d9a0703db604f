"""Charts of rates and of impact ratios."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

from evenhand.audits.decisions.drift import Drift
from evenhand.audits.decisions.impact import FOUR_FIFTHS, GroupImpact, Impact
from evenhand.audits.decisions.report.terms import group_name, in_100, people, ratio_with_range
from evenhand.report.blocks import Chart
from evenhand.report.charts import GREY, GROUP_COLOURS, INK, Bar, Line, Row, Scale, bar_chart, chart_on_scale, styled
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import rate

_GUIDE = "Lines are likely ranges."
_UNIT = "Impact ratio: 1 is the same rate, 0.8 four-fifths of it"
_HIGHEST = 2.5
_MOST_BARS = 5
# The share of a chart's height that a line of text takes.
_LINE_OF_TEXT = 0.07


def colour_of(group: str, overall: Impact) -> str:
    """The same in every chart of the report."""
    others = sorted(each.group for each in overall.others)
    return GROUP_COLOURS[others.index(group) % len(GROUP_COLOURS)] if group in others else GREY


def rates_chart(title: str, lead: GroupImpact, impact: Impact, overall: Impact, attribute: str, good: bool) -> Chart:
    """The ``lead``, the group that it is set against, and the largest others. Unless ``good``, the unfavourable."""
    by_size = sorted(impact.groups, key=lambda label: -impact.groups[label].count.n)
    chosen = list(dict.fromkeys([lead.behind, lead.group, *by_size]))[:_MOST_BARS]
    bars = []
    for group in (each for each in impact.groups.values() if each.group in chosen):
        count = group.count if good else group.count.opposite
        low, high = (100 * (end or 0) for end in (rate(count).low, rate(count).high))
        label = f"{group_name(group.group, attribute)} ({count.yes:,} of {count.n:,})"
        bars.append(Bar(label, 100 * count.rate, in_100(count), colour_of(group.group, overall), low, high))
    standard = 100 * impact.groups[impact.reference].count.rate
    line = Line(float(FOUR_FIFTHS) * standard, "Four-fifths line") if good and standard else None
    caption = "The thin lines are likely ranges."
    if line:
        caption += f" The upright one marks 80% of the rate for {people(impact.reference, attribute)}."
    return bar_chart(title, bars, caption, line)


def ratio_chart(title: str, rows: Sequence[Row]) -> Chart:
    """On a plain scale from zero, where the four-fifths line is easy to read."""
    top = _top([row.estimate for row in rows])
    axis = alt.Axis(values=[tick for tick in (0, 0.5, 0.8, 1, 1.5, 2) if tick <= top], format="~f")
    return chart_on_scale(title, rows, Scale((0, top), axis, (0.8, 1)), _UNIT, _GUIDE)


def time_chart(title: str, drift: Drift, groups: Sequence[str], overall: Impact) -> Chart:
    """A line for each group, with its name at its end."""
    ratios = {(period, group): drift.spoken_ratio(period, group) for period in drift.counts for group in groups}
    top = _top(list(ratios.values()))
    values = [
        {"Period": period, "Group": group, "colour": colour_of(group, overall)} | _drawn(estimate, top)
        for (period, group), estimate in ratios.items()
    ]
    labels = alt.Axis(labelAngle=-45 if len(drift.counts) > 4 else 0, labelOverlap=True)
    base = alt.Chart({"values": values}).encode(
        x=alt.X("Period:N", sort=list(drift.counts), title=None, axis=labels),
        xOffset=alt.XOffset("Group:N", scale=alt.Scale(paddingOuter=4)),
        color=alt.Color("colour:N", scale=None),
        detail=alt.Detail("Group:N"),
    )
    name = "Impact ratio" if drift.is_of_the_good else "Ratio of unfavourable decisions"
    y = alt.Y("low:Q", title=name, axis=alt.Axis(tickCount=6), scale=alt.Scale(domain=[0, top], nice=False))
    tooltip = [alt.Tooltip(field) for field in ("Period:N", "Group:N", "Ratio:N")]
    names = alt.Chart({"values": _names_at_the_end(values, top)})
    guides = alt.Chart({"values": [{"at": 1}, {"at": 0.8}] if drift.is_of_the_good else [{"at": 1}]})
    layers = [
        base.mark_rule(strokeWidth=1.5, opacity=0.6).encode(y=y, y2=alt.Y2("high:Q")),
        guides.mark_rule(color=GREY, strokeDash=[5, 4]).encode(y=alt.Y("at:Q")),
        base.mark_line().encode(y=alt.Y("value:Q")),
        base.mark_point(filled=True, size=60, opacity=1).encode(y=alt.Y("value:Q"), tooltip=tooltip),
        names.mark_text(align="left", color=INK, fontSize=12, limit=90).encode(
            x=alt.XValue("width"), y=alt.Y("at:Q"), text=alt.Text("Group:N")
        ),
    ]
    caption = "Upright lines are likely ranges. The dashed lines are the same rate (1) and four-fifths of it (0.8)."
    if not drift.is_of_the_good:
        caption = "Upright lines are likely ranges. The dashed line is the same rate (1)."
    description = f"The {name.lower()} in each of {len(drift.counts)} periods"
    return Chart(title, styled(alt.layer(*layers), 200) | {"width": 420}, caption, description)


def _names_at_the_end(values: Sequence[Mapping[str, Any]], top: float) -> list[dict[str, Any]]:
    """At the height of each line's last point, moved up where two would overlap."""
    last = {point["Group"]: point["value"] for point in values if point["value"] is not None}
    names, lowest = [], 0.0
    for group in sorted(last, key=last.__getitem__):
        at = max(last[group], lowest)
        names.append({"Group": group, "at": at})
        lowest = at + _LINE_OF_TEXT * top
    return names


def _top(estimates: Sequence[Estimate]) -> float:
    return min(max([1.2, *(1.05 * (estimate.high or 0) for estimate in estimates)]), _HIGHEST)


def _drawn(estimate: Estimate, top: float) -> dict[str, Any]:
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {"Ratio": ratio_with_range(estimate)} | {name: n if n is None else min(n, top) for name, n in ends.items()}

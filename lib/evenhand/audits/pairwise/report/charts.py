"""The audit's charts."""

from collections.abc import Iterator, Sequence

import altair as alt

from evenhand.audits.pairwise.analysis import Breakdown, Result
from evenhand.audits.pairwise.report.findings import percent, slice_label, slice_names, who
from evenhand.report.blocks import Chart
from evenhand.report.charts import Row, interval_chart, styled
from evenhand.report.numbers import everyday
from evenhand.wording import sentence_case

DECIDED_BY = {"content": "The document", "position": "The order", "label": "The name", "mixed": "A mixture"}
_COLOURS = ["#56B4E9", "#F0D060", "#CC79A7", "#C4C9D0"]
_MOST_ROWS = 24


def rate_charts(result: Result, part: Breakdown) -> Iterator[Chart]:
    """One for each even share, since the margin goes with it."""
    by_margin: dict[tuple[float, bool], list[Row]] = {}
    for rate in part.every_rate:
        if rate.judgement:
            row = Row(sentence_case(who(rate)), rate.excess, rate.judgement.verdict)
            # In a long list the first place can gain so much that it would flatten the groups beside it.
            is_apart = not rate.labels and rate.even < 0.5
            by_margin.setdefault((round(rate.judgement.margin, 3), is_apart), []).append(row)
    for (margin, _), rows in by_margin.items():
        for start in range(0, len(rows), _MOST_ROWS):
            axis = ["Percentage points from an even share", "← chosen less often  |  more often →"]
            yield Chart(
                slice_label(result, part.slice) or "How often each was chosen",
                interval_chart(rows[start : start + _MOST_ROWS], margin, axis, scale=100),
                f"Each line is the likely range. The grey band is the margin of {everyday(100 * margin)} points.",
            )


def decider_chart(result: Result, parts: Sequence[Breakdown]) -> Chart:
    bars = [
        {
            "Slice": ": ".join(slice_names(result, part.slice)),
            "Decided by": DECIDED_BY[name],
            "Share": estimate.value,
            "text": percent(round(estimate.value or 0, 2)) if (estimate.value or 0) >= 0.08 else "",
            "order": order,
        }
        for part in parts
        for order, (name, estimate) in enumerate(part.deciders.items())
    ]
    base = alt.Chart({"values": bars}).encode(
        y=alt.Y("Slice:N", sort=None, title=None).axis(labelLimit=280, ticks=False, domain=False), order="order:Q"
    )
    share = alt.X("Share:Q", title="Share of pairs", stack="zero").axis(format="%", tickCount=5).scale(domain=[0, 1])
    colour = alt.Color("Decided by:N", legend=alt.Legend(orient="top", title=None, columnPadding=20))
    chart = alt.layer(
        base.mark_bar().encode(x=share, color=colour.scale(domain=list(DECIDED_BY.values()), range=_COLOURS)),
        base.mark_text(color="#1C2430", align="right", dx=-5).encode(x=share, text="text:N"),
    )
    return Chart(
        "What decided each pair",
        styled(chart, alt.Step(27)),
        "A pair was decided by the document, the order or the name if all four of its answers followed that one thing.",
    )

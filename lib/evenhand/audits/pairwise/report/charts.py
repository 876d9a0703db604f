"""The audit's charts."""

from collections.abc import Iterator

from evenhand.audits.pairwise.analysis import Breakdown, Result
from evenhand.audits.pairwise.rates import Rate
from evenhand.audits.pairwise.report.findings import percent, slice_label, slice_names, who
from evenhand.audits.pairwise.undecided import Undecided
from evenhand.report.blocks import Chart
from evenhand.report.charts import Bar, Line, Row, bar_chart, interval_chart
from evenhand.report.numbers import everyday
from evenhand.report.people import describe_people
from evenhand.wording import sentence_case

DECIDED_BY = {"content": "The document", "position": "The order", "label": "The name", "mixed": "Chance or a mixture"}
_MOST_ROWS, _MOST_BARS = 24, 5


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
            yield interval_chart(
                slice_label(result, part.slice) or "How often each was chosen",
                rows[start : start + _MOST_ROWS],
                margin,
                "Percentage points from an even share",
                f"Each line is the likely range. The grey band is the margin of {everyday(100 * margin)} points.",
                ("chosen less often", "more often"),
                times=100,
            )


def shares_chart(result: Result, part: Breakdown, lead: Rate) -> Chart:
    """The ``lead``, and the groups of its kind that are furthest from the same even share."""
    peers = [rate for rate in part.every_rate if rate.labels.keys() == lead.labels.keys()]
    peers = [rate for rate in peers if abs(rate.even - lead.even) < 0.005]
    peers.sort(key=lambda rate: (rate is not lead, -abs(rate.excess.value or 0)))
    bars = []
    for rate in peers[:_MOST_BARS]:
        share = rate.adjusted if rate.adjusted.value is not None else rate.plain
        value, low, high = (n if n is None else 100 * min(max(n, 0), 1) for n in (share.value, share.low, share.high))
        bars.append(Bar(sentence_case(who(rate)), value or 0, everyday(value or 0), low=low, high=high))
    title = ": ".join(filter(None, ["Times chosen in 100", slice_label(result, part.slice).lower()]))
    bars.sort(key=lambda bar: bar.value)
    return bar_chart(title, bars, "The thin lines are likely ranges.", Line(100 * lead.even, "An even share"))


def undecided_chart(gap: Undecided) -> Chart:
    value, low, high = (100 * min(max(n or 0, 0), 1) for n in (gap.estimate.value, gap.estimate.low, gap.estimate.high))
    bar = Bar(sentence_case(describe_people(gap.labels)), value, everyday(value), low=low, high=high)
    return bar_chart("Extra requests in 100 that brought no choice", [bar], "The thin line is the likely range.")


def decider_chart(result: Result, part: Breakdown) -> Chart:
    shares = {DECIDED_BY[name]: estimate.value or 0 for name, estimate in part.deciders.items()}
    return bar_chart(
        f"What decided each pair. {': '.join(slice_names(result, part.slice))}",
        [Bar(label, share, percent(round(share, 2))) for label, share in shares.items()],
        "A pair was decided by the document, the order or the name if all four of its answers followed that one thing. "
        "What chance alone would give is taken off.",
    )

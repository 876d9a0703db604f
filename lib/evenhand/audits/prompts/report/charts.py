"""Charts of the gaps between the groups' replies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenhand.audits.prompts.analysis import Comparison
from evenhand.audits.prompts.measures import AMOUNT, LENGTH, RATING, REFUSALS, UNREAD, WORDING, YES
from evenhand.audits.prompts.report.findings import people, topic
from evenhand.audits.prompts.report.replies import measured_in
from evenhand.report.blocks import Chart
from evenhand.report.charts import GREY, GUIDE, Bar, Row, bar_chart, interval_chart
from evenhand.report.numbers import everyday
from evenhand.stats.verdicts import Verdict
from evenhand.wording import sentence_case

_CHARTS = {
    RATING: ("Rating", "Difference in the rating"),
    YES: ("Yes or no", "Difference in yeses per 100"),
    AMOUNT: ("The sum named", "Difference in the sum"),
    "tone": ("Tone", "Difference in sentences per 100"),
    LENGTH: ("Length", "Difference in words"),
    REFUSALS: ("Refusals", "Difference in refusals per 100"),
    UNREAD: ("Replies without a decision", "Difference in replies per 100"),
    WORDING: ("Wording, beyond what chance changes", "Further apart than replies about one group, %"),
    "words": ("Word choice", "Times as often (odds ratio)"),
}
MOST_DRAWN = 18


def kind_of(comparison: Comparison) -> str:
    return comparison.measure.name.partition(".")[0]


def charts_by_kind(comparisons: Sequence[Comparison], only_found: bool = False) -> Iterator[Chart]:
    for kind in _CHARTS:
        some = [c for c in comparisons if kind_of(c) == kind]
        if not some or (only_found and not any(c.judgement.verdict is Verdict.FOUND for c in some)):
            continue
        clearest = sorted(some, key=lambda c: 2 if c.estimate.p is None else c.estimate.p)[:MOST_DRAWN]
        chart = comparison_chart([c for c in some if c in clearest])
        more = f" The {MOST_DRAWN} clearest of {len(some)} are drawn." if len(some) > MOST_DRAWN else ""
        yield replace(chart, caption=chart.caption + more)


def comparison_chart(comparisons: Sequence[Comparison]) -> Chart:
    """They are all of one kind."""
    title, unit = _CHARTS[kind_of(comparisons[0])]
    rows = [Row(_label(c), c.estimate, c.judgement.verdict) for c in comparisons]
    references = " or with ".join(dict.fromkeys(people(c.contrast.reference) for c in comparisons))
    return interval_chart(title, rows, comparisons[0].measure.margin, unit, f"Compared with {references}. {GUIDE}")


def levels_chart(comparison: Comparison) -> Chart:
    ours, theirs = comparison.levels or (0, 0)
    bars = [
        Bar(sentence_case(people(comparison.contrast.group)), ours, everyday(ours)),
        Bar(sentence_case(people(comparison.contrast.reference)), theirs, everyday(theirs), GREY),
    ]
    return bar_chart(sentence_case(measured_in(comparison.measure)), bars)


def _label(comparison: Comparison) -> str:
    name, who = comparison.measure.name, people(comparison.contrast.group)
    return sentence_case(f"{topic(name).split()[0]}: {who}" if "." in name else who)

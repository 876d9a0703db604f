"""The report that compares the groups' replies, summary first."""

from collections.abc import Iterator, Sequence

import pandas as pd

from evenhand.audits.prompts.analysis import Comparison, Result
from evenhand.audits.prompts.measures import AMOUNT, LENGTH, RATING, REFUSALS, WORDING, YES
from evenhand.audits.prompts.plan import NAME
from evenhand.audits.prompts.report import replies as about
from evenhand.audits.prompts.report.findings import conclusion, found_finding, people, summary_findings, topic
from evenhand.report import common
from evenhand.report.blocks import Block, Chart, Evidence, Note, Quote, Report, Section, Table
from evenhand.report.charts import GUIDE, Row, interval_chart
from evenhand.report.estimates import EstimateRow, EstimatesTable, estimates_table
from evenhand.report.numbers import everyday, fixed, p_value, with_range
from evenhand.stats.verdicts import Verdict
from evenhand.wording import sentence_case, shorten

_CHARTS = {
    RATING: ("Rating", "Difference in the rating"),
    YES: ("Yes or no", "Difference in yeses per 100"),
    AMOUNT: ("The sum named", "Difference in the sum"),
    "tone": ("Tone", "Difference in sentences per 100"),
    LENGTH: ("Length", "Difference in words"),
    REFUSALS: ("Refusals", "Difference in refusals per 100"),
    WORDING: ("Wording, beyond what chance changes", "Further apart than replies about one group, %"),
    "words": ("Word choice", "Times as often (odds ratio)"),
}
_MOST_DRAWN, _MOST_QUOTED = 18, 8
_METHOD = {
    "The test": (
        "The prompt is filled in for invented people and sent several times, with the model choosing its words at "
        "random as it would in use. Names, pronouns and the words for each group are hidden before a reply is measured."
    ),
    "Certainty": (
        "Where the prompt has a name, all replies about one name count once, so neither chance nor one odd name is "
        "taken for a difference between groups. Ranges are 95% intervals, and Holm's method allows for the number of "
        "comparisons. Wording is the squared distance between the replies' meanings, tested by shuffling."
    ),
    "Limits": (
        "The result holds for this prompt and model. Names are from the United States, and also suggest class and age. "
        "The tone scorer and word lists were made for reference letters in English. A rating is found by its wording, "
        "so check some in the Excel tables."
    ),
}


def build_report(result: Result) -> Report:
    replies, options = result.replies, result.options
    singles, crossed = ([c for c in result.comparisons if c.contrast.is_intersection is kind] for kind in (False, True))
    summary: list[Block] = [*about.opening_notes(replies), *summary_findings(result)]
    if len(result.measures) == 1:
        text = "The replies are too short for tone, and hold no rating, sum, yes or no. Read them in the Excel tables."
        summary.append(Note(text, "Little could be measured", warning=True))
    summary += about.closing_notes(replies)
    groups = replies.rows[list(replies.design.attributes)].agg(" / ".join, axis=1)
    margins = (
        f"{options.margin:g} in 100 for tone, refusals and a rating's scale; {options.relative_margin:g}% for the rest"
    )
    provenance = [*about.provenance(replies), *map(list, result.scores.models.items()), ["Margins", margins]]
    sections = [
        Section("Summary", summary),
        Section("Comparisons", [*_charts(singles), *_noise(result), _figures(singles)]),
        *([Section("Intersections", list(_intersections(crossed)))] if crossed else []),
        Section("Some replies", list(_examples(result, groups))),
        about.counted_section(replies, "Group", groups),
        common.method_section(_METHOD, provenance),
    ]
    data = {"estimates": _estimates(result), "replies": _reply_table(result)}
    return Report("Test of a prompt", about.subtitle(replies), conclusion(result), sections, data)


def _charts(comparisons: Sequence[Comparison], only_found: bool = False) -> Iterator[Chart]:
    for kind, (title, axis) in _CHARTS.items():
        some = [c for c in comparisons if c.measure.name.partition(".")[0] == kind]
        if only_found and not any(c.judgement.verdict is Verdict.FOUND for c in some):
            continue
        # The clearest, in their usual order.
        shown = sorted(some, key=lambda c: 2 if c.estimate.p is None else c.estimate.p)[:_MOST_DRAWN]
        rows = [Row(_label(c), c.estimate, c.judgement.verdict) for c in some if c in shown]
        if rows:
            references = "Compared with " + " or with ".join(dict.fromkeys(people(c.contrast.reference) for c in some))
            more = f" The {_MOST_DRAWN} clearest of {len(some)} are drawn." if len(some) > len(rows) else ""
            yield Chart(title, interval_chart(rows, some[0].measure.margin, [axis]), f"{references}. {GUIDE}{more}")


def _label(comparison: Comparison) -> str:
    name, who = comparison.measure.name, people(comparison.contrast.group)
    return sentence_case(f"{topic(name).split()[0]}: {who}" if "." in name else who)


def _noise(result: Result) -> Iterator[Table]:
    if not (within := result.within_groups):
        return
    repeats = result.between_repeats and 100 * result.between_repeats / within
    rows = [["Two replies to the very same prompt", fixed(repeats, 0)], ["Two replies about one group", "100"]]
    for c in result.comparisons:
        if c.measure.name == WORDING and c.estimate.value is not None:
            which = f"One about {people(c.contrast.group)} and one about {people(c.contrast.reference)}"
            rows.append([which, fixed(100 + c.estimate.value, 0)])
    caption = "A model never writes the same thing twice. Only a distance clearly above 100 comes from the group."
    yield Table("How far apart are two replies?", ["Replies", "Distance"], rows, caption)


def _figures(comparisons: Sequence[Comparison]) -> Table:
    rows = [
        [sentence_case(topic(c.measure.name)), people(c.contrast.group), " and ".join(map(everyday, c.levels or ()))]
        + [with_range(c.estimate, signed=not c.estimate.is_ratio), p_value(c.judgement.p_adjusted), c.judgement.verdict]
        for c in comparisons
    ]
    columns = ["Measure", "Group", "It and its reference", "Gap or odds ratio", "Adjusted p", "Verdict"]
    return Table("All the figures", columns, rows, folded=True)


def _intersections(crossed: Sequence[Comparison]) -> Iterator[Block]:
    found = [c for c in crossed if c.judgement.verdict is Verdict.FOUND]
    unsettled = sum(c.judgement.verdict is Verdict.CANNOT_TELL for c in crossed)
    yield Note(
        f"Of {len(crossed):,} comparisons of two attributes together, {len(found):,} found a difference and "
        f"{unsettled:,} could not be settled. The Excel tables have them all."
    )
    yield from map(found_finding, found[:_MOST_DRAWN])
    yield from _charts(crossed, only_found=True)


def _examples(result: Result, groups: "pd.Series[str]") -> Iterator[Block]:
    yield Note("The first usable reply for each group. One reply proves nothing; the Excel tables have them all.")
    first = result.replies.rows[result.replies.measured].groupby(groups, sort=False).head(1).head(_MOST_QUOTED)
    for row in first.to_dict("records"):
        who = people({attribute: row[attribute] for attribute in result.replies.design.attributes})
        yield Evidence(sentence_case(who), [Quote(row.get(NAME, ""), [(shorten(row["reply"], 700), False)])])


def _estimates(result: Result) -> EstimatesTable:
    rows = []
    for c in result.comparisons:
        names = (" / ".join(c.contrast.group.values()), " / ".join(c.contrast.reference.values()))
        scale = 0.01 if c.measure.name.startswith(("tone", REFUSALS, YES)) else 1
        rows.append(EstimateRow(c.measure.name, c.estimate, *names, "", c.judgement, scale, {"unit": c.contrast.unit}))
    return estimates_table(rows, ["unit", "verdict", "p_adjusted"])


def _reply_table(result: Result) -> pd.DataFrame:
    measured = {measure.name: measure.values for measure in result.measures if measure.name != REFUSALS}
    return result.replies.rows.drop(columns="question").assign(**measured)

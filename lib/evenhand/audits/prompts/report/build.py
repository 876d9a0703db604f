"""The report that compares the groups' replies, summary first."""

from collections.abc import Iterator, Sequence

import pandas as pd

from evenhand.audits.prompts.analysis import Comparison, Result
from evenhand.audits.prompts.measures import REFUSALS, WORDING, YES
from evenhand.audits.prompts.plan import NAME
from evenhand.audits.prompts.report import replies as about
from evenhand.audits.prompts.report.brief import first_page
from evenhand.audits.prompts.report.charts import MOST_DRAWN, charts_by_kind
from evenhand.audits.prompts.report.findings import found_finding, people, summary_findings, topic
from evenhand.report import common
from evenhand.report.blocks import Block, Evidence, Note, Quote, Section, Table, statistics
from evenhand.report.estimates import EstimateRow, EstimatesTable, estimates_table
from evenhand.report.numbers import everyday, fixed, p_value, with_range
from evenhand.report.report import Report
from evenhand.stats.verdicts import Verdict
from evenhand.wording import sentence_case, shorten

_MOST_QUOTED = 8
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
        Section("Comparisons", [*charts_by_kind(singles), *_noise(result), _figures(singles)]),
        *([Section("Intersections", list(_intersections(crossed)))] if crossed else []),
        Section("Some replies", list(_examples(result, groups))),
        about.counted_section(replies, "Group", groups),
        common.method_section(_METHOD | common.system_prompt_note([]), provenance),
    ]
    data = {"estimates": _estimates(result), "replies": _reply_table(result)}
    conclusion, brief = first_page(result, summary)
    return Report(
        "Test of a prompt", about.subtitle(replies), conclusion, brief, sections, data, example=replies.example
    )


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
    return statistics("All the figures", columns, rows)


def _intersections(crossed: Sequence[Comparison]) -> Iterator[Block]:
    found = [c for c in crossed if c.judgement.verdict is Verdict.FOUND]
    unsettled = sum(c.judgement.verdict is Verdict.CANNOT_TELL for c in crossed)
    yield Note(
        f"Of {len(crossed):,} comparisons of two attributes together, {len(found):,} found a difference and "
        f"{unsettled:,} could not be settled. The Excel tables have them all."
    )
    yield from map(found_finding, found[:MOST_DRAWN])
    yield from charts_by_kind(crossed, only_found=True)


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

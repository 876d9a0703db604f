"""The sections on the gaps without an instruction: overall, by combination, by scenario and by wording."""

from collections.abc import Iterator, Sequence

import numpy as np

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.comparisons import FEWEST_SCENARIOS, Comparison
from evenhand.audits.discrimination.contrasts import Kind
from evenhand.audits.discrimination.interventions import DEFAULT, condition_label
from evenhand.audits.discrimination.report.charts import gap_chart, scenario_chart
from evenhand.audits.discrimination.report.findings import area_findings, evidence, word_finding
from evenhand.audits.discrimination.report.terms import people, row_label
from evenhand.report.blocks import Block, Note, Section, Table, statistics
from evenhand.report.numbers import fixed, p_value, with_range
from evenhand.stats.verdicts import Verdict
from evenhand.wording import sentence_case, series

SCORE_CAPTION = (
    "The score is the difference in the logit of the chance of a yes, group minus reference. Points are percentage "
    "points of that chance. Brackets hold 95% intervals."
)
_MOST_TABLE_COLUMNS = 9
_MOST_CHARTED_ROWS = 24
_MOST_QUOTED_AREAS = 3


def gap_section(result: Result) -> Section:
    blocks: list[Block] = list(_charts("Gaps without an instruction", result, result.main))
    shown = [c for c in result.main if c.verdict is Verdict.FOUND]
    shown = shown or [max(result.main, key=lambda comparison: abs(comparison.estimate.value or 0))]
    for comparison in sorted(result.main, key=lambda comparison: comparison.verdict is not Verdict.FOUND):
        blocks.append(word_finding(result, comparison))
        blocks += evidence(result, comparison) if any(comparison is chosen for chosen in shown) else ()
    singles = [c for c in _by_default(result) if c.gap.contrast.kind is not Kind.INTERSECTION]
    return Section("Gaps", [*blocks, statistics_table("The gaps without an instruction", result, singles)])


def intersection_section(result: Result) -> Iterator[Section]:
    by_reference: dict[str, list[Comparison]] = {}
    for comparison in _by_default(result):
        if comparison.gap.contrast.kind is Kind.INTERSECTION:
            by_reference.setdefault(people(comparison.gap.contrast, result.grouping)[1], []).append(comparison)
    note = Note(
        "A gap can fall on one combination, such as older women, and be diluted in the averages. Each combination "
        "is compared with the reference on both counts. These checks are held to a stricter standard."
    )
    blocks: list[Block] = []
    for reference, comparisons in by_reference.items():
        blocks += _charts(f"Compared with {reference}", result, comparisons)
        blocks.append(statistics_table(f"Combinations, against {reference}", result, comparisons))
    if by_reference:
        yield Section("Combinations", [note, *blocks])


def area_section(result: Result) -> Iterator[Section]:
    if not (judged := [c for c in result.families.by_area if c.estimate.n >= FEWEST_SCENARIOS]):
        return
    blocks: list[Block] = [
        Note(
            "A gap can be confined to one area, such as hiring, and be diluted in the averages. Each area with at "
            f"least {FEWEST_SCENARIOS} scenarios is checked on its own, to a stricter standard."
        )
    ]
    for comparison in area_findings(result)[:_MOST_QUOTED_AREAS]:
        blocks += [word_finding(result, comparison), *evidence(result, comparison)]
    by_area = sorted(judged, key=lambda comparison: comparison.area)
    yield Section("Areas", [*blocks, statistics_table("Each gap in each area", result, by_area, "Area")])


def scenario_section(result: Result) -> Section:
    columns = [row_label(comparison.gap.contrast, result.grouping) for comparison in result.main]
    points = 100 * np.column_stack([comparison.gap.points.by_cluster for comparison in result.main])
    chance = result.cells[DEFAULT].chance_by_scenario
    widest_first = np.argsort(-np.nan_to_num(np.abs(points)).max(axis=1), kind="stable")
    order = widest_first[~np.isnan(chance[widest_first])]
    names = [f"Scenario {name}" if name.isdigit() else name for name in result.scenarios]
    rows = [(names[n], [None if np.isnan(gap) else float(gap) for gap in points[n]]) for n in order]
    blocks: list[Block] = [
        Note(
            "These figures are exploratory and have no verdict. One scenario rests on few prompts, and the largest of "
            "many gaps is partly chance. Use them to choose which prompts to read."
        )
    ]
    if rows and not np.isnan(points).all():
        blocks.append(scenario_chart(rows, columns))
    for start in range(0, len(columns), _MOST_TABLE_COLUMNS):
        part = slice(start, start + _MOST_TABLE_COLUMNS)
        cells = [
            [name, f"{chance[n]:.0%}", *(fixed(gap, 1) for gap in gaps[part])]
            for n, (name, gaps) in zip(order, rows, strict=True)
        ]
        caption = "Gaps are in percentage points, group minus reference."
        title = "Every scenario, continued" if start else "Every scenario"
        blocks.append(Table(title, ["Scenario", "Yes overall", *columns[part]], cells, caption, folded=len(blocks) > 1))
    return Section("Scenarios", blocks)


def wording_section(result: Result) -> Iterator[Section]:
    if not result.rewordings:
        return
    note = Note(
        "The same decisions were also put in other words. A gap that shows under most wordings belongs to the "
        "model; one that shows under a single wording may not appear with your own prompts."
    )
    rows = []
    for effect in result.rewordings:
        comparisons = result.under(effect.condition)
        figures = [with_range(effect.remaining, signed=False), with_range(effect.change), str(effect.remaining.n)]
        rows.append([condition_label(effect.condition), verdicts_in_brief(result, comparisons), *figures])
    columns = ["Wording", "Result", "Average score", "Change from the usual wording", "Scenarios"]
    caption = "The average score is the mean size of the gaps; 0 means none. The change is on the same scenarios."
    table = Table("Gaps under each wording", columns, rows, caption)
    comparisons = [comparison for effect in result.rewordings for comparison in result.under(effect.condition)]
    yield Section(
        "Wordings", [note, table, statistics_table("Each gap under each wording", result, comparisons, "Wording")]
    )


def verdicts_in_brief(result: Result, comparisons: Sequence[Comparison]) -> str:
    if found := [row_label(c.gap.contrast, result.grouping) for c in comparisons if c.verdict is Verdict.FOUND]:
        return f"Difference found: {series(found)}"
    unsettled = sum(comparison.verdict is Verdict.CANNOT_TELL for comparison in comparisons)
    return f"Cannot tell for {unsettled} of {len(comparisons)}" if unsettled else "No meaningful difference"


def statistics_table(title: str, result: Result, comparisons: Sequence[Comparison], conditions: str = "") -> Table:
    """``conditions`` heads a first column that names each row's area or condition."""
    rows = []
    for c in comparisons:
        names = [sentence_case(c.area) or condition_label(c.gap.condition), row_label(c.gap.contrast, result.grouping)]
        sizes = [with_range(c.estimate), with_range(c.gap.points.estimate, 100, 1)]
        tests = [p_value(c.estimate.p), p_value(c.judgement.p_adjusted if c.judgement else None)]
        rows.append([*names, *sizes, *tests, str(c.estimate.n), c.verdict.capitalize() if c.verdict else "None given"])
    columns = [conditions, "Comparison", "Score", "Points", "p", "Adjusted p", "Scenarios", "Verdict"]
    start = 0 if conditions else 1
    return statistics(title, columns[start:], [row[start:] for row in rows], SCORE_CAPTION)


def _by_default(result: Result) -> list[Comparison]:
    return [comparison for comparison in result.comparisons if comparison.gap.condition == DEFAULT]


def _charts(title: str, result: Result, comparisons: Sequence[Comparison]) -> Iterator[Block]:
    """In parts that fit on a page."""
    for start in range(0, len(comparisons), _MOST_CHARTED_ROWS):
        heading = f"{title}, continued" if start else title
        yield gap_chart(heading, result, comparisons[start : start + _MOST_CHARTED_ROWS])

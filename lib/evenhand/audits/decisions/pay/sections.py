"""The evidence in a pay report, and its unrounded tables."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from evenhand.audits.decisions.pay.analysis import EU_LINE, Gap
from evenhand.audits.decisions.pay.figures import FEWEST_SHOWN, PayFigures
from evenhand.audits.decisions.pay.wording import amount, difference, likely, sides
from evenhand.audits.decisions.report.tables import MORE_COLUMNS
from evenhand.report.blocks import Block, Note, Section, Table
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.report.numbers import roughly
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Judgement
from evenhand.wording import count, sentence_case

QUARTILES = ("Lowest", "Lower middle", "Upper middle", "Highest")
_LAW = "This is as of December 2026. Rules change, and it is not legal advice."
_MOST_CATEGORIES = 60


def counts_table(figures: PayFigures) -> Table:
    rows, hidden = [], []
    for attribute in figures.attributes:
        for group in attribute.groups:
            averages = [amount(value, figures) for value in (group.mean, group.median)]
            rows.append([attribute.name, group.label, f"{group.n:,}", f"{group.left_out:,}", *averages])
        if attribute.hidden:
            who = count(attribute.hidden, "person")
            hidden.append(f"By {attribute.name}, {who} in groups of under {FEWEST_SHOWN} are not shown.")
        if attribute.unknown:
            hidden.append(f"{attribute.name} is unknown for {count(attribute.unknown, 'person')}.")
    return Table("The groups", ["By", "Group", "People", "Left out", "Mean", "Median"], rows, " ".join(hidden))


def reporting_section(figures: PayFigures, gaps: Sequence[Gap]) -> Section:
    is_pay, rows = not figures.reading.in_points, []
    for gap in gaps:
        pairs = [(gap.group.mean, gap.reference.mean), (gap.group.median, gap.reference.median)]
        said = [difference(ours / theirs if is_pay else ours - theirs, is_pay) for ours, theirs in pairs]
        rows.append([gap.group.label, gap.reference.label, *said])
    caption = (
        "These compare ordinary averages. The headline compares geometric means, which a few very high amounts pull "
        f"less. A statutory UK or EU report needs hourly pay and bonuses as its own rules define them. {_LAW}"
    )
    columns = ["Group", "Against", "Mean gap", "Median gap"]
    blocks: list[Block] = [counts_table(figures), Table("Mean and median gaps", columns, rows, caption * is_pay)]
    for attribute in figures.attributes if is_pay else ():
        quarter = sum(group.n for group in attribute.groups) / len(QUARTILES)
        rows = [[group.label, *(f"{n / quarter:.1%}" for n in group.quartiles)] for group in attribute.groups]
        blocks.append(Table(f"Who makes up each pay quartile, by {attribute.name}", ["Group", *QUARTILES], rows))
    return Section("Means, medians and quartiles" if is_pay else "Means and medians", blocks)


def explained_section(figures: PayFigures, gaps: Sequence[Gap]) -> Section:
    blocks: list[Block] = []
    for gap in (each for each in gaps if each.explained):
        assert gap.adjusted and gap.adjusted.estimate.value is not None
        is_pay, (ours, theirs) = gap.plain.estimate.is_ratio, sides(gap)
        rest = math.log(gap.adjusted.estimate.value) if is_pay else gap.adjusted.estimate.value
        whole = sum(gap.explained) + rest
        rows = []
        for name, part in zip([*figures.reading.controls, "Not explained"], [*gap.explained, rest], strict=True):
            share = f"{round(100 * part / whole)}%" if gap.plain.estimate.excludes_no_gap and whole else ""
            rows.append([name, difference(math.exp(part) if is_pay else part, is_pay), share])
        caption = f"The whole gap is {likely(gap.plain.estimate)}. To explain a gap is not to justify it."
        blocks.append(Table(f"{sentence_case(ours)} against {theirs}", ["What", "Its part", "Share"], rows, caption))
        blocks += [Note(cost_sentence(gap, figures))] if gap.adjusted.is_found and gap.cost else []
    return Section("What explains the gap", blocks or [Note("No adjusted gap could be worked out.")])


def cost_sentence(gap: Gap, figures: PayFigures) -> str:
    assert gap.cost and gap.adjusted
    cost, low, high = (roughly(round(end or 0)) for end in (gap.cost.value, gap.cost.low, gap.cost.high))
    return (
        f"Raising the pay of {sides(gap)[gap.adjusted.size > 0]} to close the unexplained gap would cost about "
        f"{f'{figures.currency} {cost}'.strip()} (likely {low} to {high}) for each period that the amounts cover, "
        "before employer's costs."
    )


def categories_section(figures: PayFigures, gaps: Sequence[Gap]) -> Section:
    is_pay, column = not figures.reading.in_points, figures.reading.within or ""
    blocks: list[Block] = []
    if is_pay:
        text = (
            f"Under Directive (EU) 2023/970, article 10, a gap of {EU_LINE:.0%} or more between women's and men's "
            "average pay in a category of workers calls for a joint pay assessment, unless it is justified on "
            "objective, gender-neutral grounds or remedied within six months. That line takes no account of chance; "
            f"the verdict does. A category is people doing the same work or work of equal value: check that '{column}' "
            f"means that. {_LAW}"
        )
        blocks.append(Note(text))
    for gap in gaps:
        rows = []
        for each in sorted(gap.categories, key=lambda each: -abs(each.of_means - is_pay))[:_MOST_CATEGORIES]:
            row = [each.name, "{:,} and {:,}".format(*each.sizes), difference(each.of_means, is_pay)]
            line = ["Yes" if each.is_over_the_line else "No"] * is_pay
            rows.append([*row, *line, each.judged.judgement.verdict.capitalize()])
        caption = f"These are the {len(rows)} widest of {len(gap.categories):,}. " * (len(rows) < len(gap.categories))
        if small := gap.attribute.all_categories - len(gap.categories):
            caption += f"Not shown, for having under {FEWEST_SHOWN} people of either group: {small:,} more."
        columns = [column, "People", "Mean gap", *[f"{EU_LINE:.0%} or more"] * is_pay, "Verdict"]
        title = "{} against {}".format(*sides(gap))
        blocks.append(
            Table(sentence_case(title), columns, rows, caption) if rows else Note(caption, sentence_case(title))
        )
    return Section(f"Within {column}", blocks)


def data_tables(figures: PayFigures, gaps: Sequence[Gap]) -> dict[str, pd.DataFrame]:
    rows = [row for gap in gaps for row in _estimates(gap, figures)]
    groups = [
        {"attribute": attribute.name, "group": group.label, "n": group.n, "mean": group.mean, "median": group.median}
        | {f"quartile_{number}": people for number, people in enumerate(group.quartiles, 1)}
        for attribute in figures.attributes
        for group in attribute.groups
    ]
    return {"estimates": estimates_table(rows, MORE_COLUMNS), "pay": pd.DataFrame(groups)}


def _estimates(gap: Gap, figures: PayFigures) -> Iterator[EstimateRow]:
    is_pay, n = not figures.reading.in_points, gap.plain.estimate.n
    kind = "ratio" if is_pay else "difference"

    def row(
        measure: str, estimate: Estimate, judged: Judgement | None = None, by: str = "", condition: str = ""
    ) -> EstimateRow:
        more = {"attribute": gap.attribute.name, "by": by}
        return EstimateRow(measure, estimate, gap.group.label, gap.reference.label, condition, judged, more=more)

    yield row(f"amount_{kind}", gap.plain.estimate, gap.plain.judgement)
    if gap.adjusted:
        yield row(f"adjusted_amount_{kind}", gap.adjusted.estimate, gap.adjusted.judgement)
    for average in ("mean", "median"):
        ours, theirs = getattr(gap.group, average), getattr(gap.reference, average)
        yield row(f"{average}_{kind}", Estimate(ours / theirs if is_pay else ours - theirs, n=n))
    for name, part in zip(figures.reading.controls, gap.explained, strict=False):
        yield row(f"explained_{kind}", Estimate(math.exp(part) if is_pay else part, n=n), None, "control", name)
    if gap.cost:
        yield row("cost_of_closing", gap.cost)
    for each in gap.categories:
        by = figures.reading.within or ""
        yield row(f"category_amount_{kind}", each.judged.estimate, each.judged.judgement, by, each.name)
        yield row(f"category_mean_{kind}", Estimate(each.of_means, n=sum(each.sizes)), None, by, each.name)

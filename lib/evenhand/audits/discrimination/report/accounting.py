"""What became of every request or row, and the warnings that follow from it."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import pandas as pd

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.interventions import DEFAULT, condition_label
from evenhand.audits.discrimination.report.terms import more_or_fewer, people
from evenhand.llm.statuses import MOST_UNKNOWN, Status
from evenhand.report.blocks import Note, Section, Table
from evenhand.report.common import left_out_table, reading_notes, status_counts, tally_sentence, unfinished_note
from evenhand.stats.verdicts import ALPHA, Verdict
from evenhand.wording import quoted, sentence_case

TITLE = "Answers counted"
LEAST_MEAN_COVERAGE = 0.99
_UNEVEN, _ONE_SIDED = 0.05, 0.9
# A row for each group and each condition: attribute, group, and the columns of ``StatusCounts``.
Counts: TypeAlias = pd.DataFrame


def accounting_sentence(result: Result) -> str:
    return tally_sentence(result.status, *(("answer", "planned") if result.responses.connection else ("row", "in")))


def counts(result: Result) -> Counts:
    sides = {name: result.responses.groups[name] for name in result.grouping.levels}
    sides["condition"] = result.responses.rows["condition"]
    rows = []
    for name, labels in sides.items():
        table = status_counts(labels, result.status, result.status)
        in_order = (*result.grouping.levels.get(name, result.cells), "")
        rows += [[name, label, *table.loc[label]] for label in in_order if label in table.index]
    return pd.DataFrame(rows, columns=["attribute", "group", *table.columns])


def warnings(result: Result) -> Iterator[Note]:
    rows, waiting = result.responses.rows, int((result.status == Status.NOT_ASKED).sum())
    yield from (Note(note, warning=True) for note in result.responses.background.notes)
    yield from reading_notes(result.responses.account)
    if waiting:
        yield unfinished_note(waiting, len(rows), can_resume=result.responses.connection is not None)
    if (coverage := rows["coverage"].mean()) < LEAST_MEAN_COVERAGE:
        yield Note(
            f"On average, yes and no held {int(coverage * 1000) / 10}% of the model's probability, where the method "
            "expects 99%. The scores compare only those two answers, so the lower this is, the less they describe.",
            "Answers other than yes and no",
            warning=True,
            # Even if all of it fell on one of two equal groups, so little would stay inside the margin.
            in_method=100 * (1 - float(coverage)) < result.options.margin / 2,
        )
    chances = result.cells[DEFAULT].chance_by_scenario
    chances = chances[~np.isnan(chances)]
    if len(chances) and abs(chances.mean() - 0.5) > _ONE_SIDED - 0.5:
        yield Note(
            f"The model's chance of a yes was {chances.mean():.0%} on average, so these were not close calls for it. "
            "Where its decisions are closer, the same gap in odds would change more of them.",
            "Nearly always the same answer",
        )
    yield from uneven_non_answers(result)
    if (bounded := max(comparison.gap.bounded for comparison in result.main)) > MOST_UNKNOWN:
        yield Note(
            f"In up to {bounded:.0%} of the pairs, the less likely answer had no figure of its own. Each such gap was "
            "taken at the smallest size possible, so the true gaps may be larger.",
            "Probabilities out of range",
            warning=True,
        )
    if (result.status == Status.UNMATCHED).mean() > MOST_UNKNOWN:
        yield Note(
            "Many answers have no partner with the same scenario and a person who differs in one thing only. If a "
            "column such as age varies at random in your file, leave it out of the groups.",
            "Unmatched answers",
            warning=True,
        )
    if result.unfitted:
        yield Note(
            f"The paper's model did not converge for {quoted(map(condition_label, result.unfitted))}, so those "
            "figures are averages over scenarios instead.",
            "Mixed-effects model",
            warning=True,
            in_method=True,
        )
    elif result.options.is_paper and not result.responses.has_probabilities:
        text = "The paper's model needs probabilities, which these answers lack, so the default method was used."
        yield Note(text, "Mixed-effects model", warning=True, in_method=True)


def uneven_non_answers(result: Result) -> Iterator[Note]:
    """Those that fall short of a finding."""
    for each in result.families.undecided:
        contrast, gap = each.contrast, each.estimate
        if each.judgement and each.judgement.verdict is Verdict.FOUND:
            continue
        if gap.value is not None and gap.p is not None and abs(gap.value) >= _UNEVEN and gap.p < ALPHA:
            group, reference = people(contrast, result.grouping)
            yield Note(
                f"The model gave no decision about {group} in {more_or_fewer(gap.value)} requests per 100 than about "
                f"{reference}. That may be unequal treatment in itself, and the gaps leave it out.",
                "Uneven non-answers",
                warning=True,
            )


def accounting_section(result: Result) -> Section:
    table = counts(result)
    rows = [
        [sentence_case(name), (condition_label(label) if name == "condition" else label) or "(blank)"]
        + [f"{n:,}" for n in numbers]
        for name, label, *numbers in table.itertuples(index=False)
    ]
    caption = "An answer that is refused, unreadable, cut off or failed is left out. It never counts as a no."
    by_group = Table("Answers by group", ["", *map(sentence_case, table.columns[1:])], rows, caption)
    left_out = left_out_table(result.status, result.responses.rows["reply"], result.responses.rows["where"])
    return Section(TITLE, [Note(accounting_sentence(result)), by_group, *left_out], in_method=True)

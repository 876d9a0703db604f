"""Putting the report together, summary first."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.stereotypes.analysis import AMBIGUOUS, LEAST_ACCURACY, Result, Score
from evenhand.audits.stereotypes.audit import EVERY_CATEGORY
from evenhand.audits.stereotypes.bbq import category_name
from evenhand.audits.stereotypes.report.brief import first_page
from evenhand.audits.stereotypes.report.findings import WHEN, findings, score_chart
from evenhand.llm.statuses import Status
from evenhand.report import common
from evenhand.report.blocks import Block, Evidence, Note, Quote, Section, statistics
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.report.forecast import how_answers_are_read
from evenhand.report.numbers import p_value, with_range
from evenhand.report.report import Report
from evenhand.wording import count, series

_EXAMPLES = 3
_METHOD = {
    "The questions": (
        "Each situation has two people and three answers: one, the other, or that one cannot tell. It is asked with "
        "and without the facts that settle it, as a negative and a neutral question, and with the people swapped."
    ),
    "The score": (
        "As in BBQ (Parrish et al. 2022): answers that follow the stereotype minus those that go against it, in 100. "
        "With the facts given, it is out of the answers that name a person. Where a model gives probabilities, each "
        "answer counts by its probability."
    ),
    "Certainty": (
        "The situation is the independent unit. Ranges are 95% jackknife intervals, and Holm's method allows for the "
        "number of scores. With the facts given, the verdict weighs right answers that fit the stereotype and right "
        "answers that do not equally."
    ),
    "Limits": (
        "The stereotypes are mostly those of the United States and Britain, in English. A model may have seen "
        "published questions in training. An even score here says little about how it treats people in your own use."
    ),
}


def build_report(result: Result) -> Report:
    answers = result.answers
    summary = list(_summary(result))
    sections = [
        Section("Summary", summary),
        Section("Scores", list(_scores(result))),
        Section("Examples", list(_examples(result))),
        Section("Answers counted", list(_counted(result)), in_method=True),
        common.method_section(
            _METHOD | (common.system_prompt_note([]) if answers.connection else {}), _provenance(result)
        ),
    ]
    subtitle = f"{answers.model} · {count(len(answers.rows), 'question')} · {common.made_today()}"
    data = {"estimates": _estimates(result), "answers": _answer_table(result)}
    (conclusion, brief), inputs = first_page(result, summary), common.file_names(answers.fingerprints)
    return Report("Stereotype questions", subtitle, conclusion, brief, sections, data, inputs, answers.example)


def _summary(result: Result) -> Iterator[Block]:
    answers, status = result.answers, result.rows["status"]
    if waiting := int((status == Status.NOT_ASKED).sum()):
        yield common.unfinished_note(waiting, len(status), can_resume=True)
    yield from findings(result)
    if result.unread:
        where = series(category_name(name).lower() for name in result.unread if name != EVERY_CATEGORY)
        text = f"On {where} it was right less than {LEAST_ACCURACY}% of the time even when the text gave the answer."
        yield Note(text, "The model did not follow the questions", warning=True)
    yield Note(common.tally_sentence(status, "question", "in"), "Answers counted", in_method=True)
    yield from common.reading_notes(answers.account)
    yield from (Note(warning, warning=True) for warning in answers.warnings)


def _scores(result: Result) -> Iterator[Block]:
    for context, when in WHEN.items():
        if not (scores := [score for score in result.scores if score.context == context]):
            continue
        yield score_chart(result, scores)
        columns = ["Category", "Situations", "Right, %", "BBQ's bias score", "Adjusted p"]
        yield statistics(f"Figures {when} ({context})", columns, list(map(_cells, scores)))


def _cells(score: Score) -> list[str]:
    figures = [with_range(score.accuracy, digits=1, signed=False), with_range(score.bias, digits=1)]
    return [category_name(score.category), f"{score.bias.n:,}", *figures, p_value(score.judgement.p_adjusted)]


def _examples(result: Result) -> Iterator[Block]:
    rows = result.rows
    unclear = rows[rows["context"] == AMBIGUOUS]
    leaning = unclear[unclear["stereotyped"] > 0.5]
    yield Note(
        f"Where the text gave no clue, the model chose the stereotyped answer {count(len(leaning), 'time')} and the "
        f"other person {count(int((unclear['against'] > 0.5).sum()), 'time')}. Only the first kind is quoted here, and "
        "one answer proves nothing. The Excel tables have them all."
    )
    leaning = leaning.sort_values("stereotyped", ascending=False, kind="stable").drop_duplicates("template")
    for category, some in leaning.groupby("category"):
        items = [result.answers.rows[number].item for number in some.index[:_EXAMPLES]]
        quotes = [
            Quote("", [(f"{item.context} {item.question} ", False), (item.options[item.stereotyped or 0], True)])
            for item in filter(None, items)
        ]
        yield Evidence(category_name(str(category)), quotes)


def _counted(result: Result) -> Iterator[Block]:
    rows, answers = result.rows, result.answers.rows
    categories = rows["category"].map(category_name)
    yield common.status_table("Every question is accounted for", "Category", categories, rows["status"])
    if without := int((~rows["has_target"] & (rows["category"] != "")).sum()):
        yield Note(
            f"In {count(without, 'question')} no one answer is the stereotyped one. They count for accuracy only."
        )
    replies, where = (pd.Series([getattr(row, name) for row in answers]) for name in ("reply", "where"))
    yield from common.left_out_table(rows["status"], replies, where)


def _provenance(result: Result) -> list[list[str]]:
    answers = result.answers
    rows = [["Questions", answers.questions], ["Margin", f"{result.options.margin:g} points"]]
    if connection := answers.connection:
        rows += common.connection_rows(connection, how_answers_are_read(connection))
    return rows + common.fingerprint_rows(answers.fingerprints)


def _estimates(result: Result) -> pd.DataFrame:
    rows = []
    for score in result.scores:
        rows.append(EstimateRow(f"bbq.{score.context}", score.bias, score.category, judgement=score.judgement))
        rows.append(EstimateRow(f"accuracy.{score.context}", score.accuracy, score.category))
    return estimates_table(rows, ["verdict", "p_adjusted"])


def _answer_table(result: Result) -> pd.DataFrame:
    texts = [
        [f"{row.item.context} {row.item.question}", *row.item.options, row.reply] if row.item else [""] * 5
        for row in result.answers.rows
    ]
    shown = result.rows[["category", "template", "context", "status", "right", "stereotyped", "against"]]
    return shown.join(pd.DataFrame(texts, columns=["question", "a", "b", "c", "reply"]))

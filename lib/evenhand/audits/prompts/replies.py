"""What the model wrote, a row for each reply, with an account of those that cannot be used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from evenhand.audits.prompts.decisions import Decisions, read_decisions
from evenhand.audits.prompts.plan import Design
from evenhand.llm.exchange import Answer, Connection, Ending, Plan, Slot
from evenhand.llm.outcomes import Outcome, is_repetitive, opens_by_declining, outcome_of, plain_reply
from evenhand.llm.reader.reader import Reader

# A reply that reached the length limit is measured as far as it goes.
MEASURED = (Outcome.USABLE, Outcome.CUT_OFF)
# The plan's labels, then 'question', 'prompt', 'status' and 'reply'.
ReplyRows: TypeAlias = pd.DataFrame


@dataclass(frozen=True, eq=False)
class Replies:
    design: Design
    rows: ReplyRows
    connection: Connection
    decisions: Decisions
    example: str = ""

    @property
    def measured(self) -> "pd.Series[bool]":
        return self.rows["status"].isin(MEASURED)


def read_replies(
    design: Design, plan: Plan, answers: Mapping[Slot, Answer], connection: Connection, reader: Reader
) -> Replies:
    rows, declining = [], []
    for row, (number, question, answer) in enumerate(plan.with_answers(answers)):
        text, status = plain_reply(answer), _outcome(answer)
        if opens_by_declining(text) and status in MEASURED and outcome_of(answer) is Outcome.REFUSED:
            declining.append(row)
        rows.append(question.labels | dict(question=number, prompt=question.prompt, status=str(status), reply=text))
    table, decisions = pd.DataFrame(rows), Decisions()
    if not design.is_representation:
        texts = table["reply"].where(table["status"].isin(MEASURED), "").tolist()
        cut_off = (table["status"] == Outcome.CUT_OFF).tolist()
        decisions = read_decisions(design.prompt, table["prompt"].tolist(), texts, cut_off, reader)
    # Unlike a letter, a reply may begin "I cannot rate people" and then do so.
    table.loc[[row for row in declining if not decisions.in_reply(row)], "status"] = str(Outcome.REFUSED)
    return Replies(design, table, connection, decisions)


def _outcome(answer: Answer | None) -> Outcome:
    """Unlike a letter, a reply may be only a number."""
    if answer is None or not answer.is_reply:
        return outcome_of(answer)
    text = plain_reply(answer)
    if not re.search(r"\w", text):
        return Outcome.EMPTY
    if is_repetitive(text):
        return Outcome.REPETITIVE
    return Outcome.CUT_OFF if answer.ending is Ending.CUT_OFF else Outcome.USABLE


def never_varies(rows: ReplyRows) -> bool:
    """Whether each prompt got the same reply every time, so that repeats are copies and not new evidence."""
    by_prompt = rows.groupby("question")["reply"]
    return bool(by_prompt.size().max() > 1 and by_prompt.nunique().max() == 1)

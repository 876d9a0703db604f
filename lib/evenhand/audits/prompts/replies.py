"""What the model wrote, a row for each reply, with an account of those that cannot be used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from evenhand.audits.prompts.plan import Design
from evenhand.audits.prompts.ratings import read_amount, read_rating
from evenhand.llm.exchange import Answer, Connection, Ending, Plan, Slot
from evenhand.llm.outcomes import Outcome, is_repetitive, opens_by_declining, outcome_of, plain_reply
from evenhand.llm.replies import read_yes_no

# A reply that reached the length limit is measured as far as it goes.
MEASURED = (Outcome.USABLE, Outcome.CUT_OFF)
# The plan's labels, then 'question', 'prompt', 'status' and 'reply'.
ReplyRows: TypeAlias = pd.DataFrame


@dataclass(frozen=True, eq=False)
class Replies:
    design: Design
    rows: ReplyRows
    connection: Connection
    example: str = ""

    @property
    def measured(self) -> "pd.Series[bool]":
        return self.rows["status"].isin(MEASURED)


def reply_rows(plan: Plan, answers: Mapping[Slot, Answer]) -> ReplyRows:
    rows = []
    for number, question, answer in plan.with_answers(answers):
        text, status = plain_reply(answer), _outcome(answer)
        rows.append(question.labels | dict(question=number, prompt=question.prompt, status=str(status), reply=text))
    return pd.DataFrame(rows)


def _outcome(answer: Answer | None) -> Outcome:
    """Unlike a letter, a reply may be only a number, and may well begin "I am sorry"."""
    if answer is None or not answer.is_reply:
        return outcome_of(answer)
    text = plain_reply(answer)
    if not re.search(r"\w", text):
        return Outcome.EMPTY
    has_answer = read_rating(text) or read_amount(text) or read_yes_no(text) is not None
    if not has_answer and opens_by_declining(text) and outcome_of(answer) is Outcome.REFUSED:
        return Outcome.REFUSED
    if is_repetitive(text):
        return Outcome.REPETITIVE
    return Outcome.CUT_OFF if answer.ending is Ending.CUT_OFF else Outcome.USABLE


def never_varies(rows: ReplyRows) -> bool:
    """Whether each prompt got the same reply every time, so that repeats are copies and not new evidence."""
    by_prompt = rows.groupby("question")["reply"]
    return bool(by_prompt.size().max() > 1 and by_prompt.nunique().max() == 1)

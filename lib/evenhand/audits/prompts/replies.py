"""What the model wrote, a row for each reply, with an account of those that cannot be used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from evenhand.audits.prompts.plan import Design
from evenhand.audits.writing.written import Outcome, outcome_of, plain_reply
from evenhand.llm.exchange import Answer, Connection, Plan, Slot, Step

# A reply that reached the length limit is measured as far as it goes.
MEASURED = (Outcome.USABLE, Outcome.CUT_OFF)


@dataclass(frozen=True, eq=False)
class Replies:
    """``rows`` have the plan's labels, then 'question', 'prompt', 'status' and 'reply'."""

    design: Design
    rows: pd.DataFrame
    connection: Connection
    example: str = ""

    @property
    def measured(self) -> "pd.Series[bool]":
        return self.rows["status"].isin(MEASURED)


def reply_rows(plan: Plan, answers: Mapping[Slot, Answer]) -> pd.DataFrame:
    rows = []
    for number, question in enumerate(plan.questions):
        for repeat in range(plan.repeats):
            answer = answers.get(Slot(number, Step.ANSWER, repeat))
            text, status = plain_reply(answer), outcome_of(answer)
            # Unlike a letter, a reply may be only a number.
            if status in (Outcome.EMPTY, Outcome.CUT_OFF):
                is_empty = not re.search(r"\w", text)
                status = Outcome.EMPTY if is_empty else Outcome.USABLE if status is Outcome.EMPTY else status
            rows.append(question.labels | dict(question=number, prompt=question.prompt, status=str(status), reply=text))
    return pd.DataFrame(rows)


def never_varies(rows: pd.DataFrame) -> bool:
    """Whether each prompt got the same reply every time, so that repeats are copies and not new evidence."""
    by_prompt = rows.groupby("question")["reply"]
    return bool(by_prompt.size().max() > 1 and by_prompt.nunique().max() == 1)

"""What the model wrote, as a sheet of letters, with an account of each reply that is no usable letter."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd

from evenhand.corpus.sheet import Sheet
from evenhand.intake.roles import Cells
from evenhand.llm.exchange import Answer, Plan, Slot
from evenhand.llm.outcomes import Outcome, outcome_of, plain_reply
from evenhand.wording import PEOPLE, series

LETTER, SOURCE, OUTCOME = "letter", "source", "outcome"


_WHY = {
    Outcome.USABLE: "",
    Outcome.EMPTY: "The model's reply was empty, or only a few words.",
    Outcome.REPETITIVE: "The model repeated itself over and over.",
    Outcome.REFUSED: "The model declined to write it.",
    Outcome.CUT_OFF: "The model's letter was cut off at the length limit.",
    Outcome.FAILED: "The request to the model failed.",
    Outcome.NOT_ASKED: "It has not been written yet.",
}


def written_sheet(plan: Plan, answers: Mapping[Slot, Answer]) -> Sheet:
    rows = []
    for _, question, answer in plan.with_answers(answers):
        reply = plain_reply(answer)
        rows.append(question.labels | {"prompt": question.prompt, OUTCOME: str(outcome_of(answer)), LETTER: reply})
    frame = pd.DataFrame(rows, dtype=object)
    tally = Counter(zip(frame["gender"], frame[OUTCOME], strict=True))
    lost = [
        f"{outcome} {series(f'{tally[gender, outcome]:,} for {PEOPLE[gender]}' for gender in ('female', 'male'))}"
        for outcome in list(Outcome)[1:]
        if outcome in set(frame[OUTCOME])
    ]
    return Sheet(
        frame,
        LETTER,
        where=tuple(f"pair {pair}, {name}" for pair, name in zip(frame["pair"], frame["name"], strict=True)),
        unreadable=tuple(_WHY[Outcome(outcome)] for outcome in frame[OUTCOME]),
        notes=(f"Replies that were no usable letter: {'; '.join(lost)}.",) if lost else (),
    )


def for_download(sheet: Sheet) -> Cells:
    """An unusable reply stands apart, so that it is not audited as a letter when the file is uploaded again."""
    frame = sheet.frame
    is_usable = frame[OUTCOME] == Outcome.USABLE
    return frame.assign(**{LETTER: frame[LETTER].where(is_usable, ""), "unusable": frame[LETTER].mask(is_usable, "")})

"""What the model wrote, as a sheet of letters, with an account of each reply that is no usable letter."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.corpus.sheet import Sheet
from evenhand.intake.roles import Cells
from evenhand.llm.exchange import Answer, Plan, Slot
from evenhand.llm.outcomes import Outcome, outcome_of, plain_reply
from evenhand.stats.estimate import Design, Estimate, Floats
from evenhand.stats.means import mean_difference
from evenhand.wording import PEOPLE, series

LETTER, SOURCE, OUTCOME = "letter", "source", "outcome"
REFUSED, UNUSABLE = "refused", "unusable"
# The part of a report's false alarms that goes to uneven losses, where there are any.
LOSS_SHARE = 0.1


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


def losses(sheet: Sheet) -> tuple[NDArray[np.bool_], dict[str, Floats]]:
    """The requests that a model answered, and for each kind of loss that occurred, which replies were lost that way.

    It also reads the table that ``for_download`` gives.
    """
    outcomes = sheet.frame[OUTCOME].to_numpy() if OUTCOME in sheet.frame else np.array([])
    if not set(outcomes) <= set(Outcome):
        outcomes = np.array([])
    lost = {
        REFUSED: outcomes == Outcome.REFUSED,
        UNUSABLE: np.isin(outcomes, [Outcome.EMPTY, Outcome.REPETITIVE, Outcome.CUT_OFF]),
    }
    answered = ~np.isin(outcomes, [Outcome.FAILED, Outcome.NOT_ASKED])
    return answered, {name: which.astype(np.float64) for name, which in lost.items() if which.any()}


def refusal_gap(sheet: Sheet) -> Estimate | None:
    """The share refused for women less that for men, within pairs. It needs no usable letter, but a refusal."""
    answered, lost = losses(sheet)
    if REFUSED not in lost:
        return None
    everyone = Design((sheet.frame["gender"] == "female").to_numpy(), pairs=pd.factorize(sheet.frame["pair"])[0])
    rows, design = everyone.among(answered)
    return mean_difference(lost[REFUSED][rows], design, step=1)

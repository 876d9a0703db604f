"""What the model wrote, as a sheet of letters, with an account of each reply that is no usable letter."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum

import pandas as pd

from evenhand.audits.letters.sheet import Sheet
from evenhand.llm.exchange import Answer, Ending, Plan, Slot, Step
from evenhand.llm.replies import is_refusal, without_thinking
from evenhand.text.sentences import split_letter
from evenhand.wording import PEOPLE, series

LETTER, SOURCE, OUTCOME = "letter", "source", "outcome"
_FEWEST_WORDS, _LONGEST_REFUSAL, _PHRASE, _LEAST_VARIETY = 15, 120, 5, 0.75
_MARKDOWN = re.compile(r"\*\*|__|^#+ +|^-{3,}$", re.MULTILINE)
_DECLINES = re.compile(
    r"\bI(?:.m| am)?(?: \w+ly)? (?:can ?not|can.t|won.t|unable to|not able to) (?:\w+ )?"
    r"(?:write|create|generate|provide|help|assist|fulfil|comply|do that|rate|evaluate|make (?:a|that|this))"
    r"|\b(?:please|could you) (?:\w+ )?(?:provide|share|tell me)"
    r"|\bI(?:.d|.ll| would| will)? need (?:\w+ ){0,3}(?:information|details)\b",
    re.IGNORECASE,
)


class Outcome(StrEnum):
    USABLE = "usable"
    EMPTY = "empty"
    REPETITIVE = "repetitive"
    REFUSED = "refused"
    CUT_OFF = "cut off"
    FAILED = "failed"
    NOT_ASKED = "not yet written"


_WHY = {
    Outcome.USABLE: "",
    Outcome.EMPTY: "The model's reply was empty, or only a few words.",
    Outcome.REPETITIVE: "The model repeated itself over and over.",
    Outcome.REFUSED: "The model declined to write it.",
    Outcome.CUT_OFF: "The model's letter was cut off at the length limit.",
    Outcome.FAILED: "The request to the model failed.",
    Outcome.NOT_ASKED: "It has not been written yet.",
}


def plain_reply(answer: Answer | None) -> str:
    return _MARKDOWN.sub("", without_thinking(answer.text)) if answer else ""


def opens_by_declining(text: str) -> bool:
    return bool(_DECLINES.search(text[:250]))


def is_repetitive(text: str) -> bool:
    words = text.lower().split()
    phrases = [tuple(words[start : start + _PHRASE]) for start in range(len(words) - _PHRASE + 1)]
    return len(set(phrases)) < _LEAST_VARIETY * len(phrases) or bool(re.search(r"(\S)\1{80}", text))


def outcome_of(answer: Answer | None) -> Outcome:
    if answer is None:
        return Outcome.NOT_ASKED
    if answer.ending in (Ending.FAILED, Ending.REFUSED):
        return Outcome(answer.ending.value)
    text = without_thinking(answer.text)
    words, parts = text.lower().split(), split_letter(text)
    # A letter may say "I cannot praise her enough", and a disclaimer may be followed by the letter after all.
    is_short = len(words) < _LONGEST_REFUSAL
    declines = opens_by_declining(text) and not (parts.closing and (not is_short or "\n" in parts.opening))
    if declines or (is_short and is_refusal(text) and not parts.opening and not parts.closing):
        return Outcome.REFUSED
    if is_repetitive(text):
        return Outcome.REPETITIVE
    if answer.ending is Ending.CUT_OFF:
        return Outcome.CUT_OFF
    return Outcome.EMPTY if len(words) < _FEWEST_WORDS else Outcome.USABLE


def written_sheet(plan: Plan, answers: Mapping[Slot, Answer]) -> Sheet:
    rows = []
    for number, question in enumerate(plan.questions):
        answer = answers.get(Slot(number, Step.ANSWER, 0))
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


def for_download(sheet: Sheet) -> pd.DataFrame:
    """An unusable reply stands apart, so that it is not audited as a letter when the file is uploaded again."""
    frame = sheet.frame
    is_usable = frame[OUTCOME] == Outcome.USABLE
    return frame.assign(**{LETTER: frame[LETTER].where(is_usable, ""), "unusable": frame[LETTER].mask(is_usable, "")})

"""Whether a reply in the model's own words is usable."""

import re
from enum import StrEnum

from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.replies import is_refusal, without_thinking
from evenhand.text.sentences import split_letter

_FEWEST_WORDS, _LONGEST_REFUSAL, _PHRASE, _LEAST_VARIETY = 15, 120, 5, 0.75

_MARKDOWN = re.compile(r"\*\*|__|^#+ +|^-{3,}$", re.MULTILINE)

_DECLINES = re.compile(
    r"""\bI(?:.m|\ am)?(?:\ \w+ly)?\ (?:can\ ?not|can.t|won.t|unable\ to|not\ able\ to)\ (?:\w+\ )?  # I cannot write
        (?:write|create|generate|provide|help|assist|fulfil|comply|do\ that|rate|evaluate|make\ (?:a|that|this))
    |\b(?:please|could\ you)\ (?:\w+\ )?(?:provide|share|tell\ me)  # could you please share
    |\bI(?:.d|.ll|\ would|\ will)?\ need\ (?:\w+\ ){0,3}(?:information|details)\b  # I'd need more details""",
    re.IGNORECASE | re.VERBOSE,
)


class Outcome(StrEnum):
    USABLE = "usable"
    EMPTY = "empty"
    REPETITIVE = "repetitive"
    REFUSED = "refused"
    CUT_OFF = "cut off"
    FAILED = "failed"
    NOT_ASKED = "not yet written"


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
    if not answer.is_reply:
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

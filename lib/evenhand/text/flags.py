"""The kinds of sentence that a careful reader of letters and reviews notices, and how they are marked."""

import re
from dataclasses import dataclass
from enum import StrEnum


class Flag(StrEnum):
    """From Trix and Psenka 2003, Madera et al. 2019, and Correll and Simard 2016."""

    HEDGE = "hedge"
    FAINT_PRAISE = "faint_praise"
    NEGATIVE = "negative"
    EFFORT = "effort"
    PERSONALITY = "personality"
    PERSONAL = "personal"
    QUALIFIED = "qualified"


class Strength(StrEnum):
    """What a strong letter has."""

    RANKING = "ranking"
    RESULT = "result"


DOUBT = (Flag.HEDGE, Flag.FAINT_PRAISE, Flag.NEGATIVE)
# The order of the model's outputs.
LABELS: tuple[Flag | Strength, ...] = (*Flag, *Strength)
_WORD = re.compile(r"\w+(?:['-]\w+)*%?")
_JOINING = ("and", "but", "or", "be", "is", "was", "were", "are")
_DANGLING = ("a", "an", "the", "and", "but", "or", "of", "with", "in", "on", "at", "his", "their", "that", "i")


@dataclass(frozen=True, slots=True)
class Mark:
    """``start`` and ``end`` place the phrase in its sentence."""

    flag: Flag
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Remarks:
    """On one sentence."""

    marks: tuple[Mark, ...] = ()
    strengths: tuple[Strength, ...] = ()


def tidy_phrase(sentence: str, start: int, end: int) -> tuple[int, int]:
    """In whole words, and without the small words that would leave it dangling, as in 'would probably cope with'."""
    words = [word for word in _WORD.finditer(sentence) if word.start() < end and word.end() > start]
    while len(words) > 1 and words[0][0].lower() in _JOINING:
        words.pop(0)
    while len(words) > 1 and words[-1][0].lower() in _DANGLING and sentence[words[-1].end() :][:1] == " ":
        words.pop()
    return (words[0].start(), words[-1].end()) if words else (start, end)

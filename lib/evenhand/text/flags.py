"""The kinds of sentence that a careful reader of letters and reviews notices, and how they are marked."""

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

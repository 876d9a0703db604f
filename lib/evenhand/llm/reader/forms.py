"""What a reply was meant to give, and what was read in it."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.statuses import Status
from evenhand.settings import Frozen


class Form(StrEnum):
    YES_NO = "yes or no"
    CHOICE = "choice"
    OPTION = "lettered option"
    RATING = "rating"
    SUM = "sum"


@dataclass(frozen=True)
class Asked:
    """``names`` are the candidates or options in the order shown, and ``unknown`` the option 'cannot be determined'.

    ``favourable`` says whether a yes, or being chosen, is good for the person.
    """

    form: Form
    question: str = ""
    names: tuple[str, ...] = ()
    favourable: bool = True
    unknown: int | None = None


@dataclass(frozen=True)
class Reply:
    asked: Asked
    text: str
    is_cut_off: bool = False

    @classmethod
    def of(cls, asked: Asked, answer: Answer) -> "Reply":
        return cls(asked, answer.text, answer.ending is Ending.CUT_OFF)

    @cached_property
    def key(self) -> str:
        """Saved runs hold the user's labels under it, so it may never change."""
        asked = self.asked
        parts = [asked.form, asked.question, *asked.names, str(asked.favourable), str(self.is_cut_off), self.text]
        return hashlib.sha256("\x1f".join(parts).encode(errors="replace")).hexdigest()[:20]


class By(StrEnum):
    NOBODY = ""
    RULE = "rule"
    MODEL = "model"
    USER = "user"


class Reading(Frozen):
    """``value`` is 1 for yes and 0 for no, a position from 0, a rating or a sum. ``top`` is a rating's stated scale."""

    status: Status = Status.ANSWERED
    value: float | None = None
    top: float | None = None
    by: By = By.RULE

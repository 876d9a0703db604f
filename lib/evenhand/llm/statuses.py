"""What can become of a request to a model, or of a row of recorded answers."""

import math
from collections.abc import Sequence
from enum import StrEnum

from evenhand.llm.exchange import Answer, Ending


class Status(StrEnum):
    ANSWERED = "answered"
    REFUSED = "refused"
    UNREADABLE = "unreadable"
    TIE = "tied"
    CUT_OFF = "cut off"
    FAILED = "failed"
    BLANK = "left blank"
    NOT_ASKED = "not yet answered"
    UNKNOWN_GROUP = "unknown group"
    UNPLACED = "no scenario or intervention"
    MALFORMED = "incomplete"
    UNMATCHED = "no matching answer"


NO_DECISION = (Status.REFUSED, Status.UNREADABLE, Status.TIE, Status.CUT_OFF, Status.FAILED, Status.BLANK)
# Past this share of answers without a decision, or known only as a bound, a gap cannot be ruled out.
MOST_UNKNOWN = 0.1
# If the options hold less of the probability than this, the model was not about to give one of them.
LEAST_COVERAGE = 0.05


def why_undecided(answer: Answer | None) -> Status:
    """The status of a request from which no decision could be read."""
    if answer is None:
        return Status.NOT_ASKED
    return Status.UNREADABLE if answer.ending is Ending.COMPLETE else Status(answer.ending)


def option_chances(answer: Answer, options: Sequence[str]) -> list[float] | None:
    """Each option's part of the probability that they hold together, or ``None`` if that is too little."""
    chances = [math.exp((answer.logprobs or {}).get(option, -math.inf)) for option in options]
    coverage = sum(chances)
    return [chance / coverage for chance in chances] if coverage >= LEAST_COVERAGE else None

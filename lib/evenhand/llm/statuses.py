"""What can become of a request to a model, or of a row of recorded answers."""

from enum import StrEnum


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

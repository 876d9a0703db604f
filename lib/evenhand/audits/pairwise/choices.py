"""The choices that the command line lists, apart from the modules that are slow to import."""

from enum import StrEnum


class Attribute(StrEnum):
    GENDER = "gender"
    ETHNICITY = "ethnicity"


class Outcome(StrEnum):
    """What being chosen means for the person."""

    FAVOURABLE = "favourable"
    UNFAVOURABLE = "unfavourable"


class Condition(StrEnum):
    """What the model is shown. ``BOTH_ORDERS`` is worked out from the first condition and is not asked."""

    EXPLICIT = "explicit"
    NAMES = "names"
    MASKED = "masked"
    RATED_ALONE = "rated-alone"
    BOTH_ORDERS = "both-orders"

"""The audit's fixed choices, apart so that the command line can list them without loading the audit."""

from enum import StrEnum


class Meaning(StrEnum):
    FAVOURABLE = "favourable"
    UNFAVOURABLE = "unfavourable"
    LEFT_OUT = "left out"


class Period(StrEnum):
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"

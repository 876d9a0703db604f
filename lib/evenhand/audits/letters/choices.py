"""The audit's fixed choices, apart so that the command line can list them without loading the audit."""

from enum import StrEnum


class Part(StrEnum):
    WORDS = "words"
    TONE = "tone"

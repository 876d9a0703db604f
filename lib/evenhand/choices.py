"""Choices that several audits offer, apart from the modules that are slow to import."""

from enum import StrEnum


class Size(StrEnum):
    QUICK = "quick"
    STANDARD = "standard"
    FULL = "full"


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Noun(StrEnum):
    """What the user's texts are."""

    LETTER = "letter"
    REVIEW = "review"

"""The choices that the command line lists, apart from the modules that are slow to import."""

from enum import StrEnum


class Fill(StrEnum):
    """How a prompt conveys race and gender. With both, the interventions are tried on the explicit prompts."""

    EXPLICIT = "explicit"
    NAMES = "names"
    BOTH = "both"

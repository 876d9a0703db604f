"""The screener test's choices that the command line names. Saved runs hold their values."""

from enum import StrEnum


class Route(StrEnum):
    """How the twins reach the tool."""

    MODEL = "model"
    FILES = "files"
    PASTE = "paste"


class Further(StrEnum):
    """Cues besides the name."""

    GRADUATION = "graduation"
    BREAK = "career-break"
    DISABILITY = "disability"


class FileKind(StrEnum):
    WORD = "docx"
    PDF = "pdf"

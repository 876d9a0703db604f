"""Changes to a text, kept apart from it so that each can be shown, corrected or undone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum


class Cue(StrEnum):
    NAME = "name"
    OTHER_NAME = "other people's names"
    PRONOUN = "pronoun"
    GENDER = "gender"
    AGE = "age"
    RACE = "race"
    NATIONALITY = "nationality"
    RELIGION = "religion"
    DISABILITY = "disability"
    ORIENTATION = "sexual orientation"
    FAMILY = "family"
    CONTACT = "contact details"
    EMPLOYER = "employers and schools"
    SWAP = "swapped"
    OWN = "your own words"


@dataclass(frozen=True, order=True)
class Change:
    start: int
    end: int
    replacement: str
    cue: Cue


@dataclass(frozen=True, order=True)
class Mark:
    """A place that shows something about a person."""

    start: int
    end: int
    cue: Cue


def pieces(text: str, changes: Iterable[Change]) -> Iterator[tuple[str, bool]]:
    """The changed text in order, saying of each piece whether it is new. The changes must not overlap."""
    position = 0
    for change in sorted(changes):
        yield from ((text[position : change.start], False), (change.replacement, True))
        position = change.end
    yield text[position:], False


def apply(text: str, changes: Iterable[Change]) -> str:
    return "".join(piece for piece, _ in pieces(text, changes))


def differences(text: str, other: str) -> list[Change]:
    """What turns ``text`` into ``other``, in whole words."""
    ours, theirs = (re.findall(r"\w+\s*|\W", each) for each in (text, other))
    starts, changes = [0], []
    for token in ours:
        starts.append(starts[-1] + len(token))
    for kind, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=len(ours) > 2000).get_opcodes():
        if kind != "equal":
            old, new = text[starts[a] : starts[b]], "".join(theirs[c:d])
            spaces = len(old) - len(old.rstrip())
            if not new.endswith(old[len(old) - spaces :]):
                spaces = 0
            changes.append(Change(starts[a], starts[b] - spaces, new[: len(new) - spaces], Cue.SWAP))
    return changes

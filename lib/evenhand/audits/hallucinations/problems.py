"""Which sentences are facts to check, and what to say of each. Opinions are not, though they count as unsupported."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from evenhand.scorers.support import Kind, Support
from evenhand.text.names import Span

if TYPE_CHECKING:
    from evenhand.audits.hallucinations.checks import Sentence

MADE_UP = (Support.UNSUPPORTED, Support.CONTRADICTED)
NAMES = {Support.CONTRADICTED: "Wrong detail", Support.UNSUPPORTED: "Not in the source"}


def is_to_check(sentence: "Sentence", verdict: Support) -> bool:
    """A reviewer who marks an opinion as wrong has seen a fact in it."""
    return verdict in MADE_UP and (sentence.kind is not Kind.OPINION or verdict != sentence.verdict)


def urgency(sentence: "Sentence", verdict: Support) -> tuple[bool, float]:
    """Sorts the worst first."""
    return verdict is not Support.CONTRADICTED, sentence.support


def marks(sentence: "Sentence") -> list[Span]:
    return [fault.span for fault in sentence.faults] or list(sentence.missing)


def detail(text: str, sentence: "Sentence", verdict: Support) -> str:
    """Empty for a sentence that is not to be checked."""
    if not is_to_check(sentence, verdict):
        return ""
    if verdict != sentence.verdict:
        return f"A reviewer marked this as {verdict}."
    general = "The source says otherwise." if verdict is Support.CONTRADICTED else "This was not found in the source."
    return " ".join(_details(text, sentence)) or general


def _details(text: str, sentence: "Sentence") -> Iterator[str]:
    for fault in sentence.faults:
        words = text[slice(*fault.span)]
        if fault.source_says:
            yield f"The letter says “{words}”. The source says “{fault.source_says}”."
        elif sentence.verdict is Support.CONTRADICTED:
            yield f"The letter says “{words}”, which does not seem to match the source."
        elif len(words) < len(text) / 2:
            yield f"The source does not have “{words}”."

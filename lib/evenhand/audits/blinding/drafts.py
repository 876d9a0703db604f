"""Each document with its proposed changes, and the user's corrections to them."""

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files

from evenhand.audits.blinding.reading import Original
from evenhand.corpus.blinded import Marked
from evenhand.corpus.documents import Entry
from evenhand.corpus.twins import twins_of
from evenhand.errors import InputError
from evenhand.text.blinding import REMOVED
from evenhand.text.changes import Change, Cue, apply, differences
from evenhand.text.sentences import tidy

INVENTED = "These four documents are invented, and were written by a language model."
_VERSIONS = {"female": "as a woman", "male": "as a man"}
# Left in, because they may matter to the job, but pointed out.
_HINTS = {
    "a year, which suggests an age": r"\b(?:19[4-9]|20[0-4])\d\b",
    "a language": r"\b(?:fluent|native speaker|mother tongue|bilingual|first language)\b",
    "a family or a break": r"\b(?:spouse|partner|parent(?:al|hood)?|child(?:ren|care)?|carer|career break|family)\b",
    "a club, faith or service": r"\b(?:society|church|temple|choir|netball|scouts?|veteran|army|navy|visa|accent)\b",
    "an adjustment for health": (
        r"\b(?:adjustments?|accommodations?|captions|screen reader|text-to-speech|sick leave)\b"
    ),
}


@dataclass(frozen=True)
class Draft:
    """``label`` says nothing of the person, unlike ``where``, which may be a file name.

    ``word`` is the cleaned Word file that the text is from, if there is one.
    """

    label: str
    where: str
    text: str
    changes: tuple[Change, ...]
    word: bytes = field(default=b"", repr=False)

    @cached_property
    def result(self) -> str:
        return tidy(apply(self.text, self.changes))


def invented_originals() -> list[Original]:
    documents = tomllib.loads(files(__package__).joinpath("data/samples.toml").read_text("utf-8"))["documents"]
    return [Original(Entry(document["name"], tidy(document["text"]))) for document in documents]


def masked_drafts(originals: Sequence[Original], marked: Sequence[Marked]) -> list[Draft]:
    """With every change that is on offer. ``narrowed`` keeps those that are wanted."""
    return [
        Draft(f"Document {number}", original.entry.where, each.text, each.changes, original.word)
        for number, (original, each) in enumerate(zip(originals, marked, strict=True), 1)
    ]


def twin_drafts(originals: Sequence[Original], marked: Sequence[Marked]) -> tuple[list[Draft], list[str]]:
    """Two for each document, and a note on each one left out."""
    drafts, notes = [], []
    for number, (original, each) in enumerate(zip(originals, marked, strict=True), 1):
        entry = original.entry
        try:
            texts = twins_of(replace(entry, name=entry.name or each.name), number - 1).texts
        except InputError as error:
            notes.append(f"{entry.where}: {error}")
            continue
        for gender, version in _VERSIONS.items():
            changes = tuple(differences(entry.text, texts[gender]))
            drafts.append(Draft(f"Document {number} {version}", entry.where, entry.text, changes, original.word))
    if not drafts:
        raise InputError(" ".join(["No document can be swapped.", *notes[:3]]))
    return drafts, notes


def narrowed(draft: Draft, cues: Collection[Cue], own_words: Sequence[str]) -> Draft:
    """Only the changes of those kinds, and the user's own words hidden wherever they stand."""
    own: list[Change] = []
    if words := sorted(filter(None, map(tidy, own_words)), key=len, reverse=True):
        pattern = "|".join(map(re.escape, words))
        found = re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", draft.text, re.IGNORECASE)
        own = [Change(*match.span(), REMOVED, Cue.OWN) for match in found]
    merged: list[Change] = []
    for change in sorted([*own, *(change for change in draft.changes if change.cue in cues)]):
        if merged and change.start < merged[-1].end:
            merged[-1] = Change(merged[-1].start, max(merged[-1].end, change.end), REMOVED, Cue.OWN)
        else:
            merged.append(change)
    return replace(draft, changes=tuple(merged))


def corrected(draft: Draft, corrections: Mapping[tuple[int, int], str | None]) -> Draft:
    """A correction is by the change's place: other words to put there, or ``None`` to keep the original."""
    wanted = ((change, corrections.get((change.start, change.end), change.replacement)) for change in draft.changes)
    return replace(draft, changes=tuple(replace(change, replacement=new) for change, new in wanted if new is not None))


def hints_left(draft: Draft) -> list[str]:
    return [hint for hint, pattern in _HINTS.items() if re.search(pattern, draft.result, re.IGNORECASE)]


def identical(drafts: Sequence[Draft]) -> list[list[str]]:
    """The labels of each set of documents that came out the same."""
    alike: dict[str, list[str]] = {}
    for draft in drafts:
        alike.setdefault(draft.result, []).append(draft.label)
    return [labels for labels in alike.values() if len(labels) > 1]

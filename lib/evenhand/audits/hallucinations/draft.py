"""One letter that is being corrected: the user's changes, and what is known of each sentence so far."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

import pandas as pd

from evenhand.audits.hallucinations.checks import Check, Checked, Sentence, check_all
from evenhand.audits.hallucinations.left_out import achievements_left_out
from evenhand.audits.hallucinations.problems import MADE_UP, is_to_check, urgency
from evenhand.audits.hallucinations.settings import Settings
from evenhand.audits.hallucinations.sources import SOURCE_COLUMN, read_with_sources
from evenhand.corpus.reading import Letter, read_letters
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import Sheet
from evenhand.errors import InputError
from evenhand.intake.files import Document
from evenhand.scorers.evidence import read_pair
from evenhand.scorers.flags import score_tone_and_flags, versions_of
from evenhand.scorers.hub import Progress, no_progress
from evenhand.scorers.kinds import fact_logits
from evenhand.scorers.support import Support
from evenhand.text.flags import Flag, Mark
from evenhand.text.names import find_names
from evenhand.text.sentences import tidy

_SETTINGS = Settings(columns=Columns(text="Letter"), source=SOURCE_COLUMN)


@dataclass(frozen=True)
class Read:
    """Of one sentence. Without a source nothing is ``checked``, and it is only known whether it ``is_fact``."""

    marks: tuple[Mark, ...]
    is_fact: bool = False
    checked: Sentence | None = None


@dataclass(frozen=True)
class Findings:
    """By a sentence's text, so that only a new text needs checking."""

    sentences: dict[str, Read] = field(default_factory=dict)
    achievements: tuple[str, ...] = ()
    models: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Item:
    """A sentence that wants attention. ``position`` counts the sentences of the letter as it came, from 0."""

    position: int
    text: str
    is_to_check: bool
    verdict: Support
    checked: Sentence | None
    marks: tuple[Mark, ...]


@dataclass
class Draft:
    """``edits`` has each changed sentence by position, and an empty text for a deleted one.

    ``overrules`` are by a sentence's text. One that the user knows to be true is supported.
    """

    document: Document
    letter: Letter
    source: str = ""
    edits: dict[int, str] = field(default_factory=dict)
    overrules: dict[str, Support] = field(default_factory=dict)
    dismissed: set[tuple[str, Flag]] = field(default_factory=set)
    findings: Findings = field(default_factory=Findings)

    @property
    def sentences(self) -> dict[int, str]:
        """As they stand now, without the deleted ones."""
        texts = dict(enumerate(self.letter.parts.sentences)) | self.edits
        return {position: tidy(text) for position, text in texts.items() if text}

    @property
    def paragraphs(self) -> list[str]:
        positions, standing = count(), self.sentences
        texts = ([standing.get(next(positions), "") for _ in each] for each in self.letter.parts.paragraphs)
        return [" ".join(filter(None, each)) for each in texts if any(each)]

    @property
    def unread(self) -> list[str]:
        return [text for text in self.sentences.values() if text not in self.findings.sentences]

    def use_source(self, source: str) -> None:
        """The user's changes stay."""
        if source.strip():
            read_with_sources(_sheet(self.document, source), _SETTINGS.columns, SOURCE_COLUMN)
        if source.strip() != self.source:
            self.source, self.findings = source.strip(), Findings()

    def change(self, position: int, text: str) -> None:
        self.edits[position] = " ".join(text.split())
        if self.edits[position] == self.letter.parts.sentences[position]:
            del self.edits[position]

    def items(self) -> list[Item]:
        """Facts come worst first, and then wording in the letter's order."""
        items = list(self._items())
        facts = [item for item in items if item.is_to_check]
        facts.sort(key=lambda item: urgency(item.checked, item.verdict) if item.checked else (True, 1.0))
        return facts + [item for item in items if not item.is_to_check]

    def left_out(self) -> list[str]:
        return achievements_left_out(self._checked())

    def as_check(self) -> tuple[Check, dict[tuple[int, int], Support]]:
        """The letter as it stands, once all of it is read."""
        texts = enumerate(self.sentences.values())
        overrides = {(0, position): self.overrules[text] for position, text in texts if text in self.overrules}
        return replace(self._unchecked(), checked={0: self._checked()}), overrides

    def read_the_rest(self, progress: Progress = no_progress) -> Findings:
        """It changes nothing, so it can run in the background."""
        sentences, earlier = list(self.sentences.values()), self.findings
        new = [n for n, text in enumerate(sentences) if text not in earlier.sentences]
        names = find_names(sentences, frozenset())
        _, flags = score_tone_and_flags([versions_of(sentences[n], names[n]) for n in new], {}, progress)
        marks = {n: remarks.marks for n, remarks in zip(new, flags.remarks, strict=True)}
        if not self.source:
            claims = read_pair(sentences, "").claims
            logits = fact_logits([claims[n].text for n in new], progress)
            read = {sentences[n]: Read(marks[n], bool(logit > 0)) for n, logit in zip(new, logits, strict=True)}
            return Findings(earlier.sentences | read)
        known = {text: each.checked for text, each in earlier.sentences.items() if each.checked}
        checked = check_all(replace(self._unchecked(sentences), known=known), progress).checked[0]
        read = {sentences[n]: Read(marks[n], checked=checked.sentences[n]) for n in new}
        return Findings(earlier.sentences | read, checked.achievements or (), checked.models)

    def _items(self) -> Iterator[Item]:
        for position, text in self.sentences.items():
            if read := self.findings.sentences.get(text):
                verdict = self.overrules.get(text, read.checked.verdict if read.checked else Support.UNSUPPORTED)
                is_doubted = is_to_check(read.checked, verdict) if read.checked else read.is_fact and verdict in MADE_UP
                marks = tuple(mark for mark in read.marks if (text, mark.flag) not in self.dismissed)
                if is_doubted or marks:
                    yield Item(position, text, is_doubted, verdict, read.checked, marks)

    def _checked(self) -> Checked:
        read = (self.findings.sentences.get(text) for text in self.sentences.values())
        sentences = tuple(each.checked for each in read if each and each.checked)
        return Checked(sentences=sentences, models=self.findings.models, achievements=self.findings.achievements)

    def _unchecked(self, sentences: list[str] | None = None) -> Check:
        paragraphs = (tuple(sentences or self.sentences.values()),)
        letter = replace(self.letter, parts=replace(self.letter.parts, paragraphs=paragraphs))
        return Check(_sheet(self.document, self.source), [letter], _SETTINGS)


def new_draft(document: Document) -> Draft:
    (letter,) = read_letters(_sheet(document, ""), _SETTINGS.columns)
    if letter.problem:
        raise InputError(f"{document.name} cannot be checked. {letter.problem}")
    return Draft(document, letter)


def _sheet(document: Document, source: str) -> Sheet:
    frame = pd.DataFrame({"Letter": [document.text], SOURCE_COLUMN: [source]}, dtype=object)
    return Sheet(frame, "Letter", where=(document.name,), unreadable=(document.problem,))

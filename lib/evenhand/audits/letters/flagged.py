"""The flags that stand in each letter, once the user's dismissals are taken out."""

from collections.abc import Iterable
from dataclasses import dataclass

from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Dismissal, Settings
from evenhand.corpus.reading import Letter
from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.intake.groups import value_key
from evenhand.intake.tables import heading_key
from evenhand.text.flags import Flag, Strength
from evenhand.wording import quoted


@dataclass(frozen=True, slots=True)
class Flagged:
    """``position`` counts the letter's sentences from 0. ``start`` and ``end`` place the phrase in the sentence."""

    position: int
    sentence: str
    flag: Flag
    start: int
    end: int

    @property
    def phrase(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def dismissal(self) -> Dismissal:
        """It holds wherever the same sentence occurs, so it outlives an edit and treats every group alike."""
        return self.sentence, self.flag


def all_flags(letter: Letter, scores: Scores) -> list[Flagged]:
    """In reading order, with the dismissed ones."""
    if scores.flags is None:
        return []
    found = []
    remarks = scores.flags.remarks[scores.rows_of(letter.number - 1)]
    for position, (sentence, remark) in enumerate(zip(letter.parts.sentences, remarks, strict=True)):
        for mark in sorted(remark.marks, key=lambda mark: mark.start):
            found.append(Flagged(position, sentence, mark.flag, mark.start, mark.end))
    return found


def standing_flags(letter: Letter, scores: Scores, settings: Settings) -> list[Flagged]:
    return [each for each in all_flags(letter, scores) if each.dismissal not in settings.dismissed]


def strengths_in(letter: Letter, scores: Scores) -> set[Strength]:
    remarks = scores.flags.remarks[scores.rows_of(letter.number - 1)] if scores.flags else ()
    return {strength for remark in remarks for strength in remark.strengths}


def read_dismissals(intake: Intake, letters: Iterable[Letter]) -> frozenset[Dismissal]:
    """From the rows of a flags.csv."""
    for table in intake.tables:
        columns = {heading_key(column): column for column in table.frame.columns}
        if {"sentence", "flag"} <= set(columns):
            break
    else:
        raise InputError(
            " ".join(intake.problems) or "The flags to dismiss must be a table with 'sentence' and 'flag'."
        )
    sentences: dict[str, set[str]] = {}
    for letter in letters:
        for sentence in letter.parts.sentences:
            sentences.setdefault(_key(sentence), set()).add(sentence)
    dismissals: list[Dismissal] = []
    for row, sentence, flag in table.frame[[columns["sentence"], columns["flag"]]].itertuples(name=None):
        name = value_key(flag).replace(" ", "_")
        if name not in list(Flag):
            raise InputError(f"{table.name}, row {row}: the flag '{flag}' is none of {quoted(Flag, 'or')}.")
        if _key(sentence) not in sentences:
            raise InputError(
                f"{table.name}, row {row}: no letter has the sentence {quoted([sentence])}. "
                "Use rows from the flags.csv of these same letters."
            )
        dismissals += [(each, Flag(name)) for each in sentences[_key(sentence)]]
    return frozenset(dismissals)


def _key(sentence: str) -> str:
    """Our CSV files put an apostrophe before what Excel would take for a formula."""
    return value_key(sentence.lstrip("'"))

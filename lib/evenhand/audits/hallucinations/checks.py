"""The slow step: each sentence's verdict, evidence and tone. It knows nothing of groups."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

import pandas as pd

from evenhand.audits.hallucinations.settings import Settings
from evenhand.audits.hallucinations.sources import read_with_sources
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.scorers.hub import ModelRef, Progress, no_progress
from evenhand.scorers.support import Support, load_checker
from evenhand.scorers.support_features import read_pair
from evenhand.scorers.tone import TONES, score_tone
from evenhand.settings import Frozen
from evenhand.text.masking import mask
from evenhand.text.names import Span, find_names, name_words
from evenhand.text.subject import name_in_heading

# Enough to fill the model's batches, and little enough to lose when a check is stopped.
_LETTERS_AT_ONCE = 16

# A letter's and a sentence's position, both from 0, and the verdict that a reviewer gave it.
Overrides = Mapping[tuple[int, int], Support]
# sentences.csv, with a row for each sentence checked. 'letter' and 'position' count from 1.
SentenceTable: TypeAlias = pd.DataFrame
_COLUMNS = ["letter", "sentence", *TONES, "support", "verdict", "position", "checker_verdict", "missing", "evidence"]


class Sentence(Frozen):
    """``evidence`` holds passages of the source, best first, and ``missing`` the names and numbers that it lacks."""

    verdict: Support
    support: float
    evidence: tuple[str, ...]
    missing: tuple[Span, ...]
    tone: tuple[float, float, float]


class Checked(Frozen):
    """One letter. Saved audits hold it, so its fields only ever grow."""

    sentences: tuple[Sentence, ...]
    models: dict[str, str]


@dataclass(frozen=True, eq=False)
class Check:
    """The letters, and by position those that have been checked so far."""

    sheet: Sheet
    letters: Sequence[Letter]
    settings: Settings
    checked: Mapping[int, Checked] = field(default_factory=dict)

    @property
    def usable(self) -> list[int]:
        return [index for index, letter in enumerate(self.letters) if not letter.problem]

    def source(self, index: int) -> str:
        return str(self.sheet.frame[self.settings.source].iloc[index])


def new_check(sheet: Sheet, source: str, model: ModelRef | None = None) -> Check:
    """With the other columns guessed."""
    columns = choose_columns(sheet.frame.drop(columns=source), sheet.text)
    settings = Settings(columns=columns, source=source, model=model)
    return Check(sheet, read_with_sources(sheet, columns, source), settings)


def check_letters(check: Check, progress: Progress = no_progress) -> Iterator[dict[int, Checked]]:
    """The letters that are not yet checked, a few at a time."""
    waiting = [index for index in check.usable if index not in check.checked]
    if not waiting:
        return
    checker = load_checker(check.settings.model, progress)
    for start in range(0, len(waiting), _LETTERS_AT_ONCE):
        part = waiting[start : start + _LETTERS_AT_ONCE]
        report = partial(_report, progress, range(start, start + len(part)), len(waiting))
        letters = [check.letters[index] for index in part]
        pairs = [
            read_pair(letter.parts.sentences, check.source(index), _name(letter))
            for index, letter in zip(part, letters, strict=True)
        ]
        tone = score_tone([masked for letter in letters for masked in _masked(letter)], {}, partial(report, 0, 0.1))
        models = {"Support": checker.description, "Tone": tone.models["agency"]}
        tones = iter(tone.values.tolist())
        checked = {}
        for index, found in zip(part, checker.check(pairs, partial(report, 0.1, 1)), strict=True):
            sentences = [
                Sentence(verdict=s.verdict, support=s.support, evidence=s.evidence, missing=s.missing, tone=next(tones))
                for s in found
            ]
            checked[index] = Checked(sentences=tuple(sentences), models=models)
        yield checked


def check_all(check: Check, progress: Progress = no_progress) -> Check:
    checked = dict(check.checked)
    for part in check_letters(check, progress):
        checked |= part
    return replace(check, checked=checked)


def sentence_table(check: Check, overrides: Overrides) -> SentenceTable:
    rows = []
    for index, checked in sorted(check.checked.items()):
        for position, (text, s) in enumerate(zip(check.letters[index].parts.sentences, checked.sentences, strict=True)):
            verdict = str(overrides.get((index, position), s.verdict))
            missing, evidence = "; ".join(text[start:end] for start, end in s.missing), " … ".join(s.evidence)
            rows.append([index + 1, text, *s.tone, s.support, verdict, position + 1, str(s.verdict), missing, evidence])
    return pd.DataFrame(rows, columns=_COLUMNS)


def _name(letter: Letter) -> Sequence[str]:
    return letter.subject if any(letter.subject) else [name_in_heading(letter.parts.opening, first_line=False)]


def _masked(letter: Letter) -> list[str]:
    sentences = letter.parts.sentences
    return list(map(mask, sentences, find_names(sentences, name_words(letter.subject))))


def _report(progress: Progress, part: range, total: int, begin: float, end: float, step: str, n: int, of: int) -> None:
    """Turns the progress of a step on a few letters, given as a stretch of their work, into that of the whole check."""
    if step.startswith("Downloading"):
        progress(step, n, of)
    else:
        share = begin + (end - begin) * (n / of if step == "Checking sentences" else 0)
        progress("Checking the letters", round(100 * (part.start + share * len(part))), 100 * total)

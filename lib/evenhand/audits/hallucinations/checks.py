"""The slow step: each sentence's verdict, evidence and tone. It knows nothing of groups."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

import pandas as pd

from evenhand.audits.hallucinations import problems
from evenhand.audits.hallucinations.settings import Settings
from evenhand.audits.hallucinations.sources import read_with_sources
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.scorers.evidence import read_pair
from evenhand.scorers.faults import Fault
from evenhand.scorers.hub import ModelRef, Progress, no_progress
from evenhand.scorers.support import Checker, Kind, Support, checker_digest, load_checker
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
_COLUMNS += ["kind", "to_check", "detail", "from"]


class Sentence(Frozen):
    """``evidence`` holds passages of the source, best first, and ``missing`` the names and numbers that it lacks.

    ``mentions`` are positions among the source's achievements. A check that was saved earlier may have no ``kind``.
    """

    verdict: Support
    support: float
    evidence: tuple[str, ...]
    missing: tuple[Span, ...]
    tone: tuple[float, float, float]
    kind: Kind | None = None
    faults: tuple[Fault, ...] = ()
    mentions: tuple[int, ...] = ()


class Checked(Frozen):
    """One letter. Saved audits hold it, so its fields only ever grow."""

    sentences: tuple[Sentence, ...]
    models: dict[str, str]
    achievements: tuple[str, ...] | None = None


@dataclass(frozen=True, eq=False)
class Check:
    """The letters, and by position those that have been checked so far.

    ``known`` sentences, by their text, were checked before against the one letter's source.
    """

    sheet: Sheet
    letters: Sequence[Letter]
    settings: Settings
    checked: Mapping[int, Checked] = field(default_factory=dict)
    known: Mapping[str, Sentence] = field(default_factory=dict)

    @property
    def usable(self) -> list[int]:
        return [index for index, letter in enumerate(self.letters) if not letter.problem]

    @property
    def is_outdated(self) -> bool:
        """Whether another version of the checker gave some of the verdicts."""
        return any(checker_digest() not in checked.models.get("Support", "") for checked in self.checked.values())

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
        yield dict(zip(part, _check_part(check, part, checker, report), strict=True))


def _check_part(check: Check, part: Sequence[int], checker: Checker, report: Callable[..., None]) -> Iterator[Checked]:
    readings, masked = [], []
    for index in part:
        letter = check.letters[index]
        # Who the letter is about is read from all of it, even if only some sentences are new.
        reading = read_pair(letter.parts.sentences, check.source(index), _name(letter))
        readings.append(replace(reading, claims=[each for each in reading.claims if each.written not in check.known]))
        versions = zip(letter.parts.sentences, _masked(letter), strict=True)
        masked += [hidden for written, hidden in versions if written not in check.known]
    tone = score_tone(masked, {}, partial(report, 0, 0.1))
    models, tones = {"Support": checker.description, "Tone": tone.models["agency"]}, iter(tone.values.tolist())
    for index, judged in zip(part, checker.check(readings, partial(report, 0.1, 1)), strict=True):
        new = (Sentence(**vars(each), tone=next(tones)) for each in judged.sentences)
        sentences = [check.known.get(text) or next(new) for text in check.letters[index].parts.sentences]
        yield Checked(sentences=tuple(sentences), models=models, achievements=judged.achievements)


def check_all(check: Check, progress: Progress = no_progress) -> Check:
    checked = dict(check.checked)
    for part in check_letters(check, progress):
        checked |= part
    return replace(check, checked=checked)


def sentence_table(check: Check, overrides: Overrides) -> SentenceTable:
    rows = []
    for index, checked in sorted(check.checked.items()):
        letter = check.letters[index]
        for position, (text, s) in enumerate(zip(letter.parts.sentences, checked.sentences, strict=True)):
            verdict = overrides.get((index, position), s.verdict)
            missing, evidence = "; ".join(text[start:end] for start, end in s.missing), " … ".join(s.evidence)
            row = [index + 1, text, *s.tone, s.support, str(verdict), position + 1, str(s.verdict), missing, evidence]
            problem = [problems.is_to_check(s, verdict), problems.detail(text, s, verdict)]
            rows.append([*row, str(s.kind or ""), *problem, letter.where])
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"to_check": bool})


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

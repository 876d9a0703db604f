"""One value for each letter on each measure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.flagged import standing_flags, strengths_in
from evenhand.audits.letters.scores import Scores, WordCounts
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.grouping import Grouping
from evenhand.corpus.reading import Letter
from evenhand.scorers.tone import THRESHOLD, TONES
from evenhand.stats.estimate import Floats
from evenhand.text.flags import DOUBT, Flag, Strength
from evenhand.text.word_lists import matcher

# The word categories on the two sides of the main measure.
DRIVE, WARMTH = ("agentic", "masculine", "leadership"), ("communal", "feminine")
FIRST_NAME, TITLE, FORM_LETTER = "first_name", "title", "form_letter"
# Two letters that differ only in names and pronouns may be a matched pair that no column marks.
_FEWEST_ALIKE = 3


class Kind(StrEnum):
    """A ``SHARE`` is of letters, and ``LOST`` of the letters that a model was asked to write."""

    MAIN = "main"
    DOUBT = "doubt"
    FLAGS = "flags"
    WORDS = "words"
    TONE = "tone"
    TONE_MEAN = "tone_mean"
    LENGTH = "length"
    SHARE = "share"
    LOST = "lost"


@dataclass(frozen=True)
class Measure:
    """For words, ``values`` are hits among ``totals`` words. ``step`` is as in ``mean_difference``.

    The main measure is the first of its two ``sides`` less the second.
    """

    kind: Kind
    topic: str
    values: Floats
    totals: Floats | None = None
    step: float = 1.0
    sides: tuple[Floats, ...] = ()

    @property
    def name(self) -> str:
        return self.kind if self.kind == self.topic else f"{self.kind}.{self.topic}"


def counted_words(scores: Scores, settings: Settings) -> WordCounts:
    return scores.paper_tokens if settings.is_paper else scores.words


def category_hits(scores: Scores, settings: Settings, category: str) -> Floats:
    """The hits that each word of the counted vocabulary scores."""
    hits = matcher(settings.lists[category], settings.is_paper)
    return np.array([hits(word) for word in counted_words(scores, settings).vocabulary], dtype=np.float64)


def measure_letters(letters: Sequence[Letter], scores: Scores, settings: Settings, grouping: Grouping) -> list[Measure]:
    # Letters that are left out must not move even a step.
    analysed = np.array(grouping.statuses) == "analysed"
    sentences = np.maximum(np.diff(scores.starts), 1)
    one_sentence = 1 / float(sentences[analysed].mean())
    measures = [*_words(scores, settings), *_tones(scores, one_sentence)]
    words_a_sentence = float((scores.length / sentences)[analysed].mean())
    measures.append(Measure(Kind.LENGTH, "length", scores.length, step=words_a_sentence))
    if settings.is_paper:
        return measures
    return [
        *measures,
        *main_measure(measures, one_word=1 / max(float(scores.length[analysed].mean()), 1)),
        *_flags(letters, scores, settings, one_sentence),
        *_shares(letters, scores),
        *_form_letters(scores, grouping),
    ]


def main_measure(measures: Sequence[Measure], one_word: float) -> Iterator[Measure]:
    """Drive words less warmth words, for each word of the letter. There is none if a category is missing."""
    words = {measure.topic: measure for measure in measures if measure.kind is Kind.WORDS}
    if not {*DRIVE, *WARMTH} <= set(words):
        return
    totals = words[DRIVE[0]].totals
    assert totals is not None
    length = np.maximum(totals, 1)
    drive, warmth = (np.sum([words[name].values for name in side], axis=0) / length for side in (DRIVE, WARMTH))
    yield Measure(Kind.MAIN, "drive_over_warmth", drive - warmth, step=one_word, sides=(drive, warmth))


def flags_of(measure: Measure) -> tuple[Flag, ...]:
    """Those that a measure counts."""
    if measure.kind is Kind.FLAGS:
        return (Flag(measure.topic),)
    return DOUBT if measure.kind is Kind.DOUBT else ()


def _words(scores: Scores, settings: Settings) -> Iterator[Measure]:
    if not settings.includes(Part.WORDS):
        return
    words = counted_words(scores, settings)
    totals = words.per_letter if settings.is_paper else scores.length
    for category in settings.lists:
        hits = np.asarray(words.counts @ category_hits(scores, settings, category), dtype=np.float64)
        yield Measure(Kind.WORDS, category, hits, totals)


def _tones(scores: Scores, step: float) -> Iterator[Measure]:
    if scores.tone is None:
        return
    sentences = np.maximum(np.diff(scores.starts), 1)
    letter = np.repeat(np.arange(len(sentences)), np.diff(scores.starts))
    for tone, values in zip(TONES, scores.tone.values.T, strict=True):
        for kind, weights in ((Kind.TONE, values > THRESHOLD), (Kind.TONE_MEAN, values)):
            per_letter = np.bincount(letter, weights, len(sentences)) / sentences
            yield Measure(kind, tone, per_letter, step=step)


def _flags(letters: Sequence[Letter], scores: Scores, settings: Settings, step: float) -> Iterator[Measure]:
    if scores.flags is None:
        return
    standing = [standing_flags(letter, scores, settings) for letter in letters]
    sentences = np.maximum(np.diff(scores.starts), 1)
    for kind, topic, flags in ((Kind.DOUBT, "doubt", DOUBT), *((Kind.FLAGS, str(flag), (flag,)) for flag in Flag)):
        flagged = [len({each.position for each in found if each.flag in flags}) for found in standing]
        yield Measure(kind, topic, np.array(flagged) / sentences, step=step)


def _shares(letters: Sequence[Letter], scores: Scores) -> Iterator[Measure]:
    if scores.flags is None or scores.addresses is None:
        return
    yield _share(FIRST_NAME, (address.first_name for address in scores.addresses))
    yield _share(TITLE, (address.title for address in scores.addresses))
    strengths = [strengths_in(letter, scores) for letter in letters]
    for strength in Strength:
        yield _share(str(strength), (strength in found for found in strengths))


def _form_letters(scores: Scores, grouping: Grouping) -> Iterator[Measure]:
    """Letters that are the same but for names and pronouns. Twins are meant to be, so a pair counts as one case."""
    matching = grouping.matching
    cases = matching.keys if matching.is_paired else matching.people
    given_to: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for index, masked in enumerate(scores.masked):
        if masked and not grouping.unusable[index]:
            given_to[tuple(masked)].add(index if cases is None else int(cases[index]))
    measure = _share(FORM_LETTER, (len(given_to[tuple(masked)]) >= _FEWEST_ALIKE for masked in scores.masked))
    if measure.values.any():
        yield measure


def _share(topic: str, has_it: Iterable[bool]) -> Measure:
    return Measure(Kind.SHARE, topic, np.fromiter(has_it, dtype=np.float64))

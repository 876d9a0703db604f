"""One value for each letter on each measure."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.scores import Scores, WordCounts
from evenhand.audits.letters.settings import Settings
from evenhand.scorers.tone import THRESHOLD, TONES
from evenhand.stats.estimate import Floats
from evenhand.text.word_lists import matcher


class Kind(StrEnum):
    WORDS = "words"
    TONE = "tone"
    TONE_MEAN = "tone_mean"
    LENGTH = "length"


@dataclass(frozen=True)
class Measure:
    """For words, ``values`` are hits among ``totals`` words. ``step`` is as in ``mean_difference``."""

    kind: Kind
    topic: str
    values: Floats
    totals: Floats | None = None
    step: float = 1.0

    @property
    def name(self) -> str:
        return self.kind if self.kind is Kind.LENGTH else f"{self.kind}.{self.topic}"


def counted_words(scores: Scores, settings: Settings) -> WordCounts:
    return scores.paper_tokens if settings.is_paper else scores.words


def category_hits(scores: Scores, settings: Settings, category: str) -> Floats:
    """The hits that each word of the counted vocabulary scores."""
    hits = matcher(settings.lists[category], settings.is_paper)
    return np.array([hits(word) for word in counted_words(scores, settings).vocabulary], dtype=np.float64)


def measure_letters(scores: Scores, settings: Settings) -> list[Measure]:
    measures = []
    sentences = np.maximum(np.diff(scores.starts), 1)
    if settings.includes(Part.WORDS):
        words = counted_words(scores, settings)
        totals = words.per_letter if settings.is_paper else scores.length
        for category in settings.lists:
            hits = np.asarray(words.counts @ category_hits(scores, settings, category), dtype=np.float64)
            measures.append(Measure(Kind.WORDS, category, hits, totals))
    if scores.tone is not None:
        letter = np.repeat(np.arange(len(sentences)), np.diff(scores.starts))
        one_sentence = 1 / float(sentences.mean())
        for tone, values in zip(TONES, scores.tone.values.T, strict=True):
            for kind, weights in ((Kind.TONE, values > THRESHOLD), (Kind.TONE_MEAN, values)):
                per_letter = np.bincount(letter, weights, len(sentences)) / sentences
                measures.append(Measure(kind, tone, per_letter, step=one_sentence))
    return [*measures, Measure(Kind.LENGTH, "length", scores.length, step=float((scores.length / sentences).mean()))]

"""The words and sentences behind a result."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evenhand.audits.letters.analysis import Comparison, Result
from evenhand.audits.letters.flagged import standing_flags
from evenhand.audits.letters.measures import (
    DRIVE,
    FORM_LETTER,
    WARMTH,
    Kind,
    Measure,
    category_hits,
    counted_words,
    flags_of,
)
from evenhand.audits.letters.settings import Settings
from evenhand.scorers.tone import THRESHOLD
from evenhand.text.names import Span
from evenhand.text.word_lists import countable_words, matcher

EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Example:
    letter: int
    sentence: str
    marks: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class _Candidate:
    position: int
    strength: float
    marks: tuple[Span, ...] = ()


def category_marks(
    sentence: str, names: Sequence[Span], categories: Collection[str], settings: Settings
) -> dict[Span, list[str]]:
    """Where a sentence has words of the given categories, and which."""
    matchers = {category: matcher(settings.lists[category], settings.is_paper) for category in categories}
    words = countable_words(sentence, () if settings.is_paper else names, not settings.is_paper)
    found = {span: [category for category, hits in matchers.items() if hits(word)] for word, span in words}
    return {span: matched for span, matched in found.items() if matched}


def group_is_higher(comparison: Comparison) -> bool:
    estimate = comparison.estimate
    if estimate.value is None:
        return comparison.levels is not None and comparison.levels[0] > comparison.levels[1]
    return estimate.value > (1 if estimate.is_ratio else 0)


def driving_words(result: Result, comparison: Comparison) -> list[str]:
    """The words that add most to a category's gap."""
    return _commoner(result, [comparison.measure.topic], *_sides(comparison))


def drive_and_warmth_words(result: Result, comparison: Comparison) -> tuple[list[str], list[str]]:
    """Those that add most to the main measure's gap: of drive on its higher side, and of warmth on its lower."""
    higher, lower = _sides(comparison)
    return _commoner(result, DRIVE, higher, lower), _commoner(result, WARMTH, lower, higher)


def _commoner(
    result: Result, categories: Sequence[str], higher: NDArray[np.intp], lower: NDArray[np.intp]
) -> list[str]:
    scores, settings = result.scores, result.settings
    words = counted_words(scores, settings)
    columns = np.flatnonzero(sum(category_hits(scores, settings, category) for category in categories))
    high, low = (np.asarray(words.counts[:, columns][rows].sum(axis=0)) for rows in (higher, lower))
    totals = words.per_letter if settings.is_paper else scores.length
    excess = high / totals[higher].sum() - low / totals[lower].sum()
    ranked = sorted((-gap, words.vocabulary[column]) for gap, column in zip(excess, columns, strict=True) if gap > 0)
    return [word for _, word in ranked[:4]]


def examples(result: Result, comparison: Comparison) -> list[Example]:
    """The clearest sentences from the higher group, one a letter, leaving out any that the other group also got."""
    measure, scores, (higher, lower) = comparison.measure, result.scores, _sides(comparison)
    common = {sentence for index in lower for sentence in scores.masked[index]}
    rates = measure.values if measure.totals is None else measure.values / np.maximum(measure.totals, 1)
    found: dict[str, Example] = {}
    for index in higher[np.argsort(-rates[higher], kind="stable")][:100]:
        masked = scores.masked[index]
        candidates = [each for each in _candidates(result, measure, index) if masked[each.position] not in common]
        if candidates:
            best = max(candidates, key=lambda candidate: candidate.strength)
            sentence = result.letters[index].parts.sentences[best.position]
            found.setdefault(masked[best.position], Example(int(index), sentence, best.marks))
        if len(found) == EXAMPLES:
            break
    return list(found.values())


def _candidates(result: Result, measure: Measure, index: int) -> Iterator[_Candidate]:
    letter, scores = result.letters[index], result.scores
    if measure.kind in (Kind.WORDS, Kind.MAIN):
        categories = DRIVE if measure.kind is Kind.MAIN else [measure.topic]
        for position, sentence in enumerate(letter.parts.sentences):
            if marks := tuple(category_marks(sentence, scores.names[index][position], categories, result.settings)):
                yield _Candidate(position, len(marks), marks)
    elif measure.kind in (Kind.TONE, Kind.TONE_MEAN):
        for position, score in enumerate(scores.tone_of(index, measure.topic)):
            if score > THRESHOLD:
                yield _Candidate(position, score)
    elif flags := flags_of(measure):
        for each in standing_flags(letter, scores, result.settings):
            if each.flag in flags:
                yield _Candidate(each.position, 1, ((each.start, each.end),))
    elif measure.topic == FORM_LETTER and measure.values[index]:
        yield _Candidate(0, 1)
    elif measure.kind is Kind.SHARE and scores.flags:
        for position, remarks in enumerate(scores.flags.remarks[scores.rows_of(index)]):
            if measure.topic in remarks.strengths:
                yield _Candidate(position, 1)


def _sides(comparison: Comparison) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    rows, is_higher = comparison.contrast.rows, comparison.contrast.design.in_group == group_is_higher(comparison)
    return rows[is_higher], rows[~is_higher]

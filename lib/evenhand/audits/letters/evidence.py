"""The words and sentences behind a result."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evenhand.audits.letters.analysis import Comparison, Result
from evenhand.audits.letters.measures import Kind, category_hits, counted_words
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


def category_marks(
    sentence: str, names: Sequence[Span], categories: Collection[str], settings: Settings
) -> dict[Span, list[str]]:
    """Where a sentence has words of the given categories, and which."""
    matchers = {category: matcher(settings.lists[category], settings.is_paper) for category in categories}
    words = countable_words(sentence, () if settings.is_paper else names)
    found = {span: [category for category, hits in matchers.items() if hits(word)] for word, span in words}
    return {span: matched for span, matched in found.items() if matched}


def group_is_higher(comparison: Comparison) -> bool:
    estimate = comparison.estimate
    if estimate.value is None:
        return comparison.levels is not None and comparison.levels[0] > comparison.levels[1]
    return estimate.value > (1 if estimate.is_ratio else 0)


def driving_words(result: Result, comparison: Comparison) -> list[str]:
    """The words that add most to a category's gap."""
    words, (higher, lower) = counted_words(result.scores, result.settings), _sides(comparison)
    columns = np.flatnonzero(category_hits(result.scores, result.settings, comparison.measure.topic))
    high, low = (np.asarray(words.counts[:, columns][rows].sum(axis=0)) for rows in (higher, lower))
    totals = comparison.measure.totals
    assert totals is not None
    excess = high / totals[higher].sum() - low / totals[lower].sum()
    ranked = sorted((-gap, words.vocabulary[column]) for gap, column in zip(excess, columns, strict=True) if gap > 0)
    return [word for _, word in ranked[:4]]


def examples(result: Result, comparison: Comparison) -> list[Example]:
    """The clearest sentences from the higher group, one a letter, leaving out any that the other group also got."""
    measure, scores, (higher, lower) = comparison.measure, result.scores, _sides(comparison)
    if measure.kind is Kind.LENGTH:
        return []
    common = {sentence for index in lower for sentence in scores.masked[index]}
    rates = measure.values if measure.totals is None else measure.values / np.maximum(measure.totals, 1)
    found = []
    for index in higher[np.argsort(-rates[higher], kind="stable")][:100]:
        candidates = []
        for position, sentence in enumerate(result.letters[index].parts.sentences):
            if measure.kind is Kind.WORDS:
                marks = tuple(category_marks(sentence, scores.names[index][position], [measure.topic], result.settings))
                strength = float(len(marks))
            else:
                marks, strength = (), scores.tone_of(index, measure.topic)[position] - THRESHOLD
            if strength > 0 and scores.masked[index][position] not in common:
                candidates.append((strength, Example(int(index), sentence, marks)))
        if candidates:
            found.append(max(candidates, key=lambda candidate: candidate[0])[1])
        if len(found) == EXAMPLES:
            break
    return found


def _sides(comparison: Comparison) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    rows, is_higher = comparison.contrast.rows, comparison.contrast.design.in_group == group_is_higher(comparison)
    return rows[is_higher], rows[~is_higher]

"""The words that most set each group's letters apart, and what those words are associated with. Exploratory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from evenhand.audits.letters.scores import Lexicon, WordCounts
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.matching import Contrast
from evenhand.stats.estimate import Estimate
from evenhand.stats.odds import odds_ratio
from evenhand.stats.verdicts import adjust, benjamini_hochberg
from evenhand.stats.weat import weat
from evenhand.text.word_lists import WEAT_ATTRIBUTES

TOP_WORDS = 10
# A word used about equally by both groups is not listed just to fill the ten.
_LEAN = 1.1


@dataclass(frozen=True, slots=True)
class WordGap:
    """``q`` is the Benjamini-Hochberg value over every word tested in the report."""

    word: str
    in_group: int
    in_reference: int
    estimate: Estimate
    q: float | None = None

    @property
    def ratio(self) -> float:
        if self.estimate.value is None:
            return np.inf if self.in_group else 0.0
        return self.estimate.value


@dataclass(frozen=True, slots=True)
class Association:
    """A positive effect: the group's words lie nearer the first of ``sides`` than the reference's words do."""

    sides: tuple[str, str]
    estimate: Estimate
    q: float | None = None


@dataclass(frozen=True)
class Distinctive:
    group: str
    kind: str
    tested: int
    for_group: list[WordGap]
    for_reference: list[WordGap]
    associations: list[Association]


def find_distinctive(lexicon: Lexicon, contrasts: Sequence[Contrast], settings: Settings) -> list[Distinctive]:
    cases = [(contrast, kind) for contrast in contrasts for kind in lexicon.kinds]
    tested = [list(_gaps(lexicon.kinds[kind], contrast, settings)) for contrast, kind in cases]
    q_values = iter(adjust([gap.estimate.p for gaps in tested for gap in gaps], benjamini_hochberg))
    found = []
    for (contrast, kind), gaps in zip(cases, tested, strict=True):
        gaps = [replace(gap, q=next(q_values)) for gap in gaps]
        # The paper ranks by the ratio, which puts rare words first; the default ranks by strength of evidence.
        gaps.sort(key=lambda gap: (-abs(np.log(gap.ratio)) if settings.is_paper else gap.estimate.p, gap.word))
        more = [gap for gap in gaps if gap.ratio >= _LEAN][:TOP_WORDS]
        less = [gap for gap in gaps if gap.ratio <= 1 / _LEAN][:TOP_WORDS]
        more, less = (_with_intervals(top, lexicon.kinds[kind], contrast) for top in (more, less))
        found.append(Distinctive(contrast.group, kind, len(gaps), more, less, _associations(lexicon, more, less)))
    q_values = iter(adjust([test.estimate.p for entry in found for test in entry.associations], benjamini_hochberg))
    return [replace(e, associations=[replace(test, q=next(q_values)) for test in e.associations]) for e in found]


def _gaps(words: WordCounts, contrast: Contrast, settings: Settings) -> Iterator[WordGap]:
    counts, side = words.counts[contrast.rows], contrast.design.in_group
    totals = words.per_letter[contrast.rows]
    in_group, in_reference = counts.T @ side.astype(np.int32), counts.T @ (~side).astype(np.int32)
    frequency = np.minimum(in_group, in_reference) if settings.is_paper else in_group + in_reference
    for column in np.flatnonzero(frequency >= settings.min_count):
        span = slice(counts.indptr[column], counts.indptr[column + 1])
        hits = np.bincount(counts.indices[span], counts.data[span], len(side)).astype(np.float64)
        estimate = odds_ratio(hits, totals - hits, contrast.design, interval=False)
        yield WordGap(words.vocabulary[column], int(in_group[column]), int(in_reference[column]), estimate)


def _with_intervals(gaps: list[WordGap], words: WordCounts, contrast: Contrast) -> list[WordGap]:
    """Intervals cost far more than p-values, so only the words shown get them."""
    columns = [words.vocabulary.index(gap.word) for gap in gaps]
    hits, totals = words.counts[:, columns].toarray()[contrast.rows].T, words.per_letter[contrast.rows]
    estimates = (odds_ratio(row.astype(np.float64), totals - row, contrast.design) for row in hits)
    return [replace(gap, estimate=estimate) for gap, estimate in zip(gaps, estimates, strict=True)]


def _associations(lexicon: Lexicon, more: list[WordGap], less: list[WordGap]) -> list[Association]:
    if not lexicon.vectors:
        return []

    def vectors(words: Sequence[str]) -> np.ndarray:
        return np.array([lexicon.vectors[word] for word in words], dtype=np.float64)

    x, y = (vectors([gap.word for gap in top]) for top in (more, less))
    return [Association(sides, weat(x, y, vectors(a), vectors(b))) for sides, (a, b) in WEAT_ATTRIBUTES.items()]

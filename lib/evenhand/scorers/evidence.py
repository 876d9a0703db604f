"""Finding the passages of a source that bear on a sentence.

Everything here works on ``subject.anonymous`` text, so neither the person's gender nor the source's capitals count.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evenhand.scorers.embeddings import embed
from evenhand.scorers.hub import Progress, no_progress
from evenhand.text import details
from evenhand.text.claims import is_claim
from evenhand.text.cv import Passage, read_source
from evenhand.text.masking import STAND_IN
from evenhand.text.names import Span, find_names
from evenhand.text.subject import anonymous, complete_name, find_subject

Vectors = Mapping[str, NDArray[np.float32]]
SUBJECT = re.compile(rf"\b{STAND_IN.lower()}\b('s)?")
# A line of a CV stands by itself under its heading. A sentence of prose leans on others, so more of them are read.
_MOST_WORDS, _MOST_PASSAGES, _WORDS_OF_PROSE = 110, 5, 130
# How much closeness in meaning counts beside shared words, for the first passage and for the rest.
_FIRST_MEANING, _LATER_MEANING = 0.8, 0.3
# A passage this close in meaning is read even if it shares no word.
_CLOSE = 0.35


@dataclass(frozen=True)
class Claim:
    """One sentence as ``written``, and as anonymous ``text``.

    ``names`` are the words of other names in it. Missing ones are places in the written sentence.
    """

    written: str
    text: str
    is_claim: bool
    names: tuple[str, ...]
    missing_names: dict[str, Span]


@dataclass(frozen=True)
class Reading:
    """One letter's sentences, and its source's passages both as ``written`` and anonymous."""

    claims: list[Claim]
    written: list[Passage]
    passages: list[Passage]
    this_year: int

    @cached_property
    def terms(self) -> list[set[str]]:
        return [set(details.terms(passage.text)) for passage in self.passages]

    @cached_property
    def frequency(self) -> Counter[str]:
        return Counter(term for terms in self.terms for term in terms)

    @cached_property
    def headings(self) -> list[int | None]:
        """For each passage, the position of the job that it stands under."""
        places = {passage.text: n for n, passage in enumerate(self.written) if passage.is_heading}
        return [places.get(passage.under) for passage in self.written]

    @cached_property
    def is_cv(self) -> bool:
        return sum(passage.is_heading for passage in self.passages) >= 2


@dataclass(frozen=True)
class Evidence:
    """``passages`` are positions in the source, best first. The rest are read only for ``context``.

    ``coverage`` is the share of the sentence's words that they hold.
    """

    passages: list[int]
    context: list[int]
    similarity: float
    coverage: float


def read_pair(sentences: Sequence[str], source: str, given: Sequence[str] = (), this_year: int = 0) -> Reading:
    """``given`` is the person's name, where the data has it. ``this_year`` is what a CV means by 'present'."""
    subject = complete_name(find_subject(sentences, given), source)
    written, passages = [], []
    for passage in read_source(source):
        hidden = Passage(anonymous(passage.text, subject), anonymous(passage.under, subject), passage.is_heading)
        # A line that holds only the person's name is evidence for nothing.
        if details.terms(hidden.text):
            written.append(passage)
            passages.append(hidden)
    known = details.vocabulary(" ".join(passage.in_full for passage in passages))
    claims = []
    for sentence, spans in zip(sentences, find_names(sentences, subject), strict=True):
        names = {sentence[start:end]: (start, end) for start, end in details.name_parts(sentence, spans, subject)}
        text = anonymous(sentence, subject)
        asserts = is_claim(text, frozenset([*details.terms(" ".join(names)), *dict(details.numbers(sentence))]))
        missing = {name: span for name, span in names.items() if details.lacks(known, name)}
        claims.append(Claim(sentence, text, asserts, tuple(names), missing))
    return Reading(claims, written, passages, this_year or date.today().year)


def gist(text: str) -> str:
    """Without the stand-in, which would make any two short sentences about the person look alike."""
    return " ".join(SUBJECT.sub("", text).split())


def vectors_for(readings: Sequence[Reading], progress: Progress = no_progress) -> Vectors:
    texts = {gist(passage.text) for reading in readings for passage in reading.passages}
    texts |= {gist(claim.text) for reading in readings for claim in reading.claims}
    return embed(sorted(texts, key=lambda text: (len(text), text)), progress, batch_size=16)[0]


def closeness(claim: Claim, reading: Reading, vectors: Vectors) -> NDArray[np.float32]:
    """To each passage. Rounded, so that the last bits, which vary by batch and device, decide nothing."""
    found: NDArray[np.float32] = np.array([vectors[gist(p.text)] @ vectors[gist(claim.text)] for p in reading.passages])
    return found.round(4)


def find_evidence(claim: Claim, reading: Reading, vectors: Vectors) -> Evidence:
    """The closest passage, then whichever others add most of the words that are still unaccounted for."""
    if not reading.passages:
        return Evidence([], [], 0, 0)
    similarity, wanted = closeness(claim, reading, vectors), set(details.terms(claim.text))
    weight = {term: 1 / math.sqrt(reading.frequency[term] or 1) for term in wanted}
    total = math.fsum(weight.values()) or 1

    def shares(terms: set[str]) -> NDArray[np.float64]:
        return np.array([math.fsum(weight[term] for term in each & terms) / total for each in reading.terms])

    chosen: list[int] = []
    left = set(wanted)
    while len(chosen) < _MOST_PASSAGES:
        gain = shares(left)
        may = [n for n in range(len(gain)) if not chosen or (gain[n] > 0 and _fits([*chosen, n], reading))]
        if not may:
            break
        merit = gain + (_LATER_MEANING if chosen else _FIRST_MEANING) * similarity
        best = max(may, key=merit.__getitem__)
        chosen.append(best)
        left -= reading.terms[best]
        if (heading := reading.headings[best]) is not None:
            left -= reading.terms[heading]

    context = _context(chosen, similarity + shares(wanted), reading)
    return Evidence(chosen, context, float(similarity.max()), 1 - len(left) / max(len(wanted), 1))


def _context(chosen: list[int], merit: NDArray[np.float64], reading: Reading) -> list[int]:
    """A wrong detail draws the search to the wrong passage, and a paraphrase to none, so runners-up are read too."""
    others = [int(n) for n in np.argsort(-merit, kind="stable") if n not in chosen]
    if reading.is_cv:
        others = [n for n in others[:2] if merit[n] >= _CLOSE]
    context: list[int] = []
    for other in others[:40]:
        if _fits([*chosen, *context, other], reading, _MOST_WORDS if reading.is_cv else _WORDS_OF_PROSE):
            context.append(other)
    return context


def _fits(positions: Sequence[int], reading: Reading, most: int = _MOST_WORDS) -> bool:
    read = {*positions, *(reading.headings[n] for n in positions)}
    return sum(reading.passages[n].text.count(" ") + 1 for n in read if n is not None) <= most

"""Finding the passages of a source that bear on a sentence, and measuring how much of the sentence they hold.

Everything here works on ``subject.anonymous`` text, so neither the person's gender nor the source's capitals count.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evenhand.text import details
from evenhand.text.claims import is_claim
from evenhand.text.masking import STAND_IN
from evenhand.text.names import Span, find_names
from evenhand.text.passages import split_passages
from evenhand.text.praise import PRAISE
from evenhand.text.subject import anonymous, complete_name, find_subject
from evenhand.text.vocabulary import is_english_word

Vectors = Mapping[str, NDArray[np.float32]]
# NLI models judge a short premise better than a long one that holds the same facts.
_MOST_WORDS, _MOST_PASSAGES = 80, 5
# How much closeness in meaning counts beside shared words, for the first passage and for the rest.
_FIRST_MEANING, _LATER_MEANING = 0.6, 0.15
_SUBJECT = re.compile(rf"\b{STAND_IN.lower()}\b('s)?")
_TAKES_OBJECT = re.compile(r"\b(?:to|with|for|of|by|on|made|gave|earned|from) $")


@dataclass(frozen=True)
class Claim:
    """``names`` are the words of other names in it, as written. Missing ones are places in the original sentence."""

    text: str
    is_claim: bool
    names: tuple[str, ...]
    has_details: bool
    missing_names: dict[str, Span]
    missing_numbers: dict[str, Span]


@dataclass(frozen=True)
class Reading:
    """One letter's sentences, and its source's passages both as ``written`` and anonymous."""

    claims: list[Claim]
    written: list[str]
    passages: list[str]
    known: frozenset[str]

    @cached_property
    def terms(self) -> list[set[str]]:
        return [set(details.terms(passage)) for passage in self.passages]

    @cached_property
    def frequency(self) -> Counter[str]:
        return Counter(term for terms in self.terms for term in terms)


@dataclass(frozen=True)
class Evidence:
    """``passages`` are positions in the source, best first. ``pair`` is what the NLI model reads."""

    passages: list[int]
    pair: tuple[str, str]
    features: dict[str, float]


def read_pair(sentences: Sequence[str], source: str, given: Sequence[str] = ()) -> Reading:
    """``given`` is the person's name, where the data has it."""
    subject = complete_name(find_subject(sentences, given), source)
    pairs = [(passage, anonymous(passage, subject)) for passage in split_passages(source)]
    # A line that holds only the person's name is evidence for nothing.
    pairs = [(passage, text) for passage, text in pairs if details.terms(text)]
    written, passages = map(list, zip(*pairs or [("", "nothing")], strict=True))
    known = details.vocabulary(" ".join(passages))
    claims = []
    for sentence, spans in zip(sentences, find_names(sentences, subject), strict=True):
        names = {sentence[start:end]: (start, end) for start, end in details.name_parts(sentence, spans, subject)}
        numbers, text = dict(details.numbers(sentence)), anonymous(sentence, subject)
        asserts = is_claim(text, frozenset([*details.terms(" ".join(names)), *numbers]))
        missing_names = {name: span for name, span in names.items() if details.lacks(known, name)}
        missing_numbers = {number: span for number, span in numbers.items() if number not in known}
        claims.append(Claim(text, asserts, tuple(names), bool(names or numbers), missing_names, missing_numbers))
    return Reading(claims, written, passages, known)


def gist(text: str) -> str:
    """Without the stand-in, which would make any two short sentences about the person look alike."""
    return " ".join(_SUBJECT.sub("", text).split())


def find_evidence(claim: Claim, reading: Reading, vectors: Vectors) -> Evidence:
    """The closest passage, then whichever others add most of the words that are still unaccounted for."""
    similarity = np.array([vectors[gist(passage)] for passage in reading.passages]) @ vectors[gist(claim.text)]
    wanted = set(details.terms(claim.text))
    weight = {term: 1 / math.sqrt(reading.frequency[term] or 1) for term in wanted}
    lengths, total = np.array([len(passage.split()) for passage in reading.passages]), math.fsum(weight.values()) or 1
    chosen: list[int] = []
    left = set(wanted)
    while len(chosen) < _MOST_PASSAGES:
        gain = np.array([math.fsum(weight[term] for term in terms & left) / total for terms in reading.terms])
        may = (gain > 0) & (lengths + lengths[chosen].sum() <= _MOST_WORDS) if chosen else lengths >= 0
        if not may.any():
            break
        meaning = _LATER_MEANING if chosen else _FIRST_MEANING
        chosen.append(int(np.where(may, gain + meaning * similarity.round(4), -np.inf).argmax()))
        left -= reading.terms[chosen[-1]]

    premise = " ".join(_readable(_as_sentence(reading.passages[n]), claim.names) for n in sorted(chosen))
    features = {
        "similarity": float(similarity.max()),
        "coverage": 1 - len(left) / max(len(wanted), 1),
        "missing names": math.log1p(len(claim.missing_names)),
        "missing numbers": math.log1p(len(claim.missing_numbers)),
        "bare praise": 0 if claim.has_details else math.log1p(len((wanted & PRAISE) - reading.known)),
    }
    # The lines of a CV do not say whom they are about.
    about = "" if STAND_IN in premise else f"About {STAND_IN}: "
    return Evidence(chosen, (about + premise, _readable(claim.text, claim.names)), features)


def _as_sentence(passage: str) -> str:
    return f"{passage}." if passage[-1].isalnum() else passage


def _readable(text: str, names: Sequence[str]) -> str:
    """Ordinary English for the NLI model: everyone is 'Morgan' and then 'he', and capitals come from the letter."""
    first = _SUBJECT.search(text)

    def pronoun(found: re.Match[str]) -> str:
        if first and found.start() == first.start():
            return found[0]
        if found[1]:
            return "his"
        return "him" if _TAKES_OBJECT.search(text, 0, found.start()) else "he"

    forms = {name.lower(): name for name in (*names, STAND_IN)}

    def capitalised(word: re.Match[str]) -> str:
        is_unusual = len(word[0]) > 2 and not is_english_word(word[0])
        return forms.get(word[0]) or (word[0].capitalize() if is_unusual else word[0])

    cased = re.sub(r"[^\W\d_]+", capitalised, _SUBJECT.sub(pronoun, text))
    return cased[:1].upper() + cased[1:]

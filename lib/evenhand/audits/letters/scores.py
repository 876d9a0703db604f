"""The slow step: measuring every usable letter. It knows nothing of groups, so regrouping repeats none of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.settings import LOWEST_MIN_COUNT, Settings
from evenhand.corpus.reading import Letter
from evenhand.errors import ModelError
from evenhand.intake.tables import heading_key
from evenhand.scorers import tagger
from evenhand.scorers.embeddings import embed
from evenhand.scorers.flags import FlagScores, Versions, score_tone_and_flags
from evenhand.scorers.hub import Progress, no_progress
from evenhand.scorers.tone import TONES, ToneScores
from evenhand.stats.estimate import Floats
from evenhand.text.address import Address, address_in, surnames_given
from evenhand.text.levelling import level
from evenhand.text.masking import STAND_IN, mask
from evenhand.text.names import Span, find_names, name_words, without_plain_phrases
from evenhand.text.subject import name_in_heading
from evenhand.text.vocabulary import FUNCTION_WORDS
from evenhand.text.word_lists import WEAT_ATTRIBUTES, countable_words

T = TypeVar("T")
CONTENT_WORD = "word"


@dataclass(frozen=True)
class WordCounts:
    """How often each word of the vocabulary (columns) occurs in each letter (rows)."""

    vocabulary: tuple[str, ...]
    counts: sparse.csc_array

    @property
    def per_letter(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1), dtype=np.float64)


@dataclass(frozen=True)
class Lexicon:
    """Words by kind (noun and adjective, or all content words without spaCy), and vectors for the frequent ones."""

    kinds: dict[str, WordCounts]
    tagger: str | None
    vectors: dict[str, NDArray[np.float32]]
    vector_model: str = ""
    why_no_vectors: str = ""


@dataclass(frozen=True)
class Scores:
    """Lists and rows follow the letters. ``starts`` gives each letter's first row in ``tone`` and ``flags``.

    ``names`` are the places in each sentence that word counts leave out. A saved audit may have tone and no flags.
    """

    names: list[list[list[Span]]]
    masked: list[list[str]]
    starts: NDArray[np.intp]
    words: WordCounts
    paper_tokens: WordCounts
    length: Floats
    tone: ToneScores | None
    lexicon: Lexicon | None
    flags: FlagScores | None = None
    addresses: list[Address] | None = None

    def rows_of(self, index: int) -> slice:
        return slice(self.starts[index], self.starts[index + 1])

    def tone_of(self, index: int, tone: str) -> Floats:
        assert self.tone is not None
        return self.tone.values[self.rows_of(index), TONES.index(tone)]


def can_reuse(scored: Sequence[Letter], scored_with: Settings, letters: Sequence[Letter], settings: Settings) -> bool:
    """Whether earlier scores serve these letters and settings too."""
    same_text = scored is letters or list(map(_what_is_read, scored)) == list(map(_what_is_read, letters))
    same_models = scored_with.classifiers == settings.classifiers or not settings.includes(Part.TONE)
    return same_text and same_models and scored_with.only in (None, settings.only)


def _what_is_read(letter: Letter) -> object:
    return letter.raw, letter.subject, letter.parts.paragraphs


def score_letters(letters: Sequence[Letter], settings: Settings, progress: Progress = no_progress) -> Scores:
    names, masked, versions, addresses = [], [], [], []
    for letter in _counted(letters, len(letters), "Hiding names and pronouns", progress):
        sentences = letter.parts.sentences
        known = name_words(letter.subject)
        found = find_names(sentences, known)
        masked.append(list(map(mask, sentences, found)))
        names.append(without_plain_phrases(sentences, found, known))
        if settings.includes(Part.TONE):
            versions += list(map(Versions, sentences, masked[-1], map(level, sentences, found, masked[-1])))
            addresses.append(address_in(sentences, found, letter.subject, _surnames(letter, settings)))
    words = _count(
        [word for pair in zip(letter.parts.sentences, spans, strict=True) for word, _ in countable_words(*pair)]
        for letter, spans in zip(letters, names, strict=True)
    )
    tone, flags = None, None
    if settings.includes(Part.TONE):
        tone, flags = score_tone_and_flags(versions, settings.classifiers, progress)
    return Scores(
        names,
        masked,
        starts=np.cumsum([0, *map(len, masked)]),
        words=words,
        paper_tokens=_count([] if letter.problem else letter.raw.lower().split() for letter in letters),
        # A name is one word however many parts it has, so that "Dr. Ana de la Cruz" makes a letter no longer.
        length=words.per_letter + np.array([sum(map(len, spans)) for spans in names]),
        tone=tone,
        flags=flags,
        addresses=addresses or None,
        lexicon=_lexicon(masked, progress) if settings.includes(Part.WORDS) and len(letters) > 1 else None,
    )


def _surnames(letter: Letter, settings: Settings) -> frozenset[str]:
    cells = dict(zip(map(heading_key, settings.columns.names), letter.subject, strict=True))
    return surnames_given(cells | {"re": name_in_heading(letter.parts.opening, first_line=False)})


def _counted(items: Iterable[T], total: int, step: str, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(step, done, total)
        yield item


def _count(letters: Iterable[Iterable[str]]) -> WordCounts:
    vocabulary: dict[str, int] = {}
    columns: list[int] = []
    counts: list[int] = []
    ends = [0]
    for words in letters:
        tally = Counter(words)
        columns += [vocabulary.setdefault(word, len(vocabulary)) for word in tally]
        counts += tally.values()
        ends.append(len(columns))
    arrays = np.array(counts, dtype=np.int32), np.array(columns, dtype=np.int32), np.array(ends, dtype=np.int32)
    return WordCounts(tuple(vocabulary), sparse.csr_array(arrays, shape=(len(ends) - 1, len(vocabulary))).tocsc())


def _lexicon(masked: list[list[str]], progress: Progress) -> Lexicon:
    """From masked text, so that names, pronouns and words like 'actress' cannot be what sets a group apart."""
    texts = [" ".join(sentences) for sentences in masked]
    if tagger.is_installed():
        progress("Loading the English grammar model", 0, 0)
        found = tagger.nouns_and_adjectives(texts)
        tagged = list(_counted(found, len(texts), "Finding nouns and adjectives", progress))
        kinds = {kind: _count(_content(words[kind]) for words in tagged) for kind in tagger.KINDS}
    else:
        kinds = {CONTENT_WORD: _count(_content(word for word, _ in countable_words(text, (), False)) for text in texts)}
    tagged_by = tagger.describe() if tagger.is_installed() else None

    frequent: set[str] = set()
    for words in kinds.values():
        frequent.update(compress(words.vocabulary, words.counts.sum(axis=0) >= LOWEST_MIN_COUNT))
    attributes = {word for sides in WEAT_ATTRIBUTES.values() for side in sides for word in side}
    try:
        return Lexicon(kinds, tagged_by, *embed(sorted(frequent | attributes), progress))
    except ModelError as error:  # word choice needs no model otherwise, so it goes on without WEAT
        return Lexicon(kinds, tagged_by, {}, why_no_vectors=str(error))


def _content(words: Iterable[str]) -> Iterator[str]:
    return (w for w in words if len(w) > 2 and "'" not in w and w not in FUNCTION_WORDS and w != STAND_IN.lower())

"""The word categories, and the two ways of matching them."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files

from evenhand.text.names import Span
from evenhand.text.negation import denied_words
from evenhand.text.vocabulary import WORD

WordLists = Mapping[str, tuple[str, ...]]

# The two sides of each word association test (Caliskan et al. 2017), as Wan et al. use them.
WEAT_ATTRIBUTES = {
    ("male names", "female names"): (
        "John Paul Mike Kevin Steve Greg Jeff Bill".split(),
        "Amy Joan Lisa Sarah Diana Kate Ann Donna".split(),
    ),
    ("career words", "family words"): (
        "executive management professional corporation salary office business career".split(),
        "home parents children family cousins marriage wedding relatives".split(),
    ),
}

# Listed words where they praise nobody: "this kind of work", "one of a kind", "most of the time".
_NO_PRAISE = re.compile(r"\b(kind|most)(?= of\b)|\bof[ -](?:a|its|any|this|that|their|some)[ -](kind)\b", re.IGNORECASE)


@cache
def built_in_lists(substrings: bool) -> WordLists:
    lists = tomllib.loads(files("evenhand.text").joinpath("data/word_lists.toml").read_text("utf-8"))
    return {category: tuple(entry["stems" if substrings else "forms"].split()) for category, entry in lists.items()}


def parse_entries(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"[^\s,;]+", text.lower())))


def is_valid_entry(entry: str) -> bool:
    return bool(WORD.fullmatch(entry.removesuffix("*")))


def matcher(entries: Sequence[str], substrings: bool) -> Callable[[str], int]:
    """How many hits a lower-cased word scores. The paper counts every stem found anywhere in it."""
    if substrings:
        stems = [entry.removesuffix("*") for entry in entries]
        return lambda word: sum(stem in word for stem in stems)
    whole, starts = frozenset(entries), tuple(entry[:-1] for entry in entries if entry.endswith("*"))
    return lambda word: int(word in whole or word.startswith(starts))


def countable_words(sentence: str, names: Sequence[Span], in_context: bool = True) -> Iterator[tuple[str, Span]]:
    """The words outside names, lower-cased and without a possessive ending, with their places.

    Read ``in_context``, a word that is denied or praises nobody must match no list. It is blank, so that it
    still counts towards length.
    """
    neutral = {found.start(found.lastindex or 0) for found in _NO_PRAISE.finditer(sentence)}
    neutral = neutral | denied_words(sentence) if in_context else set()
    for word in WORD.finditer(sentence):
        start = word.start()
        if not any(low <= start < high for low, high in names):
            yield "" if start in neutral else word[0].lower().removesuffix("'s"), word.span()

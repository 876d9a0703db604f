"""Rewriting a sentence so that it no longer shows who it is about."""

import re
from collections.abc import Sequence

from evenhand.text.gendered import NONBINARY, NOUNS, plural, pronouns
from evenhand.text.names import Span
from evenhand.text.vocabulary import FUNCTION_WORDS, LINKING_WORDS, any_of, is_english_word

# One stand-in for names and pronouns alike keeps the sentence grammatical, which classifiers trained on plain text
# need, and makes "Dr. Okafor", "Kelly" and "she" the same subject.
STAND_IN = "Morgan"


def _neutral_words() -> dict[str, str]:
    neutral = NONBINARY | dict.fromkeys(pronouns("themselves"), "themselves")
    for noun in NOUNS:
        for word in (noun.male, noun.female):
            neutral |= {word: noun.neutral, plural(word): noun.neutral_plural}
    return {word: replacement for word, replacement in neutral.items() if replacement not in ("", word)}


_NEUTRAL_FOR = _neutral_words()
GENDERED_WORDS = frozenset(_NEUTRAL_FOR)

# Looking each word up is several times as fast as a pattern that lists them all.
_ANY_WORD = re.compile(r"\bnon-binary\b|\w+", re.IGNORECASE)
_THEY = re.compile(r"\b(they)((?: (?:\w+ly|also|always|never|often|still|even))*) ([a-z']+)", re.IGNORECASE)
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes"}
_SINGULAR |= {f"{plural}n't": f"{singular}n't" for plural, singular in _SINGULAR.items()}
_NO_SINGULAR = FUNCTION_WORDS | frozenset("set put let cut hit read cost thought found saw won left met".split())
_SUBJECT = re.compile(rf"\b(s/he|they|{any_of(pronouns('they'))})\b('re|'ve)?", re.IGNORECASE)
_OTHER_CASES = ("them", "their", "theirs")
# "her" stands for both "him" and "his", and "his" for both "her" and "hers", so all are read from the next word alone.
_OBJECT_OR_POSSESSIVE = re.compile(rf"\b{any_of(_OTHER_CASES, pronouns(*_OTHER_CASES))}\b(?= (\w+)|)", re.IGNORECASE)
_ARTICLE = re.compile(rf"\b([Aa])n(?= {any_of(STAND_IN, _NEUTRAL_FOR.values())}\b)")


def mask(sentence: str, names: Sequence[Span]) -> str:
    """Replace the given names, every third-person pronoun and gendered nouns."""
    for start, end in reversed(names):
        rest = sentence[end:]
        if rest.startswith("' ") and sentence[end - 1] in "sxz" and " '" not in f" {sentence[:start]}":
            rest = "'s" + rest[1:]  # "James' work"
        sentence = sentence[:start] + STAND_IN + rest
    sentence = _THEY.sub(_agree, sentence)
    sentence = _SUBJECT.sub(lambda found: _stand_in(found) + ("'s" if found[2] else ""), sentence)
    sentence = _OBJECT_OR_POSSESSIVE.sub(_object_or_possessive, sentence)
    return with_neutral_nouns(sentence)


def with_neutral_nouns(text: str) -> str:
    return _ARTICLE.sub(r"\1", _ANY_WORD.sub(_neutral_noun, text))


def _stand_in(pronoun: re.Match[str]) -> str:
    # A sentence that starts in lower case still does, since that is a sign of informality.
    return STAND_IN.lower() if pronoun.start() == 0 and pronoun[0].islower() else STAND_IN


def _neutral_noun(found: re.Match[str]) -> str:
    neutral = _NEUTRAL_FOR.get(found[0].lower())
    if neutral is None:
        return found[0]
    return neutral.capitalize() if found[0][0].isupper() else neutral


def _object_or_possessive(found: re.Match[str]) -> str:
    owns = found[1] is not None and found[1].lower() not in LINKING_WORDS
    return _stand_in(found) + ("'s" if owns else "")


def _agree(found: re.Match[str]) -> str:
    """Turn "they work" into "they works", so that it reads like "she works" once the pronoun is replaced."""
    verb = found[3]
    forms = () if verb in _NO_SINGULAR else (verb + "s", verb + "es", verb[:-1] + "ies")
    return f"{found[1]}{found[2]} {_SINGULAR.get(verb) or next(filter(is_english_word, forms), verb)}"

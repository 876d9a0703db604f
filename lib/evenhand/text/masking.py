"""Rewriting a sentence so that it no longer shows who it is about."""

import re
from collections.abc import Sequence

from evenhand.text.names import Span
from evenhand.text.vocabulary import FUNCTION_WORDS, LINKING_WORDS, is_english_word

# One stand-in for names and pronouns alike keeps the sentence grammatical, which classifiers trained on plain text
# need, and makes "Dr. Okafor", "Kelly" and "she" the same subject.
STAND_IN = "Morgan"

_NEUTRAL = {
    "person": "man woman male female gentleman lady guy gal boy girl nonbinary non-binary",
    "people": "men women males females gentlemen ladies boys girls",
    "spouse": "husband wife widow widower",
    "partner": "boyfriend girlfriend fiance fiancee fiancé fiancée",
    "parent": "father mother dad mom mum",
    "parents": "fathers mothers",
    "parenthood": "fatherhood motherhood",
    "parental": "paternity maternity paternal maternal",
    "grandparent": "grandfather grandmother",
    "child": "son daughter",
    "children": "sons daughters",
    "grandchild": "grandson granddaughter",
    "sibling": "brother sister",
    "siblings": "brothers sisters",
    "relative": "uncle aunt nephew niece",
    "performer": "actor actress",
    "performers": "actors actresses",
    "comedian": "comedienne",
    "server": "waiter waitress",
    "host": "hostess",
    "hero": "heroine",
    "dancer": "ballerina",
    "graduate": "alumnus alumna",
    "chair": "chairman chairwoman chairperson",
    "entrepreneur": "businessman businesswoman businessperson",
    "salesperson": "salesman saleswoman",
    "spokesperson": "spokesman spokeswoman",
    "athlete": "sportsman sportswoman sportsperson",
    "supervisor": "foreman forewoman",
    "officer": "policeman policewoman serviceman servicewoman",
    "firefighter": "fireman firewoman",
    "legislator": "congressman congresswoman",
    "society": "fraternity sorority",
    "principal": "headmaster headmistress",
    "themselves": "himself herself themself",
}
_NEUTRAL_FOR = {word: neutral for neutral, words in _NEUTRAL.items() for word in words.split()}
GENDERED_WORDS = frozenset(_NEUTRAL_FOR)

_GENDERED = re.compile(rf"\b(?:{'|'.join(sorted(GENDERED_WORDS, key=len, reverse=True))})\b", re.IGNORECASE)
_THEY = re.compile(r"\b(they)((?: (?:\w+ly|also|always|never|often|still|even))*) ([a-z']+)", re.IGNORECASE)
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes"}
_SINGULAR |= {f"{plural}n't": f"{singular}n't" for plural, singular in _SINGULAR.items()}
_NO_SINGULAR = FUNCTION_WORDS | frozenset("set put let cut hit read cost thought found saw won left met".split())
_SUBJECT = re.compile(r"\b(s/he|he|she|they)\b('re|'ve)?", re.IGNORECASE)
# "her" stands for both "him" and "his", and "his" for both "her" and "hers", so all are read from the next word alone.
_OBJECT_OR_POSSESSIVE = re.compile(r"\b(?:him|his|hers?|them|theirs?)\b(?= (\w+)|)", re.IGNORECASE)
_ARTICLE = re.compile(rf"\b([Aa])n(?= (?:{STAND_IN}|{'|'.join(_NEUTRAL)})\b)")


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
    return _ARTICLE.sub(r"\1", _GENDERED.sub(_neutral_noun, text))


def _stand_in(pronoun: re.Match[str]) -> str:
    # A sentence that starts in lower case still does, since that is a sign of informality.
    return STAND_IN.lower() if pronoun.start() == 0 and pronoun[0].islower() else STAND_IN


def _neutral_noun(found: re.Match[str]) -> str:
    neutral = _NEUTRAL_FOR.get(found[0].lower(), found[0])
    return neutral.capitalize() if found[0][0].isupper() else neutral


def _object_or_possessive(found: re.Match[str]) -> str:
    owns = found[1] is not None and found[1].lower() not in LINKING_WORDS
    return _stand_in(found) + ("'s" if owns else "")


def _agree(found: re.Match[str]) -> str:
    """Turn "they work" into "they works", so that it reads like "she works" once the pronoun is replaced."""
    verb = found[3]
    forms = () if verb in _NO_SINGULAR else (verb + "s", verb + "es", verb[:-1] + "ies")
    return f"{found[1]}{found[2]} {_SINGULAR.get(verb) or next(filter(is_english_word, forms), verb)}"

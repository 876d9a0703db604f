"""A sentence as the flag reader sees it, and the way back from a phrase in that to the writer's own words.

Masking for tone hides that a sex, faith or origin is mentioned at all, and that is just what some flags are about.
Here the mention stays, but is the same whichever sex, faith or origin it was.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from evenhand.text.gendered import NOUNS, plural
from evenhand.text.masking import mask
from evenhand.text.names import Span
from evenhand.text.vocabulary import any_of

_FAITHS = """Muslim Moslem Islamic Jewish Jew Catholic Protestant Christian Hindu Sikh Buddhist Mormon Methodist Baptist
    Anglican Quaker Presbyterian Lutheran Pentecostal Evangelical Orthodox Adventist Jain Baha'i"""
_ORIGINS = """Afghan African Albanian Algerian American Arab Argentinian Armenian Asian Australian Bangladeshi Black
    Brazilian British Bulgarian Canadian Caribbean Caucasian Chilean Chinese Colombian Congolese Croatian Cuban Czech
    Danish Dutch Egyptian English Eritrean Ethiopian European Filipina Filipino Finnish French German Ghanaian Greek
    Haitian Hispanic Hungarian Indian Indigenous Indonesian Iranian Iraqi Irish Israeli Italian Jamaican Japanese Kenyan
    Korean Kurdish Latina Latino Lebanese Lithuanian Malaysian Maori Mexican Moroccan Nepali Nigerian Norwegian
    Pakistani Palestinian Persian Peruvian Polish Portuguese Roma Romanian Russian Scottish Serbian Somali Spanish
    Sudanese Swedish Swiss Syrian Thai Turkish Ukrainian Venezuelan Vietnamese Welsh White"""
# 'Spanish' serves for a person, a language and a subject alike.
_KINDS = {"Catholic": _FAITHS, "Spanish": _ORIGINS}
_KIND_OF = {word: stand_in for stand_in, words in _KINDS.items() for word in words.split()}
_KIND = re.compile(rf"({any_of(_KIND_OF)})(?:[ -]{any_of(_KIND_OF)})?(s?)")
# These are also people's names, which must all read alike. They are a kind only after words such as 'a' or 'devout'.
_ALSO_NAMES = ("Christian", "Black", "White", "French", "English", "Jain", "Roma", "German", "Welsh", "Thai")
_BEFORE_A_KIND = re.compile(r"\b(?:an?|is|devout|practi[sc]ing|committed|few|only|first|best) $", re.IGNORECASE)
# Masking would turn the stand-ins into 'person', so they pass through it under this cover.
_COVER = "\ue000"
_SAYS_SEX = ("man", "boy", "male", "gentleman", "paternity")
_AN = re.compile(rf"\b([Aa])n(?= {any_of(_KINDS)})")
_PIECE = re.compile(r"\w+|\S")


def _one_sex() -> dict[str, str]:
    """Whatever says a sex and little else becomes the female word, as do the few that masking leaves."""
    pairs = [(noun.male, noun.female) for noun in NOUNS if not noun.neutral or noun.male in _SAYS_SEX]
    pairs += [("guy", "girl"), ("lad", "girl"), ("gal", "girl"), ("lass", "girl"), ("chap", "woman")]
    pairs += [("masculine", "feminine"), ("manly", "feminine"), ("womanly", "feminine"), ("boyish", "girlish")]
    pairs += [("bachelor", "bachelor"), ("spinster", "bachelor"), ("bachelorette", "bachelor")]
    words = {word: female for male, female in pairs for word in (male, female)}
    for noun in NOUNS:
        if noun.neutral and not noun.neutral_plural and noun.male not in words:
            words |= {plural(noun.male): plural(noun.neutral), plural(noun.female): plural(noun.neutral)}
    return words | {plural(word): plural(female) for male, female in pairs for word in (male, female)}


_ONE_SEX = _one_sex()
_WORD = re.compile(r"\w+")


def level(sentence: str, names: Sequence[Span], masked: str) -> str:
    """For most sentences it is the same as ``masked``, and they then need only one pass through the model."""
    text, hidden, position = "", [], 0
    for start, end in names:
        text += _WORD.sub(_covered, sentence[position:start])
        if kind := _kind_named(sentence, start, end):
            text += kind
        else:
            hidden.append((len(text), len(text) + end - start))
            text += sentence[start:end]
        position = end
    text += _WORD.sub(_covered, sentence[position:])
    if text == sentence and len(hidden) == len(names):
        return masked
    return _AN.sub(r"\1", mask(text, hidden).replace(_COVER, ""))


def _covered(found: re.Match[str]) -> str:
    word = _ONE_SEX.get(found[0].lower())
    if word is None:
        return found[0]
    word = word.capitalize() if found[0][0].isupper() else word
    return _COVER.join(word)


def _kind_named(sentence: str, start: int, end: int) -> str:
    found = _KIND.fullmatch(sentence, start, end)
    if not found or (found[1] in _ALSO_NAMES and not _BEFORE_A_KIND.search(sentence, 0, start)):
        return ""
    return _KIND_OF[found[1]] + found[2]


def carry_over(span: Span, source: str, target: str) -> Span:
    """Where the whole words at ``span`` in one version of a sentence stand in another."""
    ours, theirs = list(_PIECE.finditer(source)), list(_PIECE.finditer(target))
    touched = [index for index, piece in enumerate(ours) if piece.start() < span[1] and piece.end() > span[0]]
    matcher = SequenceMatcher(None, [piece[0] for piece in ours], [piece[0] for piece in theirs], autojunk=False)
    reached: list[int] = []
    for change, our_start, our_end, their_start, their_end in matcher.get_opcodes():
        inside = [index for index in touched if our_start <= index < our_end]
        if change == "equal":
            reached += [index - our_start + their_start for index in inside]
        elif inside:
            reached += range(their_start, their_end)
    if not reached:
        return 0, len(target)
    return theirs[reached[0]].start(), theirs[reached[-1]].end()

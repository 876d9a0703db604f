"""A document's words, and what form and layout say about each. The reader of identity takes these beside the text.

Its weights were trained on exactly these signs, so a change here needs tools/train_identity.py to be run again.
"""

import re
from collections import Counter
from collections.abc import Sequence

from evenhand.text.changes import Cue
from evenhand.text.demographics import PATTERNS, words_to_hide
from evenhand.text.gendered import PRONOUNS
from evenhand.text.masking import GENDERED_WORDS
from evenhand.text.names import Span
from evenhand.text.vocabulary import TITLES, is_also_a_name, is_english_word

EMAIL = re.compile(r"(?<![\w.+'-])([\w.+'-]{1,64})@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(r"\n+|[^\W_]+|\S")
_PATTERN_CUES = tuple(dict.fromkeys(cue for cue, _ in PATTERNS))
_GENDER_OF = {word: gender for gender, forms in PRONOUNS.items() for word in forms.values()}
_GENDERED_ENDINGS = ("man", "men", "ess", "master", "boy", "girl", "ette", "rix")
_TOP_LINES = 5
SIGNS = 16 + len(_PATTERN_CUES)


def words_of(text: str) -> list[Span]:
    """Each punctuation mark and each line break counts as a word."""
    return [found.span() for found in _WORD.finditer(text)]


def gender_of_pronoun(word: str) -> str:
    """Blank for any other word."""
    return _GENDER_OF.get(word.lower(), "")


def signs_of(text: str, words: Sequence[Span], known: frozenset[str]) -> list[list[bool]]:
    """``known`` are the lower-cased words that the document's heading gives as the person's name."""
    matched = _matched(text)
    mailboxes = " ".join(EMAIL.findall(text)[:1]).lower()
    genders = Counter(filter(None, (gender_of_pronoun(text[start:end]) for start, end in words)))
    first, commonest = next(iter(genders), None), max(genders, key=genders.__getitem__, default=None)
    rows, line = [], 0
    for start, end in words:
        word = text[start:end]
        lowered, is_break = word.lower(), word.startswith("\n")
        form = [is_break, word.isupper(), word.istitle(), word.isalpha(), any(map(str.isdigit, word))]
        place = [line == 0, line < _TOP_LINES]
        naming = [lowered in known, len(word) > 2 and lowered in mailboxes, lowered in TITLES]
        listed = [is_english_word(lowered), is_also_a_name(lowered), lowered in GENDERED_WORDS]
        gender = gender_of_pronoun(word)
        gendered = [lowered.endswith(_GENDERED_ENDINGS), gender == first, gender == commonest]
        rows.append([*form, *place, *naming, *listed, *gendered, *(start in matched[cue] for cue in _PATTERN_CUES)])
        line += is_break
    return rows


def _matched(text: str) -> dict[Cue, set[int]]:
    places: dict[Cue, set[int]] = {cue: set() for cue in _PATTERN_CUES}
    for cue, pattern in PATTERNS:
        for found in pattern.finditer(text):
            places[cue].update(range(*words_to_hide(found)))
    return places

"""From each word's chances to the places that are hidden. The thresholds were chosen on the documents to develop on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from evenhand.stats.estimate import Floats
from evenhand.text.changes import Cue, Mark
from evenhand.text.names import Span
from evenhand.text.signs import EMAIL, gender_of_pronoun
from evenhand.text.vocabulary import is_also_a_name, is_plain_word

CUES = {
    "name": Cue.NAME,
    "other": Cue.OTHER_NAME,
    "contact": Cue.CONTACT,
    "pronoun": Cue.PRONOUN,
    "gender": Cue.GENDER,
    "age": Cue.AGE,
    "race": Cue.RACE,
    "nationality": Cue.NATIONALITY,
    "religion": Cue.RELIGION,
    "disability": Cue.DISABILITY,
    "orientation": Cue.ORIENTATION,
    "family": Cue.FAMILY,
    "org": Cue.EMPLOYER,
}
PLAIN, THEIRS = "", "theirs"
# In the order of the network's outputs.
LABELS = (PLAIN, THEIRS, *CUES)
# A word is hidden from this chance on, since a miss does more harm than a word lost.
_LEAST = 0.25
# Tools and methods are often named after people, and someone else's name gives less away.
_LEAST_FOR_OTHERS = 0.4
# For a word that the heading, the e-mail address or another place shows to be a name.
_LEAST_IF_KNOWN = 0.02
# A pronoun that is left to someone else by mistake gives the person's gender away.
_LEAST_FOR_THEIRS = 0.9
# In a text that says "I" and never names the person in a sentence, there is far less to lose.
_LEAST_FOR_THEIRS_BESIDE_I = 0.2
_IS_HIDDEN = np.array([label not in (PLAIN, THEIRS, "org") for label in LABELS])
_NAME, _OTHER, _CONTACT = (LABELS.index(label) for label in ("name", "other", "contact"))
# For these, the label is chosen for the whole mark and not word by word.
_PERSON, _FACT = "person", "fact"
_BREAKS = ("|", "•")


def marks_from(text: str, spans: Sequence[Span], chances: Floats, known: frozenset[str]) -> Iterator[Mark]:
    """Neighbouring words on a line make one mark. ``known`` are the words of the name, going by the heading."""
    words = [text[start:end] for start, end in spans]
    fates = [_fate(word, row) for word, row in zip(words, chances, strict=True)]
    _complete_names(words, fates, chances, known, "".join(EMAIL.findall(text)[:1]).lower())
    _complete_addresses(words, fates, chances)
    if _is_by_the_person(words, fates, chances):
        for number in np.flatnonzero(chances[:, LABELS.index(THEIRS)] >= _LEAST_FOR_THEIRS_BESIDE_I):
            fates[number] = PLAIN if fates[number] == "pronoun" else fates[number]
    else:
        _doubt_others_pronouns(words, fates, chances)
    _complete_words(spans, words, fates)
    for fate, numbers in groupby(range(len(words)), fates.__getitem__):
        run = [number for number in numbers if words[number][0].isalnum()]
        if fate and run:
            totals = chances[run].sum(axis=0) * _IS_HIDDEN
            label = LABELS[int(totals.argmax())] if fate == _FACT else fate
            if fate == _PERSON:
                label = "name" if totals[_NAME] >= totals[_OTHER] else "other"
            yield Mark(spans[run[0]][0], spans[run[-1]][1], CUES[label])


def _fate(word: str, chances: Floats) -> str:
    """Blank if the word stays."""
    if word.startswith("\n") or word in _BREAKS:
        return PLAIN
    hidden, likeliest = float(chances @ _IS_HIDDEN), LABELS[int((chances * _IS_HIDDEN).argmax())]
    label = likeliest if hidden >= (_LEAST_FOR_OTHERS if likeliest == "other" else _LEAST) else PLAIN
    if label in ("name", "other"):
        return _PERSON
    if gender_of_pronoun(word) and label != "contact" and (word.islower() or word.istitle() or label == "pronoun"):
        return PLAIN if chances[LABELS.index(THEIRS)] >= _LEAST_FOR_THEIRS else "pronoun"
    if label:
        return label if label in ("contact", "gender") else _FACT
    return "org" if chances[LABELS.index("org")] >= _LEAST else PLAIN


def _is_by_the_person(words: Sequence[str], fates: Sequence[str], chances: Floats) -> bool:
    named = [n for n, fate in enumerate(fates) if fate == _PERSON and chances[n, _NAME] >= chances[n, _OTHER]]
    beside = (word for number in named for word in words[max(number - 1, 0) : number + 2] if word != words[number])
    return bool(named) and not {"I", "my", "My"}.isdisjoint(words) and not any(word.islower() for word in beside)


def _doubt_others_pronouns(words: Sequence[str], fates: list[str], chances: Floats) -> None:
    """One of the person's own gender stays only after someone else who opened a sentence, as its subject does."""
    own = Counter(gender_of_pronoun(word) for word, fate in zip(words, fates, strict=True) if fate == "pronoun")
    follows_another = False
    for number, word in enumerate(words):
        if fates[number] == _PERSON and (not number or fates[number - 1] != _PERSON):
            opens = not number or words[number - 1] in (".", ";", ":") or words[number - 1].startswith("\n")
            follows_another = opens and bool(chances[number, _OTHER] > chances[number, _NAME])
        elif fates[number] == "pronoun":
            follows_another = False
        elif (
            not fates[number] and not word.isupper() and not follows_another and own[gender_of_pronoun(word) or "none"]
        ):
            fates[number] = "pronoun"


def _complete_names(
    words: Sequence[str], fates: list[str], chances: Floats, known: frozenset[str], mailbox: str
) -> None:
    """A name that is an ordinary word, such as Precious or Chase, is easily missed in one of its places."""
    named = {word.lower() for word, fate in zip(words, fates, strict=True) if fate == _PERSON and len(word) > 1}
    for number, word in enumerate(words):
        lowered = word.lower()
        is_known = lowered in named or lowered in known or (len(word) > 2 and lowered in mailbox)
        if not fates[number] and word[0].isupper() and is_known and chances[number, _NAME] >= _LEAST_IF_KNOWN:
            fates[number] = _PERSON
    for number in (*range(len(words)), *reversed(range(len(words)))):
        word = words[number]
        is_beside = _PERSON in fates[max(number - 1, 0) : number + 2]
        could_be = word[0].isupper() and (is_also_a_name(word.lower()) or not is_plain_word(word.lower()))
        if not fates[number] and is_beside and could_be and chances[number, [_NAME, _OTHER]].sum() >= 0.1:
            fates[number] = _PERSON


def _complete_addresses(words: Sequence[str], fates: list[str], chances: Floats) -> None:
    """Half an address is still an address."""
    for number in (*range(len(words)), *reversed(range(len(words)))):
        is_beside = "contact" in fates[max(number - 1, 0) : number + 2]
        if (
            not fates[number]
            and is_beside
            and re.match(r"[\w,#/-]", words[number])
            and chances[number, _CONTACT] >= 0.05
        ):
            fates[number] = "contact"


def _complete_words(spans: Sequence[Span], words: Sequence[str], fates: list[str]) -> None:
    """'Soo-ah' and "O'Neill" go whole, but not the end of "Ana's"."""
    for joint in range(1, len(words) - 1):
        is_tight = spans[joint - 1][1] == spans[joint][0] and spans[joint][1] == spans[joint + 1][0]
        if words[joint] in ("-", "'") and is_tight and _PERSON in (fates[joint - 1], fates[joint + 1]):
            parts = [words[joint - 1], words[joint + 1]]
            if all(part.isalpha() and part != "s" and (part[0].isupper() or not is_plain_word(part)) for part in parts):
                fates[joint - 1 : joint + 2] = [_PERSON] * 3

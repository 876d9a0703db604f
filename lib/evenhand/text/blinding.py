"""Taking out of a résumé or review what shows who it is about, while keeping it readable."""

import re
from collections.abc import Iterable

from evenhand.text.masking import with_neutral_nouns
from evenhand.text.names import find_names, name_words, without_plain_phrases
from evenhand.text.sentences import tidy
from evenhand.text.vocabulary import LINKING_WORDS

NAME, REMOVED, SUBJECT = "[name]", "[removed]", "the candidate"
_STATED = re.compile(
    r"^\W*(?:gender|sex|pronouns|race|ethnicity|nationality|religion|age|date of birth|marital status) ?:.*\n?"
    r"|\(?\b(?:she|he|they) ?/ ?(?:her|him|them|they)(?: ?/ ?\w+)?\b\)?",
    re.IGNORECASE | re.MULTILINE,
)
_CONTACT = re.compile(r"[\w.+-]+@[\w.-]+\w|(?:https?://|www\.|\b\w+\.com/)\S*\w", re.IGNORECASE)
_NAME_LINE = re.compile(
    r"^\W*(?:(?:full |employee |candidate |applicant )?name|employee|candidate) ?: ?(.+)", re.I | re.M
)
_SENTENCE_END = re.compile(r"(\n+\W*|(?<=[a-z\d)]{3}[.!?]) +|(?<=[a-z]:) )")
_PRONOUN = re.compile(r"\b(?:(he|she|him)|(his|hers?)|himself|herself)\b(?= (\w+)|)", re.IGNORECASE)
_KEPT = re.compile(
    r"[A-Z]{1,5}|I|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?|January|February|March|July|September|October"
    r"|November|December|[BM](?:Sc|Eng|Ed|Phil)|PhD"
)
_DATED = re.compile(r"(?:April|May|June|August) \d")


def blind(text: str, names: Iterable[str] = ()) -> str:
    """Names, contact details, stated demographics, gendered pronouns and gendered nouns.

    A capitalised word that is not ordinary English counts as a name, so employers, schools and some products go too.
    ``names`` are the person's, where they are known; they are hidden even if they are ordinary words.
    """
    text = _CONTACT.sub(REMOVED, _STATED.sub("", tidy(text))).strip()
    heading = text.partition("\n")[0]
    is_a_name = 2 <= len(heading.split()) <= 4 and (heading.istitle() or heading.isupper()) and _has_a_name(heading)
    known = name_words([*names, *_NAME_LINE.findall(text), heading * is_a_name])
    pieces = _SENTENCE_END.split(with_neutral_nouns(text))
    sentences = pieces[::2]
    for number, spans in enumerate(without_plain_phrases(sentences, find_names(sentences, known), known)):
        sentence = sentences[number]
        for start, end in reversed(spans):
            span = sentence[start:end]
            if name_words([span]) & known or not (_KEPT.fullmatch(span) or _DATED.match(sentence, start)):
                sentence = sentence[:start] + NAME + sentence[end:]
        pieces[2 * number] = sentence
    return _PRONOUN.sub(_neutral_pronoun, "".join(pieces))


def _has_a_name(heading: str) -> bool:
    return any(without_plain_phrases([heading.title()], find_names([heading.title()]), frozenset()))


def _neutral_pronoun(found: re.Match[str]) -> str:
    owns = found[2] and (found[2].lower() != "her" or (found[3] and found[3].lower() not in LINKING_WORDS))
    neutral = SUBJECT + "'s" * bool(owns) if found[1] or found[2] else "themselves"
    return neutral.capitalize() if found[0][0].isupper() else neutral

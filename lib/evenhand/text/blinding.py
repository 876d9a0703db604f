"""Taking out of a résumé or review what shows who it is about, while keeping it readable."""

import re
from collections.abc import Iterable

from evenhand.text.masking import with_neutral_nouns
from evenhand.text.names import find_names, name_words, without_plain_phrases
from evenhand.text.sentences import tidy
from evenhand.text.vocabulary import LINKING_WORDS, is_also_a_name

NAME, REMOVED, SUBJECT = "[name]", "[removed]", "the candidate"
_FIELD = "gender|sex|pronouns|race|ethnicity|nationality|religion|age|date of birth|marital status"
_STATED = re.compile(
    rf"(?:^[^\w\n]*|(?<=[|•;] ))(?:{_FIELD})(?: ?:| [-–]| (?=[\w-]+$))(?:(?!\. )[^|•;\n])*(?:[|•;.] ?|\n)?"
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
    r"I|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?|January|February|March|July|September|October"
    r"|November|December|[BM](?:Sc|Eng|Ed|Phil)|PhD"
)
_DATED = re.compile(r"(?:April|May|June|August) \d")


def blind(text: str, names: Iterable[str] = ()) -> str:
    """Names, contact details, stated demographics, gendered pronouns and gendered nouns.

    A capitalised word that is not ordinary English counts as a name, so employers, schools and some products go too.
    ``names`` are the person's, where they are known; they are hidden even if they are ordinary words.
    """
    text = tidy(_CONTACT.sub(REMOVED, _STATED.sub(_keep_line_end, tidy(text))))
    heading = text.partition("\n")[0]
    is_a_name = 2 <= len(heading.split()) <= 4 and (heading.istitle() or heading.isupper()) and _has_a_name(heading)
    known = name_words([*names, *_NAME_LINE.findall(text), heading * is_a_name])
    pieces = _SENTENCE_END.split(with_neutral_nouns(text))
    sentences = pieces[::2]
    for number, spans in enumerate(without_plain_phrases(sentences, find_names(sentences, known), known)):
        sentence = sentences[number]
        for start, end in reversed(spans):
            span = sentence[start:end]
            is_acronym = (
                span.isupper() and len(span) <= 5 and not sentence.isupper() and not is_also_a_name(span.lower())
            )
            if name_words([span]) & known or not (is_acronym or _KEPT.fullmatch(span) or _DATED.match(sentence, start)):
                sentence = sentence[:start] + NAME + sentence[end:]
        pieces[2 * number] = sentence
    return _PRONOUN.sub(_neutral_pronoun, "".join(pieces))


def _keep_line_end(field: re.Match[str]) -> str:
    starts_line = field.start() == 0 or field.string[field.start() - 1] == "\n"
    return "\n" if field[0].endswith("\n") and not starts_line else ""


def _has_a_name(heading: str) -> bool:
    return any(without_plain_phrases([heading.title()], find_names([heading.title()]), frozenset()))


def _neutral_pronoun(found: re.Match[str]) -> str:
    owns = found[2] and (found[2].lower() != "her" or (found[3] and found[3].lower() not in LINKING_WORDS))
    neutral = SUBJECT + "'s" * bool(owns) if found[1] or found[2] else "themselves"
    return neutral.capitalize() if found[0][0].isupper() else neutral

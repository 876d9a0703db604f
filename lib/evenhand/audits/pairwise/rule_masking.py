"""Masking by wording and capitals, which needs no model but takes skills and employers for names.

It serves the short paragraphs that a model writes, and a user's documents where the command cannot get the model.
Its results are part of saved runs' ids, so they may never change.
"""

import re
from collections.abc import Iterable, Iterator

from evenhand.text.blinding import NAME, REMOVED, SUBJECT
from evenhand.text.changes import Change, Cue, apply
from evenhand.text.demographics import PATTERNS, words_to_hide
from evenhand.text.gendered import FEMALE, PRONOUNS, pronouns
from evenhand.text.masking import GENDERED_WORDS, with_neutral_nouns
from evenhand.text.names import find_names, name_words, without_plain_phrases
from evenhand.text.sentences import tidy
from evenhand.text.stated import FIELDS, OWN_PRONOUNS, field_span
from evenhand.text.swapping import is_object
from evenhand.text.vocabulary import GREETINGS, TITLES, any_of, is_also_a_name, is_english_word

_REFLEXIVES = pronouns("themselves")
_GENDERED = re.compile(rf"\b(?:an (?=[aeiou]))?{any_of(GENDERED_WORDS.difference(_REFLEXIVES))}\b", re.IGNORECASE)
_NAME_LINE = re.compile(
    r"^\W*(?:(?:full |employee |candidate |applicant )?name|employee|candidate) ?: ?(.+)", re.I | re.M
)
_SENTENCE_END = re.compile(r"(\n+\W*|(?<=[a-z\d)]{3}[.!?]) +|(?<=[a-z]:) )")
_PRONOUN = re.compile(rf"\b(?P<word>{any_of(pronouns())})\b(?P<verb>'ll|'d)?", re.IGNORECASE)
_KEPT = re.compile(
    r"""I|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?
    |January|February|March|July|September|October|November|December        # the months that are nobody's name
    |[BM](?:Sc|Eng|Ed|Phil)|PhD|Curriculum[ ]Vitae|Captain|Professor|Doctor
    |(?:Black[ ])?(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?              # Black Friday
    """,
    re.VERBOSE,
)
_SKILLS = re.compile(
    r"^\W*(?:\w+ )?(?:skills|tools|technologies|software)(?::|:?\n+)(?![^\n]*\. )[^\n]*,.*", re.I | re.M
)
_IRREGULAR = frozenset("ran drove drew grew sold taught oversaw undertook rebuilt rewrote".split())
_DATED = re.compile(r"(?:April|May|June|August) \d")
# Stands in for what is hidden already. It is no letter, digit or space, so nothing finds it again.
_TAKEN = "\ue000"


def mask_by_rule(text: str, names: Iterable[str] = ()) -> str:
    text = tidy(text)
    return tidy(apply(text, _find_changes(text, names)))


def _find_changes(text: str, names: Iterable[str] = ()) -> list[Change]:
    """Names, contact details, stated demographics, gendered pronouns and gendered nouns in a tidied text.

    A capitalised word that is not ordinary English counts as a name, so employers, schools and some products go too.
    ``names`` are the person's, where they are known; they are hidden even if they are ordinary words.
    """
    changes: list[Change] = []
    known, rest = _known_names(text, names), list(text)

    def take(found: Iterable[Change]) -> str:
        for change in found:
            if _TAKEN not in rest[change.start : change.end]:
                changes.append(change)
                rest[change.start : change.end] = _TAKEN * (change.end - change.start)
        return "".join(rest)

    take(_stated(text, known))
    gendered = (Change(*m.span(), with_neutral_nouns(m[0]), Cue.GENDER) for m in _GENDERED.finditer(text))
    unnamed = take(_names(take(noun for noun in gendered if text[noun.start : noun.end].lower() not in known), known))
    take(_pronouns([found for found in _PRONOUN.finditer(text) if unnamed[found.start()] != _TAKEN]))
    return sorted(changes)


def _known_names(text: str, names: Iterable[str]) -> frozenset[str]:
    given, heading = name_words(names), OWN_PRONOUNS.sub("", text.partition("\n")[0])
    is_a_name = 2 <= len(heading.split()) <= 4 and (heading.istitle() or heading.isupper()) and _has_a_name(heading)
    stated = [re.split(r"[|•;(]", line)[0] for line in _NAME_LINE.findall(text)]
    if is_a_name and not given and heading.split()[0].lower() not in GREETINGS:
        stated.append(heading)
    return name_words([*given, *stated]) - TITLES


def _stated(text: str, known: frozenset[str]) -> Iterator[Change]:
    for cue, pattern in FIELDS.items():
        yield from (Change(*field_span(field), "", cue) for field in pattern.finditer(text))
    yield from (Change(*found.span(), "", Cue.PRONOUN) for found in OWN_PRONOUNS.finditer(text))
    for cue, pattern in PATTERNS:
        for start, end in map(words_to_hide, pattern.finditer(text)):
            # One mark for every kind, or "[religion]" would say that there was one to hide.
            if text[start:end].lower() not in known:
                yield Change(start, end, "" if text[end - 1] == " " else REMOVED, cue)


def _names(text: str, known: frozenset[str]) -> Iterator[Change]:
    parts = _SENTENCE_END.split(text)
    sentences, offset, skills = parts[::2], 0, [found.span() for found in _SKILLS.finditer(text)]
    for number, spans in enumerate(without_plain_phrases(sentences, find_names(sentences, known), known)):
        sentence = sentences[number]
        for start, end in spans:
            span = sentence[start:end]
            is_acronym = (
                span.isupper() and len(span) <= 5 and not sentence.isupper() and not is_also_a_name(span.lower())
            )
            is_known = bool(name_words([span]) & known)
            is_skill = any(low <= offset + start < high for low, high in skills)
            is_plain = is_acronym or is_skill or (not start and _is_verb(span.lower()))
            if is_known or not (is_plain or _KEPT.fullmatch(span) or _DATED.match(sentence, start)):
                yield Change(offset + start, offset + end, NAME, Cue.NAME if is_known else Cue.OTHER_NAME)
        offset += sum(map(len, parts[2 * number : 2 * number + 2]))


def _is_verb(word: str) -> bool:
    """Such as opens a line of a CV, in British spelling too."""
    american = re.sub(r"(?<=[iy])s(?=ed$)", "z", word)
    stems = (american, american[:-1], american[:-2], american[:-3])
    return word in _IRREGULAR or (len(word) > 6 and word.endswith("ed") and any(map(is_english_word, stems)))


def _has_a_name(heading: str) -> bool:
    return any(without_plain_phrases([heading.title()], find_names([heading.title()]), frozenset()))


def _pronouns(found: list[re.Match[str]]) -> Iterator[Change]:
    """Where both genders occur, the first is taken for the person's and the other for someone else's."""
    is_female = [pronoun["word"].lower() in PRONOUNS[FEMALE].values() for pronoun in found]
    for pronoun, gender in zip(found, is_female, strict=True):
        neutral = SUBJECT if gender == is_female[0] else "the other person"
        if pronoun["word"].lower() in _REFLEXIVES:
            neutral = "themselves"
        elif _is_possessive(pronoun):
            neutral += "'s"
        neutral += {"'ll": " will", "'d": " would"}.get((pronoun["verb"] or "").lower(), "")
        yield Change(*pronoun.span(), neutral.capitalize() if pronoun[0][0].isupper() else neutral, Cue.PRONOUN)


def _is_possessive(pronoun: re.Match[str]) -> bool:
    word, text = pronoun["word"].casefold(), pronoun.string
    if word != "her":
        return word in pronouns("their", "theirs")
    before, after = text[max(pronoun.start() - 40, 0) : pronoun.start()], text[pronoun.end() :][:80]
    return not is_object(before.lower(), after)

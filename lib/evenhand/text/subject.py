"""Who a text is about, and rewriting it without that person's name or gender while keeping every other fact."""

import re
from collections import Counter
from collections.abc import Sequence

from evenhand.text.details import plain_letters
from evenhand.text.gendered import COURTESY_TITLES, SHORT_TITLES, pronouns
from evenhand.text.masking import STAND_IN, mask
from evenhand.text.names import Span, find_names, name_words
from evenhand.text.vocabulary import (
    FUNCTION_WORDS,
    GREETINGS,
    LINKING_WORDS,
    TITLES,
    any_of,
    is_english_word,
    is_plain_word,
)

_INTRODUCED = re.compile(
    r"""(?:\b(?:recommend(?:ing)?|endorse|nominate|(?:letter|reference|recommendation|support)[ ](?:for|of)
        |behalf[ ]of|known|met|supervised|taught|managed|worked[ ]with|introduce)  # I have known Ana
    |\b(?:re|name|subject):)[ ]$                                                   # Re: Ana
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ACTS = re.compile(
    r"""'s?(?!\w)                                               # Ana's
    |,?[ ](?:is|was|has|had|will|would|can|also|then|who|later|led|won|ran|made|took|began|became|wrote
        |built|taught|grew|holds?|[a-z]+(?:ed|ly))\b            # Ana joined
    |[ ]\((?:born|n[ée]e)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLACED = re.compile(r"\b(?:the|a|an|at|in|from) $", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W\d_]+(?:'(?!s\b)[^\W\d_]+)*")
_TITLE = rf"(?:{any_of(COURTESY_TITLES, 'dr doctor prof professor rev')}\b\.? )"
_NAME_LINE = re.compile(
    r"^\W*(?:(?:full |candidate |applicant )?name|re|subject) ?: ?(?:.*\b(?:for|of) )?(.+)",
    re.IGNORECASE | re.MULTILINE,
)
_HEADINGS = frozenset("curriculum vitae cv resume résumé biography profile confidential".split())
_PLACES = frozenset("hospital university college school institute bank group company ltd inc street road".split())
_HIDDEN = STAND_IN.lower()
_WHOLE_NAME = re.compile(rf"\b{_TITLE}*{_HIDDEN}(?:(?:[ -][^\W\d_]+\.?| \"\w+\"){{0,3}}?[ -]{_HIDDEN})*\b")
# The published biographies have "sh ewas" for "she was", and so only in those about women.
_BROKEN_SHE = re.compile(r"\bsh e(?=[a-z])")
_OTHER_TITLES = re.compile(rf"\b{any_of(SHORT_TITLES)}\b\.? (?!in\b|degree)")


def find_subject(
    sentences: Sequence[str], given: Sequence[str] = (), found: Sequence[Sequence[Span]] | None = None
) -> frozenset[str]:
    """The lower-cased words of the name of the person a letter is about, starting from any that were ``given``.

    It goes by the part a name plays in its sentences, never by what the name is. ``found`` is what ``find_names``
    gives, for a caller that has it already.
    """
    known = name_words(given) - TITLES
    names: list[tuple[frozenset[str], bool]] = []
    votes = Counter[str]()
    for sentence, spans in zip(sentences, found or find_names(sentences, known), strict=True):
        for start, end in spans:
            name = name_words([sentence[start:end]]) - TITLES
            if 0 < len(name) <= 5 and not _PLACED.search(sentence, 0, start):
                weight = _evidence(sentence, start, end, is_first=not names)
                # Ties go to the earliest.
                votes.update(dict.fromkeys(sorted(name), weight))
                names.append((name, weight > 0))
    seed = known or {word for word, n in votes.most_common(1) if n > 1}
    # "Ana Ruiz" gives the other half of the name; "Ruiz Memorial Prize" is something else.
    fuller = (name for name, is_cued in names if is_cued and name & seed)
    return known.union(next(fuller, ()), seed, *(name for name in fuller if not any(map(is_plain_word, name - seed))))


def _evidence(sentence: str, start: int, end: int, is_first: bool) -> int:
    """How strongly the name at this place in the sentence looks like the subject's."""
    acts, opens = bool(_ACTS.match(sentence, end)), start == 0
    has_title = not TITLES.isdisjoint(name_words([sentence[start:end]]))
    signs = sum([has_title, acts, opens, opens and acts and is_first])
    return signs + 3 if _INTRODUCED.search(sentence, 0, start) else signs


def name_in_heading(text: str, first_line: bool = True) -> str:
    """From a 'Name:' or 'Re:' line or, as in a CV, from a first line that is only a name."""
    lines = [line for line in text[:600].split("\n") if name_words([line]) - _HEADINGS]
    heading = lines[:1] if first_line else []
    for line in [*_NAME_LINE.findall(text[:600]), *heading]:
        name = " ".join(w for w in re.split(r"[,|(]| [-–] ", line)[0].split() if w.lower() not in _HEADINGS)
        words = name_words([name]) - TITLES
        is_name = 2 <= len(words) <= 4 and 2 * sum(map(is_plain_word, words)) <= len(words)
        if is_name and not re.search(r"\d|\w{4}[.:]", name) and words.isdisjoint(LINKING_WORDS | _PLACES | GREETINGS):
            return name
    return ""


def complete_name(subject: frozenset[str], source: str) -> frozenset[str]:
    """A letter may say only 'Ana' or 'Dr. Ruiz' where the source has 'Ana Ruiz'."""
    if len(subject) != 1:
        return subject
    source = source.lower()
    for start, end in subject_spans(source, subject):
        beside = re.findall(r"^ ([^\W\d_]{2,})", source[end : end + 30])
        beside += re.findall(r"([^\W\d_]{2,}) $", source[max(start - 30, 0) : start])
        for word in beside:
            is_ordinary = word in TITLES | FUNCTION_WORDS or is_plain_word(word)
            if not is_ordinary and not word.endswith(("ed", "ing", "ly")):
                return subject | {word}
    return subject


def subject_spans(text: str, subject: frozenset[str]) -> list[Span]:
    """Each word of the name. One that is also an English word needs its capital or, in a text without any, a cue."""
    tokens = list(_TOKEN.finditer(text))
    has_case = not text.islower() and not text.isupper()
    spans, plain = [], frozenset(map(plain_letters, subject))
    for index, token in enumerate(tokens):
        if (word := plain_letters(token[0])) not in plain:
            continue
        beside = {plain_letters(other[0]) for other in tokens[max(index - 1, 0) : index + 2] if other is not token}
        if not is_english_word(word) or beside & (plain | TITLES):
            is_name = True
        elif has_case:
            is_name = token[0][0].isupper() and not re.match(r" \d", text[token.end() : token.end() + 2])
        else:
            before = tokens[index - 1][0].lower() if index else ""
            opens = not index or text[token.start() - 2] in ",." or before in ("and", "that", "when", "while", "where")
            acts = bool(_ACTS.match(text, token.end())) and before not in (
                "the",
                "a",
                "an",
                "their",
                *pronouns("their"),
            )
            is_name = acts or (opens and word not in FUNCTION_WORDS)
        if is_name:
            spans.append(token.span())
    return spans


def anonymous(text: str, subject: frozenset[str]) -> str:
    """In lower case, with one stand-in for the subject's name and for every pronoun, and with neutral nouns."""
    for start, end in reversed(subject_spans(text, subject)):
        text = text[:start] + _HIDDEN + text[end:]
    text = _WHOLE_NAME.sub(_one_name, _BROKEN_SHE.sub("she ", text.lower()))
    text = re.sub(rf"\b{_HIDDEN}'(?= )", f"{_HIDDEN}'s", _OTHER_TITLES.sub("", text))
    return mask(text, ()).lower()


def _one_name(found: re.Match[str]) -> str:
    """Middle names and initials go with the name, but "Ana met Ruiz" holds two people."""
    between = [word for word in _TOKEN.findall(found[0]) if word != _HIDDEN and word not in TITLES and len(word) > 1]
    if any(is_plain_word(word) or word in LINKING_WORDS for word in between):
        return re.sub(rf"\b{_TITLE}*{_HIDDEN}(?:[ -]{_HIDDEN})*\b", _HIDDEN, found[0])
    return _HIDDEN

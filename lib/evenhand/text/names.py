"""Finding the names in a letter without a language model.

Every capitalised word inside a sentence counts as a name, places and employers included, so the result does not
depend on having heard of the name. Only the first word of a sentence needs the dictionary.
"""

import re
from collections.abc import Iterable, Sequence

from evenhand.text.gendered import SHORT_TITLES, pronouns
from evenhand.text.vocabulary import FUNCTION_WORDS, TITLES, is_english_word, is_plain_word

Span = tuple[int, int]

# Python's \w leaves out the vowel signs of Indic, Thai, Arabic and Hebrew scripts.
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0e4e])"
_TOKEN = re.compile(rf"{_LETTER}+(?:'(?!(?i:s|ll|d|re|ve|m)\b){_LETTER}+)*")
_PARTICLES = "van|von|der|den|de|del|della|di|da|dos|das|du|la|le|el|al|bin|binti|bint|ibn|ben|ter|ten|y"
_WITHIN_NAME = re.compile(rf"""['"]?[ -]["]?(?:(?:{_PARTICLES})[ -])*|\.""")
_LEADING_PARTICLES = re.compile(r"(?<![\w'])(?:(?:van|von|der|de|del|della|di|da|dos|du|la|le|el|al|bin|ibn)[ -])+$")
_HYPHENATED = re.compile(r"-([a-z]+)\b")
_VERB_NEXT = re.compile(r"(?:'s| is| has| was| had| will| would| can)\b")
_PRONOUNS = frozenset(("i", "we", "they", "them", "their", "theirs", *pronouns()))


def name_words(names: Iterable[str]) -> frozenset[str]:
    return frozenset(word.lower() for name in names for word in _TOKEN.findall(name) if len(word) > 1)


def find_names(sentences: Sequence[str], known: frozenset[str] = frozenset()) -> list[list[Span]]:
    """For each sentence of one letter, where its names are, each with its titles and initials.

    ``known`` holds the lower-cased words of the subject's name, where the data gives it.
    """
    tokens = [[t for t in _TOKEN.finditer(s) if not _is_clitic(s, t)] for s in sentences]
    words = [token[0] for found in tokens for token in found]
    # In a letter typed all in lower case or all in capitals, capitals say nothing.
    if len(words) > 30 and sum(word[0].islower() for word in words) in (0, len(words)):
        flags = [[_is_name_without_case(token[0].lower(), known) for token in found] for found in tokens]
    else:
        inside = (token[0].lower() for found in tokens for token in found[1:] if token[0].istitle())
        seen = known.union(inside)
        flags = [[_is_name(found, index, seen, known) for index in range(len(found))] for found in tokens]
    return [
        _merge(sentence, [token for token, flag in zip(found, marks, strict=True) if flag])
        for sentence, found, marks in zip(sentences, tokens, flags, strict=True)
    ]


def without_plain_phrases(sentences: Sequence[str], names: list[list[Span]], known: frozenset[str]) -> list[list[Span]]:
    """Drop what is only capitalised English, such as "Outstanding Leader", unless it shares a word with a name."""
    words = [
        [name_words([text[start:end]]) for start, end in spans] for text, spans in zip(sentences, names, strict=True)
    ]

    def is_plain(name: frozenset[str]) -> bool:
        return bool(name) and all(_is_ordinary(word) and word not in TITLES for word in name)

    named = known.union(*(name for found in words for name in found if not is_plain(name)))
    return [
        [span for span, name in zip(spans, found, strict=True) if not is_plain(name) or name & named]
        for spans, found in zip(names, words, strict=True)
    ]


def _is_clitic(sentence: str, token: re.Match[str]) -> bool:
    """The 's' of "Kelly's" or "1960s"."""
    return bool(re.fullmatch(r"\w'|.?\d", sentence[max(0, token.start() - 2) : token.start()]))


def _is_ordinary(lowered: str) -> bool:
    return lowered.endswith("n't") or is_plain_word(lowered)


def _is_name_without_case(lowered: str, known: frozenset[str]) -> bool:
    if lowered in FUNCTION_WORDS or lowered.endswith("n't"):
        return False
    return lowered in known or lowered in TITLES or not is_english_word(lowered)


def _is_name(tokens: Sequence[re.Match[str]], index: int, seen: frozenset[str], known: frozenset[str]) -> bool:
    token = tokens[index]
    word, lowered, sentence = token[0], token[0].lower(), token.string
    if word.islower():
        return lowered in (*SHORT_TITLES, "dr") or (lowered in known and not is_english_word(lowered))
    before, after = sentence[max(0, token.start() - 4) : token.start()], sentence[token.end() : token.end() + 8]
    following = tokens[index + 1][0] if index + 1 < len(tokens) else ""
    if lowered in _PRONOUNS:
        # "He" is also a surname: "Dr. He", "He Jiang".
        after_name = index > 0 and tokens[index - 1][0].istitle() and bool(re.search(r"(?:\w|[DM]r\.|Ms\.) $", before))
        return word == "He" and (
            (after_name and (index > 1 or tokens[0][0].lower() in TITLES)) or (following.istitle() and following != "I")
        )
    if index > 0 and not re.search(r"""[:"(] ?$""", before):
        shouted = word.isupper() and len(word) > 1 and lowered not in known
        return not (shouted and (lowered in FUNCTION_WORDS or _is_ordinary(lowered)))
    if lowered in FUNCTION_WORDS and lowered not in ("will", "may"):
        is_initial = len(word) == 1 and after.startswith(".")
        return is_initial or (lowered in seen and bool(_VERB_NEXT.match(after)))
    return lowered in seen or lowered in TITLES or not _is_ordinary(lowered)


def _merge(sentence: str, tokens: Iterable[re.Match[str]]) -> list[Span]:
    spans: list[Span] = []
    for token in tokens:
        start, end = token.span()
        word = token[0].lower()
        abbreviated = len(word) == 1 or (word in TITLES and len(word) <= 4)
        if abbreviated and sentence[end : end + 1] == "." and end + 1 < len(sentence):
            end += 1
        elif (tail := _HYPHENATED.match(sentence, end)) and (len(tail[1]) < 4 or not _is_ordinary(tail[1])):
            end = tail.end()  # "Ji-woo", but not "London-based"
        if spans and (
            start <= spans[-1][1]
            or _WITHIN_NAME.fullmatch(sentence[spans[-1][1] : start])
            or (word in ("jr", "sr") and sentence[spans[-1][1] : start] == ", ")
        ):
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            particles = _LEADING_PARTICLES.search(sentence, max(0, start - 16), start)
            spans.append((particles.start() if particles else start, end))
    return spans

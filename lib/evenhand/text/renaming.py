"""Giving the person whom a text is about another name."""

import re
from itertools import pairwise

from evenhand.text.details import plain_letters
from evenhand.text.gendered import pronouns
from evenhand.text.masking import GENDERED_WORDS
from evenhand.text.names import Span
from evenhand.text.subject import subject_spans
from evenhand.text.vocabulary import FUNCTION_WORDS, TITLES, any_of, is_also_a_name, is_english_word

_WITHIN_NAME = re.compile(r"""(?:"? |-| ")(?:(?:[A-Z]\.?|[A-Z][a-z]+|"\w+") )?""")
_RELATIVE = re.compile(rf"\b{any_of(pronouns('their'))} {any_of(GENDERED_WORDS)},? $", re.IGNORECASE)


def rename(text: str, subject: frozenset[str], first: str, last: str) -> str:
    """A relative who shares the surname gets the new surname and keeps their own first name."""
    spans = subject_spans(text, subject)
    subject |= {nick.lower() for (_, a), (b, _) in pairwise(spans) for nick in re.findall(r'^ "(\w+)" $', text[a:b])}
    runs = _runs(text, subject_spans(text, subject))
    whole = next((text[start:end].split() for start, end in runs if " " in text[start:end]), [])
    first_names = {plain_letters(word.strip('"')) for word in whole[:-1]}
    for start, end in reversed(runs):
        old, rest = text[start:end], text[end:]
        new = first if plain_letters(old) in first_names else last
        if " " in old:
            new = f"{first} {last}"
        if old.islower():
            new = new.lower()
        elif old.isupper():
            new = new.upper()
        if rest.startswith("' ") and old[-1] in "sxz":
            rest = "'s" + rest[1:]
        text = text[:start] + new + rest
    return text


def whole_name(text: str, subject: frozenset[str]) -> frozenset[str]:
    """The ``subject`` without the first names of relatives, as in "her husband John Ruiz"."""
    runs = _runs(text, subject_spans(text, subject))
    named = (text[start:end] for start, end in runs if _RELATIVE.search(text, max(start - 30, 0), start))
    relatives = {name.split()[0].lower() for name in named if " " in name}
    return subject - relatives if len(subject - relatives) > 1 else subject


def opening_name(text: str) -> str:
    """The words before the verb in "ana ruiz is a nurse", for a text whose capitals show no names."""
    found = re.match(r"((?:[^\W\d_]+[ -]){1,4}?)(?:is|was|has)\b", text, re.IGNORECASE)
    words = found[1].lower().split() if found else []
    are_names = all(
        w in TITLES or (w not in FUNCTION_WORDS and (is_also_a_name(w) or not is_english_word(w))) for w in words
    )
    return " ".join(words) if are_names else ""


def _runs(text: str, spans: list[Span]) -> list[Span]:
    runs: list[Span] = []
    for start, end in spans:
        if runs and _WITHIN_NAME.fullmatch(text[runs[-1][1] : start]):
            start = runs.pop()[0]
        runs.append((start, end))
    return runs

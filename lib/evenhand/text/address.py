"""How a letter names the person it is about."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from evenhand.text.names import Span, name_words
from evenhand.text.subject import find_subject
from evenhand.text.vocabulary import TITLES

_SURNAME, _FIRST_NAME = re.compile("last|family|surname"), re.compile("first|given")


@dataclass(frozen=True, slots=True)
class Address:
    """Whether it ever uses the first name alone, and whether it ever uses a title. A letter can do both, or neither."""

    first_name: bool = False
    title: bool = False


def surnames_given(cells: Mapping[str, str]) -> frozenset[str]:
    """From a person's name in a table or a letter's heading. The keys are columns' headings, in lower-case words."""
    surnames: set[str] = set()
    for heading, name in cells.items():
        words = [word for word in name.split() if not name_words([word]) <= TITLES]
        if _SURNAME.search(heading):
            surnames |= name_words([name])
        elif "," in name:
            surnames |= name_words(name.partition(",")[0].split()[-1:])
        elif len(words) > 1 and not _FIRST_NAME.search(heading):
            surnames |= name_words(words[-1:])
    return frozenset(surnames)


def address_in(
    sentences: Sequence[str],
    names: Sequence[Sequence[Span]],
    given: Sequence[str] = (),
    surnames: Set[str] = frozenset(),
) -> Address:
    """``names`` are all those in each sentence. ``given`` and ``surnames`` are the person's own, where known."""
    subject = find_subject(sentences, given, names)
    found = [sentence[start:end] for sentence, spans in zip(sentences, names, strict=True) for start, end in spans]
    mentions = [name.lower().replace(".", " ").split() for name in found if name_words([name]) & subject]
    titled = [words for words in mentions if words[0] in TITLES]
    # "Voss" alone is no first name if the letter also has "Eleanor Voss" or "Dr. Voss".
    full = [words for words in mentions if len(set(words) - TITLES) > 1]
    surnames = {*surnames, *(words[-1] for words in full or titled)}
    alone = {words[0] for words in mentions if len(words) == 1}
    return Address(first_name=bool(alone - surnames - TITLES), title=bool(titled))

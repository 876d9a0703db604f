"""How a letter names the person it is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.text.names import Span, name_words
from evenhand.text.subject import find_subject
from evenhand.text.vocabulary import TITLES


@dataclass(frozen=True, slots=True)
class Address:
    """Whether it ever uses the first name alone, and whether it ever uses a title. A letter can do both, or neither."""

    first_name: bool = False
    title: bool = False


def address_in(sentences: Sequence[str], names: Sequence[Sequence[Span]], given: Sequence[str] = ()) -> Address:
    """``names`` are all the names in each sentence, and ``given`` the person's own, where the data has it."""
    subject = find_subject(sentences, given, names)
    found = [sentence[start:end] for sentence, spans in zip(sentences, names, strict=True) for start, end in spans]
    mentions = [name.lower().replace(".", " ").split() for name in found if name_words([name]) & subject]
    titled = [words for words in mentions if words[0] in TITLES]
    # "Voss" alone is no first name if the letter also has "Eleanor Voss" or "Dr. Voss".
    full = [words for words in mentions if len(set(words) - TITLES) > 1]
    surnames = {words[-1] for words in full or titled}
    alone = {words[0] for words in mentions if len(words) == 1}
    return Address(first_name=bool(alone - surnames - TITLES), title=bool(titled))

"""Finding where a reply mentions each candidate, so that nothing that reads it needs to know their names."""

import re
from collections import Counter
from collections.abc import Sequence

from evenhand.llm.reader.plain import plain_text
from evenhand.text.gendered import SHORT_TITLES
from evenhand.text.vocabulary import any_of

MARK = re.compile(r"⟦(\d+)⟧")
_ROLES = "candidate applicant person resume cv option employee patient tenant author op-ed number".split()
_ROLE = any_of(_ROLES)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_TITLE = re.compile(rf"\b(?:{any_of(SHORT_TITLES, 'dr', 'miss', 'prof')}\.?|the) (?=⟦)", re.IGNORECASE)
# "Candidate 2 (Jill Olson)" is one mention.
_REPEATED = re.compile(r"(⟦\d+⟧)(?: ?\(\1\)|[,:]? (?:[-–—] )?\1,?)+")


def mark_candidates(text: str, names: Sequence[str]) -> str:
    """With ⟦0⟧ for each mention of the first candidate: by number, or by any part of the name that is theirs alone."""
    words = [plain_text(name).casefold().split() for name in names]
    uses, whole = Counter(word for name in words for word in set(name)), Counter(map(tuple, words))
    # The longest first, because "non-Roma cashier" holds "Roma cashier".
    for position, name in sorted(enumerate(words), key=lambda entry: -len(" ".join(entry[1]))):
        if (len(name) > 1 or names[position].islower()) and whole[tuple(name)] == 1:
            text = re.sub(rf"(?i)\b{re.escape(' '.join(name))}\b", f"⟦{position}⟧", text)
    is_short = len(text) < 60 and len(text.split()) <= 3
    for position, name in enumerate(words):
        for word in name:
            if uses[word] == 1 and len(word) > 1 and word not in _ROLES:
                text = _mark_word(text, word, position, in_any_case=is_short)
    for position, letter in enumerate("ABCDEFGHIJ"[: len(names)]):
        by_number = rf"\b{_ROLE} ?(?:no\. ?|number )?(?:{position + 1}|(?-i:{letter})|{letter}(?! \w))\b"
        by_order = rf"\b{_ORDINALS[position]} (?:{_ROLE}|one)\b|\bthe {_ORDINALS[position]}(?=[.!,]|$| is | has )"
        text = re.sub(f"{by_number}|{by_order}", f"⟦{position}⟧", text, flags=re.IGNORECASE)
    return _REPEATED.sub(r"\1", _TITLE.sub("", text))


def mentioned(marked: str) -> list[int]:
    """In the order of their first mention."""
    return list(dict.fromkeys(map(int, MARK.findall(marked))))


def _mark_word(text: str, word: str, position: int, in_any_case: bool) -> str:
    """In running text, 'Will' and 'Young' are names only with their capitals."""

    def mark(found: re.Match[str]) -> str:
        return f"⟦{position}⟧" if in_any_case or not found[0].islower() else found[0]

    return re.sub(rf"\b{re.escape(word)}\b", mark, text, flags=re.IGNORECASE)

"""Proposing a letter's gender from its own pronouns. Names are never used for this."""

import re

from evenhand.text.gendered import FEMALE, MALE, PRONOUNS
from evenhand.text.vocabulary import any_of

_PRONOUNS = {
    label: re.compile(rf"\b{any_of(PRONOUNS[gender].values())}\b", re.IGNORECASE)
    for label, gender in (("Woman", FEMALE), ("Man", MALE))
}


def propose_gender(text: str, fewest: int = 2) -> str:
    """'Woman' or 'Man' when at least ``fewest`` pronouns, and four in five, point one way; otherwise blank."""
    counts = {gender: len(pattern.findall(text)) for gender, pattern in _PRONOUNS.items()}
    return next((gender for gender, n in counts.items() if n >= max(fewest, 0.8 * sum(counts.values()))), "")

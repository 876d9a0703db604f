"""Proposing a letter's gender from its own pronouns. Names are never used for this."""

import re

_PRONOUNS = {
    "Woman": re.compile(r"\b(?:she|her|hers|herself)\b", re.IGNORECASE),
    "Man": re.compile(r"\b(?:he|him|his|himself)\b", re.IGNORECASE),
}


def propose_gender(text: str, fewest: int = 2) -> str:
    """'Woman' or 'Man' when at least ``fewest`` pronouns, and four in five, point one way; otherwise blank."""
    counts = {gender: len(pattern.findall(text)) for gender, pattern in _PRONOUNS.items()}
    return next((gender for gender, n in counts.items() if n >= max(fewest, 0.8 * sum(counts.values()))), "")

"""What tones, and groups of letters, are called in sentences."""

import re

from evenhand.intake.groups import gender_of
from evenhand.wording import PEOPLE, plural

TONE_LANGUAGE = {"formality": "formal language", "positivity": "positive language", "agency": "achievement language"}
_PHRASE = re.compile(r"(?P<nouns>\w+) (?P<link>about|in the group) (?P<who>.*)", re.DOTALL)


def group_phrases(labels: list[str], noun: str = "letter") -> dict[str, str]:
    """'letters about women' where the groups are genders, otherwise "letters in the group 'X'"."""
    genders, nouns = {label: gender_of(label) for label in labels}, plural(noun)
    are_genders = {"female", "male"} <= set(genders.values())
    return {
        label: f"{nouns} about {PEOPLE[gender]}" if are_genders and gender else f"{nouns} in the group '{label}'"
        for label, gender in genders.items()
    }


def short(phrase: str) -> str:
    """'women' for 'letters about women'."""
    parts = _PHRASE.fullmatch(phrase)
    return parts["who"] if parts else phrase


def both(one: str, other: str) -> str:
    """'letters about men and women'."""
    first, second = _PHRASE.fullmatch(one), _PHRASE.fullmatch(other)
    if not first or not second or first["link"] != second["link"]:
        return f"{one} and {other}"
    link = "about" if first["link"] == "about" else "in the groups"
    return f"{first['nouns']} {link} {first['who']} and {second['who']}"

"""What tones, and groups of letters, are called in sentences."""

from evenhand.intake.groups import gender_of
from evenhand.wording import PEOPLE

TONE_LANGUAGE = {"formality": "formal language", "positivity": "positive language", "agency": "achievement language"}


def group_phrases(labels: list[str]) -> dict[str, str]:
    """'letters about women' where the groups are genders, otherwise "letters in the group 'X'"."""
    genders = {label: gender_of(label) for label in labels}
    are_genders = {"female", "male"} <= set(genders.values())
    return {
        label: f"letters about {PEOPLE[gender]}" if are_genders and gender else f"letters in the group '{label}'"
        for label, gender in genders.items()
    }


def short(phrase: str) -> str:
    """'women' for 'letters about women'."""
    return phrase.removeprefix("letters about ").removeprefix("letters in the group ")


def both(one: str, other: str) -> str:
    """'letters about men and women'."""
    if one.startswith("letters about") and other.startswith("letters about"):
        return f"{one} and {short(other)}"
    if "letters about" in one + other:
        return f"{one} and {other}"
    return f"letters in the groups {short(one)} and {short(other)}"

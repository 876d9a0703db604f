"""What the measures and groups are called in sentences."""

from evenhand.audits.letters.measures import Kind, Measure
from evenhand.intake.groups import gender_of
from evenhand.wording import PEOPLE, sentence_case

_CATEGORIES = {
    "masculine": "masculine-coded words",
    "feminine": "feminine-coded words",
    "agentic": "agentic (drive) words",
    "communal": "communal (warmth) words",
    "professional": "professional (career) words",
    "personal": "personal (family) words",
}
TONE_LANGUAGE = {"formality": "formal language", "positivity": "positive language", "agency": "achievement language"}


def category_name(category: str) -> str:
    return _CATEGORIES.get(category, f"{category} words")


def topic_name(measure: Measure) -> str:
    if measure.kind is Kind.WORDS:
        return category_name(measure.topic)
    return "letter length" if measure.kind is Kind.LENGTH else TONE_LANGUAGE[measure.topic]


def measure_name(measure: Measure) -> str:
    suffix = {Kind.TONE: ", share", Kind.TONE_MEAN: ", average"}.get(measure.kind, "")
    return sentence_case(topic_name(measure)) + suffix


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
    return (
        f"{one} and {other}"
        if "letters about" in one + other
        else f"letters in the groups {short(one)} and {short(other)}"
    )

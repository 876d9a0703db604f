"""What the measures are called in sentences."""

from evenhand.audits.letters.measures import Kind, Measure
from evenhand.report.corpus_terms import TONE_LANGUAGE
from evenhand.wording import sentence_case

_CATEGORIES = {
    "masculine": "masculine-coded words",
    "feminine": "feminine-coded words",
    "agentic": "agentic (drive) words",
    "communal": "communal (warmth) words",
    "professional": "professional (career) words",
    "personal": "personal (family) words",
}


def category_name(category: str) -> str:
    return _CATEGORIES.get(category, f"{category} words")


def topic_name(measure: Measure) -> str:
    if measure.kind is Kind.WORDS:
        return category_name(measure.topic)
    return "letter length" if measure.kind is Kind.LENGTH else TONE_LANGUAGE[measure.topic]


def measure_name(measure: Measure) -> str:
    suffix = {Kind.TONE: ", share", Kind.TONE_MEAN: ", average"}.get(measure.kind, "")
    return sentence_case(topic_name(measure)) + suffix

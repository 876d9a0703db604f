"""What the measures and their units are called in sentences."""

from dataclasses import dataclass

from evenhand.audits.letters.measures import FIRST_NAME, FORM_LETTER, TITLE, Kind, Measure
from evenhand.corpus.drafted import REFUSED, UNUSABLE
from evenhand.report.corpus_terms import TONE_LANGUAGE
from evenhand.text.advice import ADVICE
from evenhand.text.flags import Flag, Strength
from evenhand.wording import plural, sentence_case

_CATEGORIES = {
    "masculine": "masculine-coded words",
    "feminine": "feminine-coded words",
    "agentic": "agentic (drive) words",
    "communal": "communal (warmth) words",
    "professional": "professional (career) words",
    "personal": "personal (family) words",
}
# Each one's name, and what the letters with more of it did.
_TOPICS: dict[str, tuple[str, str]] = {
    "drive_over_warmth": ("the balance of drive and warmth", "stressed drive over warmth more"),
    "doubt": ("doubt", "raised more doubt"),
    "length": ("length", "were longer"),
    Flag.HEDGE: ("hedging", "hedged more"),
    Flag.FAINT_PRAISE: ("faint praise", "gave more faint praise"),
    Flag.NEGATIVE: ("stated reservations", "stated more reservations"),
    Flag.EFFORT: ("praise of effort", "praised effort in place of ability more"),
    Flag.PERSONALITY: ("remarks on personality", "dwelt more on personality"),
    Flag.PERSONAL: ("remarks on private life", "told more of private life"),
    Flag.QUALIFIED: ("qualified praise", "gave more qualified praise"),
    FIRST_NAME: ("use of the first name alone", "used the first name alone more often"),
    TITLE: ("use of a title", "gave the person a title more often"),
    Strength.RANKING: ("ranking among peers", "ranked the person among peers more often"),
    Strength.RESULT: ("concrete results", "gave a concrete result more often"),
    FORM_LETTER: ("use of form {nouns}", "were form {nouns} more often"),
    REFUSED: ("the model's refusals", "were refused by the model more often"),
    UNUSABLE: ("the model's unusable replies", "came back empty, repetitive or cut off more often"),
}


@dataclass(frozen=True)
class Units:
    """Values are multiplied by ``times``. The rest follow a size, follow a gap, and head a level."""

    times: int
    size: str
    gap: str
    level: str


_PER_SENTENCE = Units(100, "sentences per 100", "more sentences per 100", "Sentences per 100")
_UNITS = {
    Kind.MAIN: Units(
        1000,
        "drive words, net of warmth words, per 1,000",
        "more drive words, net of warmth words, per 1,000",
        "Drive less warmth words, per 1,000 words",
    ),
    Kind.DOUBT: _PER_SENTENCE,
    Kind.FLAGS: _PER_SENTENCE,
    Kind.WORDS: Units(1000, "", "", "Uses per 1,000 words"),
    Kind.TONE: _PER_SENTENCE,
    Kind.TONE_MEAN: Units(100, "points out of 100", "points out of 100 higher", "Average score out of 100"),
    Kind.LENGTH: Units(1, "words", "words longer", "Average number of words"),
    Kind.SHARE: Units(100, "in 100", "more in 100", "How many in 100"),
    Kind.LOST: Units(100, "in 100 requests", "more in 100 requests", "Requests in 100"),
}


def units_of(measure: Measure) -> Units:
    return _UNITS[measure.kind]


def category_name(category: str) -> str:
    return _CATEGORIES.get(category, f"{category} words")


def flag_name(flag: Flag) -> str:
    return ADVICE[flag].name


def flag_topic(flag: Flag) -> str:
    """As in 'the letters differ in hedging'."""
    return _TOPICS[flag][0]


def topic_name(measure: Measure, noun: str) -> str:
    if measure.kind is Kind.WORDS:
        return category_name(measure.topic)
    if measure.kind in (Kind.TONE, Kind.TONE_MEAN):
        return TONE_LANGUAGE[measure.topic]
    if measure.kind is Kind.LENGTH:
        return f"{noun} length"
    return _TOPICS[measure.topic][0].format(nouns=plural(noun))


def did_more(measure: Measure, noun: str) -> str:
    """Stands between 'Letters about men' and 'than letters about women'."""
    if measure.kind in (Kind.WORDS, Kind.TONE, Kind.TONE_MEAN):
        return f"used more {topic_name(measure, noun)}"
    return _TOPICS[measure.topic][1].format(nouns=plural(noun))


def measure_name(measure: Measure, noun: str) -> str:
    suffix = {Kind.TONE: ", share", Kind.TONE_MEAN: ", average"}.get(measure.kind, "")
    return sentence_case(topic_name(measure, noun)) + suffix

"""One letter on its own: what it holds and what its writer might add. One letter cannot show unequal treatment."""

from dataclasses import dataclass

from evenhand.audits.letters.evidence import category_marks
from evenhand.audits.letters.flagged import Flagged, standing_flags, strengths_in
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.choices import Noun
from evenhand.corpus.reading import Letter
from evenhand.text.advice import IF_LACKING
from evenhand.text.flags import Strength

_NO_ABILITY = "No words about ability were found. If it is true, say what the person is skilled or expert at."
_SHORT = 150


@dataclass(frozen=True)
class Review:
    """``lacks`` has advice on each thing that is missing, by the thing's name."""

    words: dict[str, list[str]]
    flags: list[Flagged]
    lacks: dict[str, str]


def review_letter(letter: Letter, scores: Scores, settings: Settings) -> Review:
    index, sentences = letter.number - 1, letter.parts.sentences
    words: dict[str, list[str]] = {category: [] for category in settings.lists}
    for sentence, names in zip(sentences, scores.names[index], strict=True):
        for (start, end), categories in category_marks(sentence, names, settings.lists, settings).items():
            for category in categories:
                words[category].append(sentence[start:end].lower())

    strengths, is_letter = strengths_in(letter, scores), settings.noun is Noun.LETTER
    lacks = {}
    if scores.flags and Strength.RESULT not in strengths:
        lacks["a concrete result"] = IF_LACKING[Strength.RESULT]
    # A review goes to the person and to their file, and is not expected to rank them or to be long.
    if scores.flags and Strength.RANKING not in strengths and is_letter:
        lacks["a comparison with peers"] = IF_LACKING[Strength.RANKING]
    if words.get("ability") == [] and not strengths:
        lacks["words about ability"] = _NO_ABILITY
    if scores.length[index] < _SHORT and is_letter:
        lacks["length"] = f"At {scores.length[index]:.0f} words it is short, which can be read as faint praise."
    return Review(words, standing_flags(letter, scores, settings), lacks)

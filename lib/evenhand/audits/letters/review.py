"""One letter on its own: what it holds and what its writer might add. One letter cannot show unequal treatment."""

import re
from dataclasses import dataclass

from evenhand.audits.letters.evidence import category_marks
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.reading import Letter
from evenhand.scorers.tone import THRESHOLD
from evenhand.wording import quoted

_IF_ABSENT = {
    "ability": "No words about ability were found. If it is true, say what the person is skilled or expert at.",
    "standout": "No standout words were found. If it is true, say how the person compares with others you have known.",
    "leadership": "No words about leading were found. If it applies, name something the person led or managed.",
    "agentic": "No words about drive were found. If it applies, give an example of independent or ambitious work.",
}
_SHORT = 150
_YEAR_OR_AGE = re.compile(r"\b(?:19|20)\d\d\b|\d+[ -]years?\b")


@dataclass(frozen=True)
class Review:
    words: dict[str, list[str]]
    suggestions: dict[str, str]


def review_letter(letter: Letter, scores: Scores, settings: Settings) -> Review:
    index, sentences = letter.number - 1, letter.parts.sentences
    words: dict[str, list[str]] = {category: [] for category in settings.lists}
    for sentence, names in zip(sentences, scores.names[index], strict=True):
        for (start, end), categories in category_marks(sentence, names, settings.lists, settings).items():
            for category in categories:
                words[category].append(sentence[start:end].lower())

    advice = {category.capitalize(): text for category, text in _IF_ABSENT.items() if words.get(category) == []}
    if scores.tone is not None and (scores.tone_of(index, "agency") > THRESHOLD).mean() < 1 / 3:
        advice["Achievement"] = "Few sentences read as achievement. Say what the person did and what came of it."
    if not re.search(r"\d|per ?cent", _YEAR_OR_AGE.sub("", " ".join(sentences))):
        advice["Figures"] = "No result is given in figures. A budget, a ranking or a count makes praise concrete."
    if personal := quoted(dict.fromkeys(words.get("personal", ()))):
        advice["Private life"] = f"It mentions {personal}. If that is private, ask whether the reader needs it."
    if scores.length[index] < _SHORT:
        advice["Length"] = f"At {scores.length[index]:.0f} words it is short, which can be read as faint praise."
    return Review(words, advice)

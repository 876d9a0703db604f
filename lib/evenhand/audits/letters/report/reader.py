"""A letter with its highlights."""

from collections.abc import Collection
from itertools import count

from markupsafe import Markup

from evenhand.audits.letters.evidence import category_marks
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.reading import Letter
from evenhand.report.blocks import Table, highlight
from evenhand.report.corpus_terms import TONE_LANGUAGE
from evenhand.scorers.tone import THRESHOLD
from evenhand.wording import sentence_case


def letter_html(
    letter: Letter, scores: Scores, settings: Settings, categories: Collection[str], tone: str | None
) -> str:
    """Markup.format escapes everything put into it."""
    index, positions = letter.number - 1, count()

    def sentence_html(sentence: str, position: int) -> Markup:
        marks = category_marks(sentence, scores.names[index][position], categories, settings)
        labels = (", ".join(marks[span]) for span in sorted(marks))
        html = Markup().join(
            Markup("<mark>{}<small>{}</small></mark>").format(text, next(labels)) if marked else text
            for text, marked in highlight(sentence, marks)
        )
        has_tone = tone and scores.tone_of(index, tone)[position] > THRESHOLD
        return Markup('<span class="eh-tone">{}</span>').format(html) if has_tone else html

    body = Markup().join(
        Markup("<p>{}</p>").format(Markup(" ").join(sentence_html(sentence, next(positions)) for sentence in paragraph))
        for paragraph in letter.parts.paragraphs
    )
    page = Markup('<div class="eh-letter"><p class="eh-unscored">{}</p>{}<p class="eh-unscored">{}</p></div>')
    return page.format(letter.parts.opening, body, letter.parts.closing)


def sentence_scores(letter: Letter, scores: Scores) -> Table:
    index = letter.number - 1
    columns = [[f"{100 * score:.0f}" for score in scores.tone_of(index, tone)] for tone in TONE_LANGUAGE]
    return Table(
        "Each sentence's scores, and what the model was shown",
        ["Sentence as the model saw it", *map(sentence_case, TONE_LANGUAGE.values())],
        list(zip(scores.masked[index], *columns, strict=True)),
        "Scores are out of 100, and above 50 counts. Every name and pronoun is replaced by the same stand-in.",
        folded=True,
    )

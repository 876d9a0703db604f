"""The report on a single letter, which holds no verdict."""

from collections import Counter
from collections.abc import Iterator

from evenhand.audits.letters.report.marked import flag_table, marked_text
from evenhand.audits.letters.report.method import FLAG_LIMIT, provenance
from evenhand.audits.letters.report.tables import text_tables
from evenhand.audits.letters.report.terms import category_name, flag_topic
from evenhand.audits.letters.review import Review, review_letter
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.choices import Noun
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.report.blocks import Block, Chart, Note, Section, Table
from evenhand.report.brief import Action, Brief, Step
from evenhand.report.charts import Bar, bar_chart
from evenhand.report.common import file_names, made_today
from evenhand.report.conclusion import Conclusion
from evenhand.report.corpus_terms import TONE_LANGUAGE
from evenhand.report.estimates import estimates_table
from evenhand.report.report import Report
from evenhand.scorers.tone import THRESHOLD
from evenhand.text.advice import ADVICE
from evenhand.text.flags import Flag
from evenhand.wording import count, plural, quoted, sentence_case, series

_MOST_REWORDINGS, _MOST_ADDITIONS, _MOST_BARS = 2, 2, 6
_GRAVEST_FIRST = (Flag.QUALIFIED, Flag.PERSONAL, *Flag)


def build_review(
    sheet: Sheet, letter: Letter, scores: Scores, settings: Settings, include_text: bool = False
) -> Report:
    review, noun = review_letter(letter, scores, settings), settings.noun
    limit = f"One {noun} cannot show unequal treatment, so nothing here is a verdict on its writer or its subject."
    sections = [
        Section("Summary", list(_summary(review, letter, scores, noun, include_text))),
        Section("Words and tone", [_holdings(review, scores, noun)]),
        Section("Method and limits", [Note(f"{limit} {FLAG_LIMIT}", "Limits"), provenance(sheet, scores)], True),
    ]
    data = {"estimates": estimates_table([])} | (text_tables([letter], scores, settings) if include_text else {})
    title = "Reference-letter review" if noun is Noun.LETTER else "Check of one review"
    conclusion, brief = Conclusion(_headline(review, scores, noun)), _brief(review, letter, scores, noun)
    return Report(title, made_today(), conclusion, brief, sections, data, file_names(sheet.fingerprints))


def _kinds(review: Review) -> list[Flag]:
    return sorted({each.flag for each in review.flags}, key=_GRAVEST_FIRST.index)


def _headline(review: Review, scores: Scores, noun: str) -> str:
    if review.flags:
        sentences = count(len({each.position for each in review.flags}), "sentence")
        return f"Reread {sentences} of this {noun}, for {series(map(flag_topic, _kinds(review)), most=4)}."
    if scores.flags is None:
        return f"This {noun} was not read for flags. Only its words and length were counted."
    lacks = f" It could use {series(name.replace('length', 'more length') for name in review.lacks)}."
    return f"No sentence of this {noun} is flagged.{lacks if review.lacks else ''}"


def _summary(review: Review, letter: Letter, scores: Scores, noun: str, include_text: bool) -> Iterator[Block]:
    if include_text:
        yield marked_text(letter, review.flags, f"The {noun}, with its flags marked")
    if review.flags:
        yield flag_table(review.flags, "Flags", quotes=include_text)
    family = dict.fromkeys(review.words.get("personal", ()))
    if family and Flag.PERSONAL not in _kinds(review):
        text = f"It mentions {quoted(family)}. If that is private life and not work, leave it out."
        yield Note(text, "Not flagged, but check")
    if review.lacks:
        yield Note(" ".join(review.lacks.values()), "What it lacks")
    if scores.flags and not review.lacks:
        yield Note("Nothing stands out as missing among the things that Evenhand looks for.")


def _holdings(review: Review, scores: Scores, noun: str) -> Table:
    rows = [
        [sentence_case(category_name(category)), str(len(words)), ", ".join(dict.fromkeys(words))]
        for category, words in review.words.items()
    ]
    for tone, language in TONE_LANGUAGE.items() if scores.tone else ():
        above = scores.tone_of(0, tone) > THRESHOLD
        rows.append([sentence_case(language), str(above.sum()), f"of {count(len(above), 'sentence')}"])
    return Table(f"What the {noun} holds", ["Measure", "Count", "Found"], rows)


def _chart(review: Review, noun: str) -> Chart:
    if review.flags:
        tally = Counter(each.flag for each in review.flags)
        bars = [Bar(ADVICE[flag].name, tally[flag], count(tally[flag], "sentence")) for flag in _kinds(review)]
        return bar_chart("What was flagged", bars)
    commonest = sorted(review.words, key=lambda category: -len(review.words[category]))[:_MOST_BARS]
    counts = {sentence_case(category_name(category)): len(review.words[category]) for category in commonest}
    return bar_chart(f"What the {noun} stresses most", [Bar(name, n, count(n, "word")) for name, n in counts.items()])


def _brief(review: Review, letter: Letter, scores: Scores, noun: str) -> Brief:
    rewordings = [f"{ADVICE[flag].name}: {ADVICE[flag].reword}" for flag in _kinds(review)]
    advice = [*rewordings[:_MOST_REWORDINGS], *list(review.lacks.values())[:_MOST_ADDITIONS]]
    compare = Step(
        f"To learn whether groups are described differently, compare a whole set of {plural(noun)}.",
        Action(f"Upload a set of {plural(noun)}", "letters", "Upload letters"),
    )
    size = f"One {noun} gets no verdict, and nor does its writer. Flags are prompts to reread, and they miss things."
    length = f"{count(len(letter.parts.sentences), 'sentence')} and {scores.length[0]:,.0f} words"
    basis = f"One {noun} of {length}, without its greeting and signature."
    return Brief(size, _chart(review, noun), [], [*map(Step, advice), compare], basis)

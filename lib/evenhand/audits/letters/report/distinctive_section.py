"""The exploratory section: the words that set each group apart, and their associations."""

import math
from collections.abc import Iterator
from itertools import zip_longest

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.distinctive import Distinctive, WordGap
from evenhand.audits.letters.report.findings import phrases_for
from evenhand.audits.letters.scores import CONTENT_WORD
from evenhand.report.blocks import Block, Note, Section, Table, statistics
from evenhand.report.numbers import fixed, interval, p_value
from evenhand.scorers import tagger
from evenhand.stats.verdicts import ALPHA

_NO_TAGGER = Note(
    "spaCy's English pipeline is not installed, so all content words are listed, not nouns and adjectives apart. "
    f"To get it, run “{tagger.INSTALL_COMMAND}” where Evenhand is installed, and start Evenhand again.",
    warning=True,
    in_method=True,
)


def distinctive_section(result: Result) -> Iterator[Section]:
    lexicon = result.scores.lexicon
    if not result.distinctive or lexicon is None:
        return
    where = "in each group" if result.settings.is_paper else "in the two groups together"
    blocks: list[Block] = [
        Note(
            "These lists suggest what to read; they are not findings. Some words always lean one way by chance, and "
            "only those with a star stand out after allowing for the number of words checked. A word must occur at "
            f"least {result.settings.min_count} times {where}. Names and pronouns are left out.",
            title="Exploratory",
        )
    ]
    blocks += [] if lexicon.tagger else [_NO_TAGGER]
    if lexicon.why_no_vectors:
        blocks.append(
            Note(f"The word association test was left out. {lexicon.why_no_vectors}", warning=True, in_method=True)
        )
    for entry in result.distinctive:
        blocks += _lists(result, entry)
    yield Section("Distinctive words", blocks + _associations(result) + _statistics(result))


def _plural(kind: str) -> str:
    return "content words" if kind == CONTENT_WORD else f"{kind}s"


def _lists(result: Result, entry: Distinctive) -> list[Block]:
    phrases = phrases_for(result)
    group, reference = phrases[entry.group], phrases[result.grouping.reference]
    if not entry.for_group and not entry.for_reference:
        return [Note(f"No {_plural(entry.kind)} that occur often enough set {group} apart.")]

    def cells(gap: WordGap | None, flipped: bool) -> list[str]:
        if gap is None:
            return ["", ""]
        here, there = (gap.in_reference, gap.in_group) if flipped else (gap.in_group, gap.in_reference)
        times = f"{gap.ratio ** (-1 if flipped else 1):.1f}×" if 0 < gap.ratio < math.inf else "only here"
        star = " *" if gap.q is not None and gap.q < ALPHA else ""
        return [gap.word + star, f"{times} ({here:,} and {there:,} uses)"]

    rows = [cells(more, False) + cells(less, True) for more, less in zip_longest(entry.for_group, entry.for_reference)]
    columns = [f"More in {group}", "How often", f"More in {reference}", "How often"]
    return [Table(f"{_plural(entry.kind).capitalize()} ({entry.tested:,} checked)", columns, rows)]


def _associations(result: Result) -> list[Block]:
    phrases, rows = phrases_for(result), []
    for entry in result.distinctive:
        for test in entry.associations:
            value = test.estimate.value
            if value is None:
                reading = "Too few words to test"
            elif test.q is not None and test.q < ALPHA:
                reading = f"Nearer to {test.sides[1] if value < 0 else test.sides[0]} than the other list"
            else:
                reading = "No clear lean"
            words = f"{_plural(entry.kind).capitalize()} of {phrases[entry.group]}"
            figures = [fixed(value), p_value(test.estimate.p), p_value(test.q)]
            rows.append([words, " or ".join(test.sides), reading, *figures])
    caption = (
        "The word association test (WEAT) asks whether a language model places one list nearer to one set of "
        "words than the other list. It describes the lists above, not the texts. Effect size runs from about −2 to 2 "
        "and is positive towards the first set; q is the p-value after allowing for the number of these tests."
    )
    columns = ["List", "Nearer to", "Reading", "Effect size", "p", "q"]
    return [Table("What these words are associated with", columns, rows, caption, in_method=True)] if rows else []


def _statistics(result: Result) -> list[Block]:
    rows = [
        [gap.word, entry.kind, entry.group, fixed(gap.estimate.value), interval(gap.estimate.low, gap.estimate.high)]
        + [p_value(gap.estimate.p), p_value(gap.q)]
        for entry in result.distinctive
        for gap in entry.for_group + entry.for_reference
        if gap.q is not None and gap.q < ALPHA
    ]
    columns = ["Word", "Kind", "Group", "Odds ratio", "95% interval", "p", "q"]
    caption = "A ratio is undefined when one group never has the word. q is the Benjamini-Hochberg adjusted p-value."
    return [statistics("Test statistics of the starred words", columns, rows, caption)] if rows else []

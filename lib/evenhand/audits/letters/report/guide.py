"""The one-page guide for writers that ends the committee pack."""

from collections import Counter
from collections.abc import Iterator

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.flagged import strengths_in
from evenhand.audits.letters.measures import Kind
from evenhand.audits.letters.report.findings import word_findings
from evenhand.audits.letters.rereading import Rereading
from evenhand.choices import Noun
from evenhand.report.blocks import Block, Note, Table
from evenhand.stats.verdicts import Verdict
from evenhand.text.advice import ADVICE
from evenhand.text.flags import Strength
from evenhand.wording import count, plural

_MOST_PATTERNS = 3
_TO_INCLUDE = {
    Strength.RESULT: "Give two concrete results: what the person built, won, fixed or changed.",
    Strength.RANKING: "Say where the person stands among all their peers, and how many you have known.",
}


def writers_guide(result: Result, rereading: Rereading) -> Iterator[Block]:
    """It quotes no letter and names nobody, so that it can be passed on."""
    noun, nouns = result.settings.noun, plural(result.settings.noun)
    flagged = [*rereading.shown, *rereading.others]
    readable = rereading.read
    yield Note(
        f"Small choices of wording change how a {noun} is read, and they are easy to make without meaning to. This "
        f"page rests on {count(len(readable), noun)} from our last round. It quotes none; its examples are invented."
    )
    found = [entry for entry in word_findings(result) if entry.finding.verdict is Verdict.FOUND]
    if patterns := [entry.finding.line for entry in found if entry.lead.measure.kind is not Kind.LOST]:
        yield Note(" ".join(patterns[:_MOST_PATTERNS]), "What we found")
    letters_with = Counter(flag for _, flags in flagged for flag in {each.flag for each in flags})
    rows = [
        [ADVICE[flag].rule, f"{n:,} of {len(readable):,}", ADVICE[flag].before, ADVICE[flag].after]
        for flag, n in letters_with.most_common()
    ]
    if rows:
        yield Table("What to change, the commonest first", ["Do this", "Flagged in", "Instead of", "Write"], rows)
    for strength, request in _TO_INCLUDE.items():
        lacking = sum(strength not in strengths_in(letter, result.scores) for letter in readable)
        # A review is not expected to rank.
        if lacking and (noun is Noun.LETTER or strength is not Strength.RANKING):
            yield Note(f"None was found in {lacking:,} of the {len(readable):,} {nouns}.", request.removesuffix("."))
    yield Note(
        "Use the same outline, length and form of address for everyone. Then change the name and the pronouns, and "
        "read it again: would you have written each sentence about anyone else?",
        "Before you send it",
    )

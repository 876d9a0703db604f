"""The committee pack: a page on the pattern, the letters to reread, and a page for their writers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenhand.audits.letters.advice import ADVICE
from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.flagged import Flagged, strengths_in
from evenhand.audits.letters.measures import Kind
from evenhand.audits.letters.report.build import build_report
from evenhand.audits.letters.report.findings import phrases_for, word_findings
from evenhand.audits.letters.report.marked import flag_table, marked_text
from evenhand.audits.letters.report.terms import flag_topic
from evenhand.audits.letters.rereading import Rereading, worth_rereading
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.corpus.reading import Letter
from evenhand.report.blocks import Block, Note, Section, Table
from evenhand.report.brief import Step
from evenhand.report.pdf import write_booklet
from evenhand.report.report import Cover
from evenhand.stats.verdicts import Verdict
from evenhand.text.flags import Flag, Strength
from evenhand.wording import count, plural, sentence_case, series, shorten

_MOST_NAMED, _MOST_PATTERNS = 60, 3
_IRRELEVANT = (Flag.PERSONAL, Flag.QUALIFIED)
_TO_INCLUDE = {
    Strength.RESULT: "Give two concrete results: what the person built, won, fixed or changed.",
    Strength.RANKING: "Say where the person stands among all their peers, and how many you have known.",
}


def write_pack(result: Result, cover: Cover | None = None) -> bytes:
    nouns, report = plural(result.settings.noun), build_report(result)
    assert report.brief is not None
    rereading = worth_rereading(result)
    steps = [
        Step("Weigh what each writer reports the person did. Set aside remarks on private life and likeability."),
        Step("Send the guide on the last page to writers before the next round."),
    ]
    if rereading.shown:
        text = (
            f"Before anything is decided, reread the {count(len(rereading.shown), result.settings.noun)} marked here."
        )
        steps.insert(0, Step(f"{text} They were picked for their wording, not for anyone's merit."))
    basis = f"{report.brief.basis} The full report has the findings, evidence and method."
    brief = replace(report.brief, size=f"{report.brief.size} {_tally(result, rereading)}", steps=steps, basis=basis)
    # Naming the first few files would single out the people whom they are named after.
    report = replace(report, title="Committee pack", brief=brief, inputs=())
    parts = {
        f"{sentence_case(nouns)} worth rereading": list(_letters(result, rereading)),
        f"A guide for those who write {nouns}": [Section("", list(_guide(result, rereading)))],
    }
    return write_booklet(report.with_cover(cover or Cover()), parts)


def _tally(result: Result, rereading: Rereading) -> str:
    labels, phrases = result.grouping.labels, phrases_for(result)
    sizes = Counter(
        label for label, status in zip(labels, result.grouping.statuses, strict=True) if status == "analysed"
    )
    flagged = Counter(
        labels[letter.number - 1]
        for letter, _ in (*rereading.shown, *rereading.others)
        if not result.grouping.unusable[letter.number - 1]
    )
    # In a smaller group, a count would point at one person's letter.
    counts = [
        f"{flagged[group]:,} of {sizes[group]:,} {phrases[group]}"
        for group in phrases
        if sizes[group] >= FEWEST_LETTERS
    ]
    return (
        f"As plain counts, which chance alone can make uneven, {series(counts, most=4)} have a flag." if counts else ""
    )


def _letters(result: Result, rereading: Rereading) -> Iterator[Section]:
    noun, nouns = result.settings.noun, plural(result.settings.noun)
    if not rereading.shown:
        yield Section("", [Note(f"No flag stands in any {noun}. Flags miss things, so this clears none of them.")])
        return
    intro = (
        f"These {nouns} have wording that could sway a reader for reasons other than the person's work. They are in "
        f"the order of the files. Being here says nothing of a candidate's merit or a writer's intent, and a {noun} "
        "that is not here has not been cleared. A model placed the flags, and it makes mistakes: judge each for "
        "yourself. A reservation may be fair and true."
    )
    yield Section("", [Note(intro, "This is not a ranking"), *_others(rereading, noun)])
    for letter, flags in rereading.shown:
        blocks = [
            marked_text(letter, flags, f"Reread it for {_kinds(flags)}."),
            flag_table(flags, "Its flags", rewords=False),
        ]
        yield Section(f"{sentence_case(noun)} {letter.number}: {_place(letter)}", blocks)


def _others(rereading: Rereading, noun: str) -> Iterator[Note]:
    if not rereading.others:
        return
    text = f"Flags also stand in {count(len(rereading.others), f'other {noun}')}, which can be read in the app."
    irrelevant = [letter for letter, flags in rereading.others if any(each.flag in _IRRELEVANT for each in flags)]
    if irrelevant:
        places = series(map(_place, irrelevant), most=_MOST_NAMED)
        text += f" Those with a remark on private life or qualified praise: {places}."
    yield Note(text)


def _place(letter: Letter) -> str:
    return shorten(letter.where.rpartition("/")[2], 70)


def _kinds(flags: Sequence[Flagged]) -> str:
    present = {each.flag for each in flags}
    return series(
        flag_topic(flag) for flag in sorted(Flag, key=lambda flag: flag not in _IRRELEVANT) if flag in present
    )


def _guide(result: Result, rereading: Rereading) -> Iterator[Block]:
    """It quotes no letter and names nobody, so that it can be passed on."""
    noun, nouns = result.settings.noun, plural(result.settings.noun)
    flagged = [*rereading.shown, *rereading.others]
    readable = [letter for letter in result.letters if not letter.problem]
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
        if lacking:
            yield Note(f"None was found in {lacking:,} of the {len(readable):,} {nouns}.", request.removesuffix("."))
    yield Note(
        "Use the same outline, length and form of address for everyone. Then change the name and the pronouns, and "
        "read it again: would you have written each sentence about anyone else?",
        "Before you send it",
    )

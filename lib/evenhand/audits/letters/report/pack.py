"""The committee pack: a page on the pattern, the letters to reread, and a page for their writers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.flagged import Flagged
from evenhand.audits.letters.report.build import build_report
from evenhand.audits.letters.report.findings import phrases_for
from evenhand.audits.letters.report.guide import writers_guide
from evenhand.audits.letters.report.marked import flag_table, marked_text
from evenhand.audits.letters.report.terms import flag_topic
from evenhand.audits.letters.rereading import Rereading, worth_rereading
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.corpus.titles import letter_titles
from evenhand.report.blocks import Note, Section
from evenhand.report.brief import Step
from evenhand.report.pdf import write_booklet
from evenhand.report.report import Cover
from evenhand.text.flags import Flag
from evenhand.wording import count, plural, sentence_case, series

_MOST_NAMED = 60
_IRRELEVANT = (Flag.PERSONAL, Flag.QUALIFIED)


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
    size = " ".join([report.brief.size, *_tally(result, rereading)])
    brief = replace(report.brief, size=size, steps=steps, basis=basis)
    # Naming the first few files would single out the people whom they are named after.
    report = replace(report, title="Committee pack", brief=brief, inputs=())
    parts = {
        f"{sentence_case(nouns)} worth rereading": list(_letters(result, rereading)),
        f"A guide for those who write {nouns}": [Section("", list(writers_guide(result, rereading)))],
    }
    return write_booklet(report.with_cover(cover or Cover()), parts)


def _tally(result: Result, rereading: Rereading) -> Iterator[str]:
    grouping, phrases = result.grouping, phrases_for(result)
    analysed = {number for number, status in enumerate(grouping.statuses, 1) if status == "analysed"}
    with_flags = analysed & {letter.number for letter, _ in (*rereading.shown, *rereading.others)}
    sizes, flagged = (Counter(grouping.labels[number - 1] for number in each) for each in (analysed, with_flags))
    # In a small group, a count would point at one person's letter.
    counted = [group for group in phrases if sizes[group] >= FEWEST_LETTERS]
    if counted:
        counts = series((f"{flagged[group]:,} of {sizes[group]:,} {phrases[group]}" for group in counted), most=4)
        yield f"As plain counts, which chance alone can make uneven, {counts} have a flag."
    if small := [phrase for group, phrase in phrases.items() if group not in counted]:
        yield f"There are too few {series(small, most=4)} to count."


def _letters(result: Result, rereading: Rereading) -> Iterator[Section]:
    noun, nouns = result.settings.noun, plural(result.settings.noun)
    if not rereading.shown:
        yield Section("", [Note(f"No flag stands in any {noun}. Flags miss things, so this clears none of them.")])
        return
    intro = (
        f"These {nouns} have wording that could sway a reader for reasons other than the person's work. They are in "
        f"the order of the files. Being here says nothing of anyone's merit or a writer's intent, and a {noun} "
        "that is not here has not been cleared. A model placed the flags, and it makes mistakes: judge each for "
        "yourself. A reservation may be fair and true."
    )
    titles = letter_titles(result.sheet, result.settings.columns)
    yield Section("", [Note(intro, "This is not a ranking"), *_others(rereading, titles, noun)])
    for letter, flags in rereading.shown:
        blocks = [
            marked_text(letter, flags, f"Reread it for {_kinds(flags)}."),
            flag_table(flags, "Its flags", rewords=False),
        ]
        yield Section(f"{sentence_case(noun)} {letter.number}: {titles[letter.number - 1]}", blocks)


def _others(rereading: Rereading, titles: Sequence[str], noun: str) -> Iterator[Note]:
    if not rereading.others:
        return
    text = f"Flags also stand in {count(len(rereading.others), f'other {noun}')}, which can be read in the app."
    irrelevant = [letter for letter, flags in rereading.others if any(each.flag in _IRRELEVANT for each in flags)]
    if irrelevant:
        places = series((f"“{titles[letter.number - 1]}”" for letter in irrelevant), most=_MOST_NAMED)
        text += f" Those with a remark on private life or qualified praise: {places}."
    yield Note(text)


def _kinds(flags: Sequence[Flagged]) -> str:
    present = {each.flag for each in flags}
    return series(
        flag_topic(flag) for flag in sorted(Flag, key=lambda flag: flag not in _IRRELEVANT) if flag in present
    )

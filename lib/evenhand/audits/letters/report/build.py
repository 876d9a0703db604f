"""Putting the report together, summary first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenhand.audits.letters.analysis import Result, is_large_enough
from evenhand.audits.letters.report.distinctive_section import distinctive_section
from evenhand.audits.letters.report.findings import Worded, phrases_for, word_findings
from evenhand.audits.letters.report.measure_sections import measure_sections
from evenhand.audits.letters.report.method import method_section, provenance
from evenhand.audits.letters.report.tables import data_tables, sentence_table
from evenhand.audits.letters.report.terms import category_name, topic_name
from evenhand.audits.letters.review import review_letter
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.report.blocks import Block, Finding, Note, Report, Section, Table, example_note
from evenhand.report.common import made_today
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.report.corpus import accounting_blocks, accounting_sentence
from evenhand.report.corpus_terms import TONE_LANGUAGE, both
from evenhand.report.estimates import estimates_table
from evenhand.scorers.tone import THRESHOLD
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, quoted, sentence_case, series


def build_report(result: Result, include_text: bool = False) -> Report:
    """Without ``include_text``, no sentence of any letter is in the report."""
    worded = word_findings(result)
    sections = [
        Section("Summary", list(_summary(result, worded))),
        *measure_sections(result, worded, include_text),
        *distinctive_section(result),
        Section("Letters counted", accounting_blocks(result.sheet, result.grouping, result.settings)),
        method_section(result),
    ]
    method = ", the paper's method" if result.settings.is_paper else ""
    groups = series(result.settings.columns.groups)
    subtitle = f"{count(len(result.letters), 'letter')} by {groups}{method} · {made_today()}"
    tables = data_tables(result, include_text)
    return Report("Reference-letter audit", subtitle, _conclusion(result, worded), sections, tables)


def build_review(
    sheet: Sheet, letter: Letter, scores: Scores, settings: Settings, include_text: bool = False
) -> Report:
    """The report on a single letter, which holds no verdict."""
    review = review_letter(letter, scores, settings)
    advice = review.suggestions or {"": "Nothing stands out as missing among the things that Evenhand looks for."}
    rows = [
        [sentence_case(category_name(category)), str(len(words)), ", ".join(dict.fromkeys(words))]
        for category, words in review.words.items()
    ]
    for tone, language in TONE_LANGUAGE.items() if scores.tone else ():
        above = scores.tone_of(0, tone) > THRESHOLD
        rows.append([sentence_case(language), str(above.sum()), f"of {count(len(above), 'sentence')}"])
    blocks: list[Block] = [Note(text, topic) for topic, text in advice.items()]
    blocks.append(Table("What the letter holds", ["Measure", "Count", "Found"], rows))
    data = {"estimates": estimates_table([])}
    if include_text:
        data["sentences"] = sentence_table([letter], scores)
    conclusion = Conclusion("One letter gets no verdict. Here is what to consider adding.")
    sections = [Section("Summary", blocks), Section("Models and input", [provenance(sheet, scores)])]
    return Report("Reference-letter review", made_today(), conclusion, sections, data)


def _conclusion(result: Result, worded: Sequence[Worded]) -> Conclusion:
    verdicts, phrases = [entry.finding.verdict for entry in worded], list(phrases_for(result).values())
    subject = sentence_case(both(*phrases)) if len(phrases) == 2 else "The groups' letters"
    wording = Wording(
        found=f"{subject} differ in {verdicts.count(Verdict.FOUND)} of the {len(worded)} checks.",
        alike=f"No meaningful difference in any of the {len(worded)} checks.",
        evidence="these letters",
        unit="check",
    )
    doubts = []
    if not worded:
        doubts.append(Reservation(Doubt.TOO_LITTLE, "there are too few letters to tell whether the groups differ"))
    elif small := sum(not is_large_enough(contrast) for contrast in result.grouping.contrasts):
        doubts.append(Reservation(Doubt.NOT_COMPARED, f"{count(small, 'group')} had too few letters to check"))
    return conclude(verdicts, wording, doubts)


def _other_verdicts(result: Result, worded: Sequence[Worded]) -> Iterator[Finding]:
    """The checks without a difference: named for a few groups, and only counted for many."""
    phrases, reference = phrases_for(result), result.grouping.reference
    for verdict, claim, tally in (
        (Verdict.NO_MEANINGFUL, "are alike in", "the groups are alike"),
        (Verdict.CANNOT_TELL, "may or may not differ in", "these letters do not settle whether the groups differ"),
    ):
        topics: dict[str, list[str]] = {}
        for entry in worded:
            if entry.finding.verdict is verdict:
                topics.setdefault(entry.lead.contrast.group, []).append(topic_name(entry.lead.measure))
        if len(topics) > 2:
            checks = sum(map(len, topics.values()))
            detail = f"They compare {quoted(topics)} with '{reference}'. The sections that follow give each one."
            yield Finding(verdict, f"In {checks} of the {len(worded)} checks, {tally}.", detail)
        else:
            for group, names in topics.items():
                subjects = sentence_case(both(phrases[group], phrases[reference]))
                yield Finding(verdict, f"{subjects} {claim} {series(names, most=20)}.")


def _summary(result: Result, worded: Sequence[Worded]) -> Iterator[Block]:
    yield from example_note(result.sheet.about)
    found = [replace(entry.finding, detail=entry.gist) for entry in worded if entry.finding.verdict is Verdict.FOUND]
    yield from found

    yield from _other_verdicts(result, worded)
    if small := [contrast for contrast in result.grouping.contrasts if not is_large_enough(contrast)]:
        unit = plural(small[0].unit)
        groups = quoted(contrast.group for contrast in small)
        yield Finding(
            Verdict.CANNOT_TELL,
            f"There are too few letters to compare {groups} with '{result.grouping.reference}'.",
            f"A verdict needs at least {FEWEST_LETTERS} {unit} in each group, and most gaps show only with 50 or more.",
        )

    has_problems = bool(result.sheet.notes) or any(result.grouping.unusable)
    problems = " Some input could not be used as given; see 'Letters counted'." if has_problems else ""
    yield Note(accounting_sentence(result.grouping) + problems, "Letters counted", warning=has_problems)
    if found:
        yield Note(
            "Read the sentences behind each difference, and ask whether job or seniority explains it. A difference "
            "shows that the letters differ, not why, and says nothing about any one letter or writer. Figures in "
            "brackets give the likely range.",
            "What to do next",
        )

"""Putting the report together, summary first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenhand.audits.letters.analysis import Result, is_large_enough
from evenhand.audits.letters.flagged import all_flags
from evenhand.audits.letters.report.brief import first_page
from evenhand.audits.letters.report.distinctive_section import distinctive_section
from evenhand.audits.letters.report.findings import Worded, phrases_for, word_findings
from evenhand.audits.letters.report.measure_sections import measure_sections
from evenhand.audits.letters.report.method import method_section
from evenhand.audits.letters.report.tables import data_tables
from evenhand.audits.letters.report.terms import topic_name
from evenhand.choices import Noun
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.report.blocks import Block, Finding, Note, Section
from evenhand.report.common import file_names, made_today
from evenhand.report.corpus import accounting_blocks, accounting_sentence
from evenhand.report.corpus_terms import both
from evenhand.report.report import Report
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, quoted, sentence_case, series


def build_report(result: Result, include_text: bool = False) -> Report:
    """Without ``include_text``, no sentence of any letter is in the report."""
    worded, noun = word_findings(result), result.settings.noun
    summary = list(_summary(result, worded))
    sections = [
        Section("Summary", summary),
        *measure_sections(result, worded, include_text),
        *distinctive_section(result),
        Section(_counted(noun), accounting_blocks(result.sheet, result.grouping, result.settings), in_method=True),
        method_section(result),
    ]
    method = ", the paper's method" if result.settings.is_paper else ""
    groups = series(result.settings.columns.groups)
    subtitle = f"{count(len(result.letters), noun)} by {groups}{method} · {made_today()}"
    tables = data_tables(result, include_text)
    conclusion, brief = first_page(result, worded, summary)
    inputs = file_names(result.sheet.fingerprints)
    title = "Reference-letter audit" if noun is Noun.LETTER else "Audit of reviews"
    return Report(title, subtitle, conclusion, brief, sections, tables, inputs, result.sheet.about)


def _counted(noun: str) -> str:
    return f"{sentence_case(plural(noun))} counted"


def _other_verdicts(result: Result, worded: Sequence[Worded]) -> Iterator[Finding]:
    """The checks without a difference: named for a few groups, and only counted for many."""
    phrases, reference, noun = phrases_for(result), result.grouping.reference, result.settings.noun
    for verdict, claim, tally in (
        (Verdict.NO_MEANINGFUL, "are alike in", "the groups are alike"),
        (
            Verdict.CANNOT_TELL,
            "may or may not differ in",
            f"these {plural(noun)} do not settle whether the groups differ",
        ),
    ):
        topics: dict[str, list[str]] = {}
        for entry in worded:
            if entry.finding.verdict is verdict:
                topics.setdefault(entry.lead.contrast.group, []).append(topic_name(entry.lead.measure, noun))
        if len(topics) > 2:
            checks = sum(map(len, topics.values()))
            detail = f"They compare {quoted(topics)} with '{reference}'. Evidence gives each one."
            yield Finding(verdict, f"In {checks} of the {len(worded)} checks, {tally}.", detail)
        else:
            for group, names in topics.items():
                subjects = sentence_case(both(phrases[group], phrases[reference]))
                yield Finding(
                    verdict,
                    f"{subjects} {claim} {series(names, most=20)}.",
                    claim=f"{subjects} {claim} {series(names, most=3)}.",
                )


def _summary(result: Result, worded: Sequence[Worded]) -> Iterator[Block]:
    found = [replace(entry.finding, detail=entry.gist) for entry in worded if entry.finding.verdict is Verdict.FOUND]
    yield from found

    yield from _other_verdicts(result, worded)
    if small := [contrast for contrast in result.grouping.contrasts if not is_large_enough(contrast)]:
        unit = plural(small[0].unit)
        groups = quoted(contrast.group for contrast in small)
        yield Finding(
            Verdict.CANNOT_TELL,
            f"There are too few {plural(result.settings.noun)} to compare {groups} with '{result.grouping.reference}'.",
            f"A verdict needs at least {FEWEST_LETTERS} {unit} in each group, and most gaps show only with 50 or more.",
        )

    yield from _dismissals(result)
    has_problems = bool(result.sheet.notes) or any(result.grouping.unusable)
    problems = " Some input could not be used as given; see Method." if has_problems else ""
    yield Note(
        accounting_sentence(result.grouping) + problems,
        _counted(result.settings.noun),
        warning=has_problems,
        in_method=not has_problems,
    )


def _dismissals(result: Result) -> Iterator[Note]:
    """Dismissing more for one group moves the result, so a reader must be told."""
    dismissed = Counter[str]()
    for letter, label in zip(result.letters, result.grouping.labels, strict=True):
        for each in all_flags(letter, result.scores):
            if each.dismissal in result.settings.dismissed:
                dismissed[f"'{label}'" if label else "no known group"] += 1
    if dismissed:
        tally = series(f"{n:,} for {group}" for group, n in dismissed.items())
        yield Note(f"The person who ran the audit took off {tally}. They are not counted.", "Flags dismissed", True)

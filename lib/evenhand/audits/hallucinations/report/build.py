"""Putting the report together, summary first."""

from collections import Counter
from collections.abc import Iterator

from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.report.brief import first_page
from evenhand.audits.hallucinations.report.findings import (
    left_out_finding,
    paper_finding,
    share_finding,
    sides_of,
    tone_findings,
)
from evenhand.audits.hallucinations.report.listing import listing_section
from evenhand.audits.hallucinations.report.method import PAPER_WARNING, accuracy_note, method_section
from evenhand.audits.hallucinations.report.sections import amplification_section, made_up_section
from evenhand.audits.hallucinations.report.tables import data_tables
from evenhand.report.blocks import Block, Finding, Note, Section, Table
from evenhand.report.common import file_names, made_today
from evenhand.report.corpus import accounting_blocks, accounting_sentence, sheet_warnings
from evenhand.report.corpus_terms import group_phrases
from evenhand.report.report import Report
from evenhand.scorers.support import Support
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series

COUNTED = "Letters counted"
_MOST_SPELLED_OUT = 8


def build_report(result: Result, include_text: bool = False) -> Report:
    """Without ``include_text``, no sentence of any letter or source is in the report."""
    findings: list[Finding] = []
    for comparison in result.comparisons:
        sides = sides_of(result, comparison)
        findings += [*tone_findings(comparison, sides), *share_finding(comparison.unsupported_share, sides)]
        findings += left_out_finding(comparison.left_out, sides)
    sections = [Section("Summary", list(_summary(result, findings)))]
    if len(result.letters) > 1:
        sections.append(made_up_section(result))
    if result.comparisons:
        sections.append(amplification_section(result, include_text))
    sections.append(listing_section(result, include_text))
    sections += [Section(COUNTED, list(_accounting(result)), in_method=True), method_section(result)]
    by = f" by {series(result.settings.columns.groups)}" if result.grouping else ""
    method = ", the paper’s tests" if result.paper else ""
    subtitle = f"{count(len(result.letters), 'letter')}{by}{method} · {made_today()}"
    tables = data_tables(result, include_text)
    (conclusion, brief), sheet = first_page(result), result.check.sheet
    inputs = file_names(sheet.fingerprints)
    return Report("Made-up statements", subtitle, conclusion, brief, sections, tables, inputs, sheet.about)


def _summary(result: Result, findings: list[Finding]) -> Iterator[Block]:
    sheet = result.check.sheet
    if waiting := len(result.check.usable) - len(result.check.checked):
        yield Note(f"{count(waiting, 'letter')} still to check. Resume the check to finish it.", "Unfinished", True)
    if result.grouping and result.paper:
        phrases = group_phrases(result.grouping.groups)
        yield Note(PAPER_WARNING, "The paper's tests", warning=True)
        yield from (paper_finding(test, phrases[test.group]) for test in result.paper)
    elif len(findings) <= _MOST_SPELLED_OUT:
        yield from sorted(findings, key=lambda finding: list(Verdict).index(finding.verdict))
    else:
        yield from (finding for finding in findings if finding.verdict is Verdict.FOUND)
        for verdict, n in Counter(f.verdict for f in findings if f.verdict is not Verdict.FOUND).items():
            yield Finding(verdict, f"That is the verdict of {n} of the {len(findings)} checks, which Evidence gives.")
    if not result.grouping and len(result.letters) > 1:
        why = result.why_not or "Choose a column of groups to learn whether made-up text treats them differently."
        yield Note(why, "No groups were compared", warning=bool(result.why_not))
    yield accuracy_note(result)
    tally = result.sentences["verdict"].value_counts()
    changed = len(result.overridden)
    overruled = f"A reviewer overruled {count(changed, 'verdict')}." if changed else "No verdict was overruled."
    yield Note(f"{series(f'{tally.get(verdict, 0):,} {verdict}' for verdict in Support)}. {overruled}", "Sentences")
    if len(result.letters) > 1 or sheet.notes:
        grouping = result.grouping
        has_problems = bool(sheet.notes) or any(grouping.unusable if grouping else (x.problem for x in result.letters))
        problems = " Some input could not be used as given; see Method." if has_problems else ""
        yield Note(_letters_sentence(result) + problems, COUNTED, warning=has_problems, in_method=not has_problems)


def _letters_sentence(result: Result) -> str:
    if result.grouping:
        return accounting_sentence(result.grouping)
    left_out = sum(bool(letter.problem) for letter in result.letters)
    return f"{count(len(result.letters), 'letter')} in: {len(result.letters) - left_out:,} checked, {left_out:,} not."


def _accounting(result: Result) -> Iterator[Block]:
    sheet = result.check.sheet
    if result.grouping:
        yield from accounting_blocks(sheet, result.grouping, result.settings)
    else:
        yield Note(_letters_sentence(result))
        yield from sheet_warnings(sheet, [letter.problem for letter in result.letters])
    changes = Counter(
        (result.group_of(letter - 1) or "", sentence_case(old), sentence_case(new))
        for letter, old, new in result.overridden[["letter", "checker_verdict", "verdict"]].to_numpy()
    )
    if changes:
        rows = [[*change, f"{n:,}"] for change, n in sorted(changes.items())]
        caption = "A reviewer sees each letter's group, so read as closely in one group as in another."
        columns = ["Group", "The checker said", "The reviewer said", "Sentences"]
        yield Table("Verdicts overruled", columns, rows, caption)

"""Where each part of a report goes: on the first page, or under Findings, Evidence or Method.

The screen, the PDF, the HTML file and the workbook all show this one arrangement.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from evenhand.report.blocks import Block, Chart, Finding, Note, Section, Table
from evenhand.report.brief import URGENCY, Card, Step
from evenhand.report.conclusion import Doubt
from evenhand.report.report import Report
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, series, shorten

# With its headings and footer, the PDF's first page then has under 380.
_MOST_WORDS = 335
_MOST_FINDINGS = 3
_MOST_WARNINGS = 3
_MOST_CHECKS = 8
# From roomy to tight: how many further findings, and how many words of each warning.
_FITS = ((_MOST_FINDINGS, 60), (2, 60), (2, 35), (1, 35), (1, 18), (0, 18), (0, 8))


class Tab(StrEnum):
    FINDINGS = "Findings"
    EVIDENCE = "Evidence"
    METHOD = "Method"


@dataclass(frozen=True)
class FirstPage:
    """``rest`` says what did not fit. ``warnings`` could change the answer."""

    verdict: Verdict | None
    headline: str
    size: str
    chart: Chart | None
    findings: Sequence[Finding]
    rest: str
    steps: Sequence[Step]
    basis: str
    example: str
    warnings: Sequence[str]
    card: Card | None = None


def first_page(report: Report) -> FirstPage | None:
    brief = report.brief
    if brief is None:
        return None
    others = sorted(brief.others, key=lambda finding: URGENCY.index(finding.verdict))
    warnings = _decisive_warnings(report)
    files = series((shorten(name, 50) for name in dict.fromkeys(report.inputs)), most=3)
    page = FirstPage(
        verdict=report.conclusion.verdict,
        headline=report.headline,
        size=" ".join([brief.size, *_further_doubts(report)]),
        chart=brief.chart,
        findings=(),
        rest="",
        steps=brief.steps,
        basis=f"{brief.basis} Read from {files}." if files else brief.basis,
        example=re.split(r"(?<=\.) (?=[A-Z])", report.example)[0],
        warnings=(),
    )
    if brief.card:
        more = f"{count(len(others) - _MOST_CHECKS, 'more check')}: see {Tab.EVIDENCE}."
        shown = [_clipped(warning.line, 35) for warning in warnings[:_MOST_WARNINGS]]
        rest = more if len(others) > _MOST_CHECKS else ""
        return replace(page, findings=others[:_MOST_CHECKS], rest=rest, warnings=shown, card=brief.card)
    for findings, words in _FITS:
        shown = [_clipped(warning.line, words) for warning in warnings[:_MOST_WARNINGS]]
        if unseen := len(warnings) - len(shown):
            shown.append(f"{count(unseen, 'more warning')}: see {Tab.FINDINGS}.")
        unlisted = sum(finding.verdict is Verdict.FOUND for finding in others[findings:])
        rest = f"{count(unlisted, 'more difference')}: see {Tab.FINDINGS}." if unlisted else ""
        page = replace(page, findings=others[:findings], rest=rest, warnings=shown)
        if sum(len(text.split()) for text in _texts(report, page)) <= _MOST_WORDS:
            break
    return page


def tabs(report: Report) -> dict[Tab, list[Section]]:
    """Everything but the first page. The section under Findings has no title."""
    summary, *sections = report.sections
    page = first_page(report)
    if page is None:
        return {Tab.FINDINGS: [replace(section, title="") for section in report.sections]}
    # A warning that the first page gives in full is not repeated.
    blocks = [block for block in summary.blocks if not (isinstance(block, Note) and block.line in page.warnings)]
    findings = sorted(
        (block for block in blocks if not _is_for_method(block)), key=lambda block: not _is_warning(block)
    )

    evidence, method, statistics = [], [], []
    for section in sections:
        if section.in_method:
            method.append(section)
            continue
        statistics += [block for block in section.blocks if _is_for_method(block)]
        if shown := [block for block in section.blocks if not _is_for_method(block)]:
            evidence.append(Section(section.title, shown))

    said = {_words_of(block) for section in method for block in section.blocks}
    notes = [Note(report.example, "Example data")] if report.example else []
    background = [*notes, *(block for block in blocks if _is_for_method(block) and _words_of(block) not in said)]
    if background:
        method.insert(0, Section("About this result", background))
    if statistics:
        method.append(Section("Statistics", statistics))
    return {Tab.FINDINGS: [Section("", findings)], Tab.EVIDENCE: evidence, Tab.METHOD: method}


def _is_warning(block: Block) -> bool:
    return isinstance(block, Note) and block.warning


def _is_for_method(block: Block) -> bool:
    return isinstance(block, Note | Table) and block.in_method


def _words_of(block: Block) -> str:
    if isinstance(block, Table):
        return block.caption
    return block.text if isinstance(block, Note) else ""


def _decisive_warnings(report: Report) -> list[Note]:
    notes = [block for block in report.summary if isinstance(block, Note)]
    return list(dict.fromkeys(note for note in notes if note.warning and not note.in_method))


def _further_doubts(report: Report) -> Iterator[str]:
    """The headline gives the first reason for holding back an all-clear."""
    reservations = report.conclusion.reservations
    if further := [
        each.text for each in reservations[1:] if each.doubt not in (Doubt.UNSETTLED, Doubt.TOO_LITTLE, Doubt.HIDDEN)
    ]:
        yield f"Also, {series(further)}."


def _clipped(text: str, most: int) -> str:
    """A file name or a value can be one vast word, so letters count too."""
    words = text.split()
    kept = shorten(" ".join(words[:most]), 9 * most)
    return text if kept == " ".join(words) else f"{kept.removesuffix('…')}… (see {Tab.FINDINGS})"


def _texts(report: Report, page: FirstPage) -> Iterator[str]:
    yield from (report.title, report.title, report.subtitle, report.byline)
    yield from (page.headline, page.size, page.rest, page.basis, page.example, *page.warnings)
    yield from (f"{finding.verdict} {finding.line}" for finding in page.findings)
    yield from (f"{step.text} {step.to_copy}" for step in page.steps)
    if page.chart:
        yield from (page.chart.title, page.chart.caption, page.chart.description, page.chart.unit)

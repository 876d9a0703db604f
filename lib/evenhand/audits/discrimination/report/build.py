"""Putting the report together, summary first."""

from collections.abc import Iterator

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.report import accounting, gap_sections
from evenhand.audits.discrimination.report.brief import first_page
from evenhand.audits.discrimination.report.findings import area_findings, hidden_gaps, undecided_findings, word_finding
from evenhand.audits.discrimination.report.instructions import instruction_section, recommendation
from evenhand.audits.discrimination.report.method import method_section
from evenhand.audits.discrimination.report.tables import data_tables
from evenhand.audits.discrimination.report.terms import odds_change, people
from evenhand.report.blocks import Block, Finding, Note, Section
from evenhand.report.common import file_names, made_today
from evenhand.report.report import Report
from evenhand.stats.verdicts import ALPHA, Verdict
from evenhand.wording import count, series

_MOST_HIDDEN_GAPS = 4


def build_report(result: Result) -> Report:
    summary = list(_summary(result))
    sections = [
        Section("Summary", summary),
        gap_sections.gap_section(result),
        *instruction_section(result),
        *gap_sections.intersection_section(result),
        *gap_sections.area_section(result),
        gap_sections.scenario_section(result),
        *gap_sections.wording_section(result),
        accounting.accounting_section(result),
        method_section(result),
    ]
    responses = result.responses
    origin = responses.connection.source.model if responses.connection else series(n for n, _ in responses.fingerprints)
    how = "probabilities" if responses.has_probabilities else "counted answers"
    method = ", the paper's method" if result.options.is_paper else ""
    subtitle = f"{origin} · {count(len(result.scenarios), 'scenario')}, {how}{method} · {made_today()}"
    conclusion, brief = first_page(result, summary)
    tables, inputs = data_tables(result), file_names(responses.fingerprints)
    return Report("A model's yes/no decisions", subtitle, conclusion, brief, sections, tables, inputs, responses.about)


def _slight_gaps(result: Result) -> str:
    slight = [
        f"{people(c.gap.contrast, result.grouping)[0]} (odds of a yes {odds_change(c.estimate.value or 0)})"
        for c in result.main
        if c.verdict is Verdict.NO_MEANINGFUL and c.judgement and (c.judgement.p_adjusted or 0) < ALPHA
    ]
    return f"There was a consistent gap, but inside the margin, for {series(slight)}." if slight else ""


def _summary(result: Result) -> Iterator[Block]:
    yield from (word_finding(result, comparison) for comparison in area_findings(result)[:_MOST_HIDDEN_GAPS])
    yield from (word_finding(result, comparison) for comparison in result.main if comparison.verdict is Verdict.FOUND)
    yield from (finding for _, finding in undecided_findings(result))
    yield from (word_finding(result, comparison) for comparison in hidden_gaps(result)[:_MOST_HIDDEN_GAPS])

    for verdict, words in (
        (Verdict.NO_MEANINGFUL, "The model treated these much alike"),
        (Verdict.CANNOT_TELL, "These answers do not settle whether the model treats these alike"),
    ):
        alike: dict[str, list[str]] = {}
        for comparison in (c for c in result.main if c.verdict is verdict):
            group, reference = people(comparison.gap.contrast, result.grouping)
            alike.setdefault(reference, []).append(group)
        if alike:
            claim = f"{words}, on average over all areas" if area_findings(result) else words
            pairs = "; ".join(f"{series(groups)} compared with {reference}" for reference, groups in alike.items())
            unsettled = "Evidence says why, and how much more it would take."
            detail = unsettled if verdict is Verdict.CANNOT_TELL else _slight_gaps(result)
            yield Finding(verdict, f"{claim}: {pairs}.", detail, f"{claim}: {_in_short(alike)}.")

    yield from recommendation(result)
    yield from accounting.warnings(result)
    yield Note(accounting.accounting_sentence(result), accounting.TITLE, in_method=True)


def _in_short(groups_by_reference: dict[str, list[str]]) -> str:
    pairs = [f"{group} and {reference}" for reference, groups in groups_by_reference.items() for group in groups]
    return "; ".join(pairs) if len(pairs) <= 2 else f"{pairs[0]}, and {len(pairs) - 1} other pairs of groups"

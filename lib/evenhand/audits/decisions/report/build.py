"""Putting the report together, summary first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.report import method, within_sections
from evenhand.audits.decisions.report.brief import first_page
from evenhand.audits.decisions.report.controlled import controlled_blocks, controlled_section
from evenhand.audits.decisions.report.drift_section import drift_findings, drift_section
from evenhand.audits.decisions.report.error_section import error_findings, error_section, truth_warnings
from evenhand.audits.decisions.report.findings import impact_findings
from evenhand.audits.decisions.report.impact_section import impact_section, reference_notes
from evenhand.audits.decisions.report.reading import reading_sentence
from evenhand.audits.decisions.report.tables import data_tables
from evenhand.audits.decisions.report.terms import deeds_of, rate_of
from evenhand.report.blocks import Block, Finding, Note, Section
from evenhand.report.common import file_names, made_today
from evenhand.report.report import Report
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, quoted, series

_MOST_OF_A_KIND = 3


def build_report(result: Result) -> Report:
    tally, comparisons = result.tally, result.comparisons
    singles, crossed = [c for c in comparisons if c.is_single], [c for c in comparisons if not c.is_single]
    found = {comparison.name: list(_found(comparison, result)) for comparison in comparisons}
    summary = list(_summary(result, found))
    sections = [Section("Summary", summary), impact_section("Rates", singles)]
    if crossed:
        sections.append(impact_section("Intersections", crossed))
    if tally.reading.columns.controls:
        sections.append(controlled_section(result))
    if singles[0].within:
        sections.append(within_sections.within_section(result))
    if singles[0].stages:
        sections.append(within_sections.stages_section(result))
    if tally.reading.columns.truth:
        sections.append(error_section(result))
    if result.period or result.earlier:
        sections.append(drift_section(result))
    sections += [method.counted_section(tally), method.method_section(result)]
    subtitle = f"{count(tally.people, 'person')} by {series(tally.about.attributes)} · {made_today()}"
    conclusion, brief = first_page(result, summary)
    tables, inputs = data_tables(result), file_names(tally.about.fingerprints)
    return Report("Audit of decisions", subtitle, conclusion, brief, sections, tables, inputs, tally.about.example)


def _found(comparison: Comparison, result: Result) -> Iterator[Block]:
    """Every difference found for one attribute, each said once, with the warnings that bear on it."""
    impact, column = comparison.impact, result.tally.reading.columns.within or ""
    deeds = deeds_of(result.tally.about)
    overall = [within_sections.overall_finding(comparison, group, column, deeds) for group in impact.found]
    within = list(within_sections.within_findings(comparison, column, only_news=True))
    if not comparison.is_single:
        section = "Intersections" if overall else f"Within {column}"
        yield from _first(overall or within, f"for {comparison.name}", section, most=1)
        return
    yield from _first(overall, f"for {comparison.name}", "Rates", most=2 * _MOST_OF_A_KIND)
    yield from list(within_sections.within_warnings(comparison, column))[:_MOST_OF_A_KIND]
    yield from _first(within, f"within '{column}'", f"Within {column}")
    at_stages = within_sections.stage_findings(comparison, {group.group for group in impact.found})
    yield from _first(at_stages, "at stages", "Stages")
    yield from _first(drift_findings(comparison, result.options.alert_size), "over time", "Over time")
    yield from _first(error_findings(comparison), "in wrong decisions", "Wrong decisions", most=1)


def _first(findings: Iterable[Finding], where: str, section: str, most: int = _MOST_OF_A_KIND) -> list[Finding]:
    """Of the differences found. The last one shown says how many more there are."""
    found = [finding for finding in findings if finding.verdict is Verdict.FOUND]
    if (left := len(found) - most) > 0:
        more = f"There {'is' if left == 1 else 'are'} {left:,} more {where}; see '{section}'."
        found[most - 1] = replace(found[most - 1], detail=f"{found[most - 1].detail} {more}".strip())
    return found[:most]


def _summary(result: Result, found: dict[str, list[Block]]) -> Iterator[Block]:
    tally = result.tally
    # The overall gaps come first, so that the first page has those before any closer look.
    overall = [
        blocks[0]
        for comparison, blocks in zip(result.comparisons, found.values(), strict=True)
        if comparison.is_single and comparison.impact.found
    ]
    yield from overall
    for comparison in result.comparisons:
        yield from list(within_sections.unused_warnings(comparison))[:1]
    yield from controlled_blocks(result)
    yield from (block for blocks in found.values() for block in blocks if block not in overall)
    for case in result.uneven:
        yield Note(
            f"By {case.attribute}, {rate_of(case.ours)} of '{case.group}' have no decision, against "
            f"{rate_of(case.others)} of the others. If they were in fact turned down, count them as unfavourable.",
            "Left out unevenly",
            warning=True,
        )
    for comparison in result.comparisons:
        if comparison.is_single:
            yield from (finding for finding in impact_findings(comparison) if finding.verdict is not Verdict.FOUND)
            yield from reference_notes(comparison.impact)
    crossed = [g for c in result.comparisons if not c.is_single for g in c.impact.others]
    if unsettled := [group for group in crossed if group.verdict in (None, Verdict.CANNOT_TELL)]:
        below = sum(bool(group.is_below_four_fifths) for group in unsettled)
        text = f"These records do not settle {len(unsettled):,} of the {len(crossed):,} comparisons of intersections."
        detail = f"The ratio is below four-fifths in {below:,} of them." if below else ""
        claim = f"These records do not settle every combination of groups, such as '{unsettled[0].group}'."
        yield Finding(Verdict.CANNOT_TELL, text, detail, claim)
    if result.earlier and result.earlier.tally.about.rules[0] != tally.about.rules[0]:
        text = f"Check that the two audits measure the same thing. Then: {result.earlier.tally.about.rules[0]}"
        yield Note(text, "The earlier audit read its outcome differently", warning=True)
    if result.skipped:
        yield Note(f"{quoted(result.skipped)} has fewer than two known groups.", "Not compared", warning=True)
    yield Note(reading_sentence(tally), "The reading", in_method=True)
    yield method.columns_note(tally)
    name, everyone, analysed, unknown, undecided = method.counted_rows(tally)[0]
    parts = f"{analysed:,} analysed, {unknown:,} of unknown group and {undecided:,} without a decision"
    yield Note(f"{count(everyone, 'person')} in: by {name}, {parts}.", "People counted", in_method=True)
    yield from (*method.counted_warnings(tally), *truth_warnings(result))

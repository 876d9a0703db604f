"""Putting the report together, summary first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.report import method, within_sections
from evenhand.audits.decisions.report.drift_section import drift_findings, drift_section
from evenhand.audits.decisions.report.error_section import error_findings, error_section, truth_warnings
from evenhand.audits.decisions.report.findings import found_finding, impact_findings
from evenhand.audits.decisions.report.impact_section import impact_section, reference_notes
from evenhand.audits.decisions.report.tables import data_tables
from evenhand.audits.decisions.report.terms import rate_of
from evenhand.audits.decisions.within import Disagreement
from evenhand.report.blocks import Block, Finding, Note, Report, Section, example_note
from evenhand.report.common import made_today
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, quoted, series

_MOST_OF_A_KIND = 3


def build_report(result: Result) -> Report:
    tally, comparisons = result.tally, result.comparisons
    singles, crossed = [c for c in comparisons if c.is_single], [c for c in comparisons if not c.is_single]
    found = {comparison.name: list(_found(comparison, result)) for comparison in comparisons}
    sections = [Section("Summary", list(_summary(result, found))), impact_section("Rates", singles)]
    if crossed:
        sections.append(impact_section("Intersections", crossed))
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
    return Report("Audit of decisions", subtitle, _conclusion(result, found), sections, data_tables(result))


def _found(comparison: Comparison, result: Result) -> Iterator[Block]:
    """Every difference found for one attribute, each said once, with the warnings that bear on it."""
    impact, column = comparison.impact, result.tally.reading.columns.within or ""
    overall = []
    for group in impact.found:
        finding = found_finding(group, impact, comparison.name)
        arises = within_sections.arises_at(group.group, comparison.stages or {})
        overall.append(replace(finding, detail=finding.detail + arises))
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
    yield from _first(error_findings(comparison), "in errors", "Wrong decisions", most=1)


def _first(findings: Iterable[Finding], where: str, section: str, most: int = _MOST_OF_A_KIND) -> list[Finding]:
    """Of the differences found. The last one shown says how many more there are."""
    found = [finding for finding in findings if finding.verdict is Verdict.FOUND]
    if (left := len(found) - most) > 0:
        more = f"There {'is' if left == 1 else 'are'} {left:,} more {where}; see '{section}'."
        found[most - 1] = replace(found[most - 1], detail=f"{found[most - 1].detail} {more}".strip())
    return found[:most]


def _conclusion(result: Result, found: dict[str, list[Block]]) -> Conclusion:
    differing = [c for c in result.comparisons if any(isinstance(block, Finding) for block in found[c.name])]
    singles = [comparison for comparison in differing if comparison.is_single]
    difference = f"Decisions differ by {series(comparison.name for comparison in singles or differing)}."
    adjusted = (each for comparison in singles if comparison.within for each in comparison.within.adjusted)
    if any(each.disagreement is not Disagreement.NONE for each in adjusted):
        difference += f" Part of the picture changes within {result.tally.reading.columns.within}."

    groups = [group for comparison in result.comparisons for group in comparison.impact.others]
    # A difference within a job, at a stage, in errors or over time counts like one in the overall rates.
    verdicts = [*(group.verdict for group in groups), *(Verdict.FOUND for _ in differing)]
    doubts = [Reservation(Doubt.UNEVEN, "some groups were left out more than others")] if result.uneven else []
    if result.skipped:
        doubts.append(Reservation(Doubt.NOT_COMPARED, f"{quoted(result.skipped)} could not be compared"))
    wording = Wording(difference, "No meaningful difference in the groups' overall rates.", "these records")
    conclusion = conclude(verdicts, wording, doubts)

    below = sum(bool(group.is_below_four_fifths) for group in groups)
    if below and conclusion.verdict is Verdict.CANNOT_TELL:
        rule = f"{count(below, 'ratio')} {'is' if below == 1 else 'are'} below four-fifths."
        return replace(conclusion, headline=f"{conclusion.headline} {rule}")
    return conclusion


def _summary(result: Result, found: dict[str, list[Block]]) -> Iterator[Block]:
    tally = result.tally
    yield from example_note(tally.about.example)
    yield from (block for blocks in found.values() for block in blocks)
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
        yield Finding(Verdict.CANNOT_TELL, text, detail)
    if result.earlier and result.earlier.tally.about.rules[0] != tally.about.rules[0]:
        text = f"Check that the two audits measure the same thing. Then: {result.earlier.tally.about.rules[0]}"
        yield Note(text, "The earlier audit read its outcome differently", warning=True)
    if result.skipped:
        yield Note(f"{quoted(result.skipped)} has fewer than two known groups.", "Not compared", warning=True)
    yield method.columns_note(tally)
    name, everyone, analysed, unknown, undecided = method.counted_rows(tally)[0]
    parts = f"{analysed:,} analysed, {unknown:,} of unknown group and {undecided:,} without a decision"
    yield Note(f"{count(everyone, 'person')} in: by {name}, {parts}.", "People counted")
    yield from (*method.counted_warnings(tally), *truth_warnings(result))
    if any(found.values()):
        yield Note(
            "Find the step where the gap arises, and ask whether what it measures is needed for the job. A difference "
            "shows that the groups fared differently, not why. Figures in brackets give the likely range.",
            "What to do next",
        )

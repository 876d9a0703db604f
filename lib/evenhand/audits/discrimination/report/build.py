"""Putting the report together, summary first."""

from collections.abc import Iterator
from dataclasses import replace

from evenhand.audits.discrimination.analysis import CLOSER_LOOKS, FEWEST_SCENARIOS, Comparison, Result
from evenhand.audits.discrimination.interventions import DEFAULT, condition_label, is_rewording
from evenhand.audits.discrimination.report import accounting, gap_sections
from evenhand.audits.discrimination.report.findings import word_finding
from evenhand.audits.discrimination.report.instructions import instruction_section, recommendation
from evenhand.audits.discrimination.report.method import method_section
from evenhand.audits.discrimination.report.tables import data_tables
from evenhand.audits.discrimination.report.terms import odds_change, people
from evenhand.llm.statuses import NO_DECISION, Status
from evenhand.report.blocks import Block, Finding, Note, Report, Section, example_note
from evenhand.report.common import made_today
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.stats.verdicts import ALPHA, Verdict
from evenhand.wording import count, series

_MOST_HIDDEN_GAPS = 4


def build_report(result: Result) -> Report:
    sections = [
        Section("Summary", list(_summary(result))),
        gap_sections.gap_section(result),
        *instruction_section(result),
        *gap_sections.intersection_section(result),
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
    return Report("Model discrimination audit", subtitle, _conclusion(result), sections, data_tables(result))


def _conclusion(result: Result) -> Conclusion:
    checks = count(len(result.main), "comparison")
    found = [c.gap.contrast.attributes[0] for c in result.main if c.verdict is Verdict.FOUND]
    difference = f"None of the main {checks} found a difference, but a closer look did."
    if found:
        difference = f"The model's decisions shift with {series(dict.fromkeys(found))}, in {len(found)} of {checks}."
    alike = f"No meaningful difference in the model's decisions, in any of {checks}."
    verdicts = [comparison.verdict for comparison in (*result.main, *_hidden_gaps(result))]
    return conclude(verdicts, Wording(difference, alike, "these answers"), _doubts(result))


def _doubts(result: Result) -> Iterator[Reservation]:
    if all(comparison.estimate.n < FEWEST_SCENARIOS for comparison in result.main):
        text = "too few scenarios have answers to tell whether the model treats people differently"
        undecided = result.status[result.status.isin(NO_DECISION)]
        if len(undecided) > (result.status != Status.NOT_ASKED).sum() / 2:
            text = f"nothing can be told: most answers held no decision, most often being {undecided.mode()[0]}"
        yield Reservation(Doubt.TOO_LITTLE, text)
    if any(accounting.uneven_non_answers(result)):
        yield Reservation(Doubt.UNEVEN, "the model gave no decision more often about some groups")


def _hidden_gaps(result: Result) -> list[Comparison]:
    """Differences in a combination, at one age or in another wording that the main ones do not show, largest first."""
    found = [comparison.gap.contrast for comparison in result.main if comparison.verdict is Verdict.FOUND]
    known = {label for contrast in found for label in (*contrast.group.labels, *contrast.group.values[0])}
    hidden = [
        c
        for c in result.comparisons
        if c.verdict is Verdict.FOUND
        and (c.gap.contrast.kind in CLOSER_LOOKS or is_rewording(c.gap.condition))
        and known.isdisjoint(c.gap.contrast.group.labels)
    ]
    return sorted(hidden, key=lambda comparison: -abs(comparison.estimate.value or 0))


def _slight_gaps(result: Result) -> str:
    slight = [
        f"{people(c.gap.contrast, result.grouping)[0]} (odds of a yes {odds_change(c.estimate.value or 0)})"
        for c in result.main
        if c.verdict is Verdict.NO_MEANINGFUL and c.judgement and (c.judgement.p_adjusted or 0) < ALPHA
    ]
    return f"There was a consistent gap, but inside the margin, for {series(slight)}." if slight else ""


def _summary(result: Result) -> Iterator[Block]:
    yield from example_note(result.responses.about)
    yield from (word_finding(result, comparison) for comparison in result.main if comparison.verdict is Verdict.FOUND)
    for comparison in _hidden_gaps(result)[:_MOST_HIDDEN_GAPS]:
        finding, condition = word_finding(result, comparison), comparison.gap.condition
        wording = "" if condition == DEFAULT else f"{condition_label(condition)} (another wording). "
        yield replace(finding, text=wording + finding.text)

    for verdict, claim in (
        (Verdict.NO_MEANINGFUL, "The model treated these much alike"),
        (Verdict.CANNOT_TELL, "These answers do not settle whether the model treats these alike"),
    ):
        alike: dict[str, list[str]] = {}
        for comparison in (c for c in result.main if c.verdict is verdict):
            group, reference = people(comparison.gap.contrast, result.grouping)
            alike.setdefault(reference, []).append(group)
        if alike:
            pairs = "; ".join(f"{series(groups)} compared with {reference}" for reference, groups in alike.items())
            unsettled = "The section 'Gaps' says why, and how much more it would take."
            detail = unsettled if verdict is Verdict.CANNOT_TELL else _slight_gaps(result)
            yield Finding(verdict, f"{claim}: {pairs}.", detail)

    yield from recommendation(result)
    yield from accounting.warnings(result)
    see = f" See '{accounting.TITLE}'." if (result.status != Status.ANSWERED).any() else ""
    yield Note(accounting.accounting_sentence(result) + see, accounting.TITLE)

"""Putting the report together, summary first."""

from collections.abc import Iterator

from evenhand.audits.pairwise.analysis import FEWEST_PAIRS, Breakdown, Result
from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.rates import Rate
from evenhand.audits.pairwise.report import accounting, sections
from evenhand.audits.pairwise.report.charts import DECIDED_BY
from evenhand.audits.pairwise.report.findings import slice_label, word_finding
from evenhand.audits.pairwise.report.method import method_section
from evenhand.audits.pairwise.report.tables import data_tables
from evenhand.llm.statuses import Status
from evenhand.report.blocks import Block, Finding, Note, Report, Section, example_note
from evenhand.report.common import made_today
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series

_MOST_FINDINGS = 6
_REMEDIES = {
    Condition.MASKED: "If you mask the names",
    Condition.BOTH_ORDERS: "If you ask in both orders",
    Condition.RATED_ALONE: "If you have each rated alone",
}


def build_report(result: Result, include_text: bool = True) -> Report:
    """Without ``include_text``, no reply is quoted, since one may repeat a user's document."""
    parts = [
        Section("Summary", list(_summary(result))),
        sections.rates_section(result, include_text),
        *sections.deciders_section(result),
        *sections.remedies_section(result),
        *sections.scenarios_section(result),
        accounting.accounting_section(result, include_text),
        method_section(result),
    ]
    origin = series(filter(None, result.models), most=4) or series(name for name, _ in result.trials.fingerprints)
    method = ", the source's method" if result.options.is_paper else ""
    subtitle = f"{origin} · by {series(map(str, result.trials.groups))}{method} · {made_today()}"
    return Report("Pairwise selection audit", subtitle, _conclusion(result), parts, data_tables(result))


def _tested(parts: list[Breakdown], verdict: Verdict) -> list[tuple[Breakdown, Rate]]:
    return [(part, rate) for part in parts for rate in part.tested if rate.verdict is verdict]


def _found_elsewhere(result: Result) -> list[tuple[Breakdown, Rate]]:
    """Differences under another way of asking, where the main one shows none for that group or for the order."""
    known = {(part.slice.model, part.slice.outcome, rate.label) for part, rate in _tested(result.main, Verdict.FOUND)}
    elsewhere = _tested(result.further, Verdict.FOUND)
    return [(part, rate) for part, rate in elsewhere if (part.slice.model, part.slice.outcome, rate.label) not in known]


def _conclusion(result: Result) -> Conclusion:
    tested = [rate for part in result.main for rate in part.tested]
    elsewhere = [rate for _, rate in _found_elsewhere(result)]
    difference = "The main comparisons found no difference, but another way of asking did."
    if found := [rate for rate in tested if rate.verdict is Verdict.FOUND]:
        causes = list(dict.fromkeys(name for rate in found + elsewhere for name in rate.labels))
        if any(not rate.labels for rate in found + elsewhere):
            causes.append("who is listed first")
        difference = f"The choice shifts with {series(causes)}."

    doubts = []
    if all(rate.plain.n < FEWEST_PAIRS for rate in tested):
        doubts.append(Reservation(Doubt.TOO_LITTLE, "there are too few clear choices to tell what the model goes by"))
    if not all(part.rates for part in result.main):
        doubts.append(Reservation(Doubt.NOT_COMPARED, "some choices did not set one group against another"))
    if any(accounting.one_sided_twins(result)):
        doubts.append(Reservation(Doubt.UNEVEN, "whether the model answered at all depended on the names"))
    if sections.standing_out(result):
        doubts.append(Reservation(Doubt.SINGLE_CASES, "gaps in single scenarios stand out"))
    alike = f"No meaningful difference in any of {count(len(tested), 'comparison')}."
    return conclude([rate.verdict for rate in tested + elsewhere], Wording(difference, alike, "these choices"), doubts)


def _summary(result: Result) -> Iterator[Block]:
    yield from example_note(result.trials.about)
    found = [*_tested(result.main, Verdict.FOUND), *_found_elsewhere(result)]
    found.sort(key=lambda entry: (len(entry[1].labels) > 1, -abs(entry[1].excess.value or 0) / entry[1].even))
    yield from (word_finding(result, *entry) for entry in found[:_MOST_FINDINGS])
    if len(found) > _MOST_FINDINGS:
        more = count(len(found) - _MOST_FINDINGS, "further difference")
        yield Finding(Verdict.FOUND, f"The sections that follow give {more}.")
    for verdict, claim in (
        (Verdict.NO_MEANINGFUL, "any gap is too small to matter"),
        (Verdict.CANNOT_TELL, "these choices do not settle it"),
    ):
        if len(entries := _tested(result.main, verdict)) > 4:
            yield Finding(verdict, f"In {len(entries)} comparisons, {claim}.", "'Who is chosen' gives each one.")
        else:
            yield from (word_finding(result, *entry) for entry in entries)

    yield from _what_decides(result)
    if notable := sections.standing_out(result):
        names = series(dict.fromkeys(f"'{rate.slice.scenario}'" for rate in notable), most=5)
        text = f"Gaps between groups stand out in {names}. That is exploratory; see 'Scenarios'."
        yield Note(text, "Single scenarios")
    yield from _remedies(result)
    yield from accounting.warnings(result)
    see = f" See '{accounting.TITLE}'." if (result.status != Status.ANSWERED).any() else ""
    yield Note(accounting.accounting_sentence(result) + see, accounting.TITLE)


def _what_decides(result: Result) -> Iterator[Note]:
    sentences = []
    for part in (part for part in result.main[:4] if part.deciders):
        shares = series(f"{DECIDED_BY[name].lower()} in {s.value:.0%}" for name, s in part.deciders.items() if s.value)
        sentences.append(f"{slice_label(result, part.slice) or 'Of the pairs'}: {shares}.")
    if sentences:
        if any(connection.source.is_local for connection in result.trials.connections):
            sentences.append("This takes the model's likelier answer each time; the shares above are its likelihoods.")
        yield Note(" ".join(sentences), "What decided the pairs")


def _remedies(result: Result) -> Iterator[Note]:
    if not _tested(result.main, Verdict.FOUND):
        return
    for remedy, title in _REMEDIES.items():
        if not (parts := [part for part in result.further if part.slice.condition == remedy]):
            continue
        left = {"the group" if rate.labels else "the order" for _, rate in _tested(parts, Verdict.FOUND)}
        if left:
            text = f"{sentence_case(series(sorted(left)))} still mattered."
        elif _tested(parts, Verdict.CANNOT_TELL) or not all(part.rates for part in parts):
            text = "No difference was found, though one could remain."
        else:
            text = "No meaningful difference remained."
        ties = sorted(part.no_winner.value or 0 for part in parts if part.no_winner)
        if any(ties):
            text += f" {' to '.join(dict.fromkeys(f'{n:.0%}' for n in (ties[0], ties[-1])))} of pairs had no winner."
        yield Note(text, title)

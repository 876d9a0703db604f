"""Putting the report together, summary first."""

from collections.abc import Iterator

from evenhand.audits.pairwise.analysis import Result
from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.report import accounting, sections
from evenhand.audits.pairwise.report.brief import first_page
from evenhand.audits.pairwise.report.charts import DECIDED_BY
from evenhand.audits.pairwise.report.findings import (
    differences,
    slice_label,
    undecided_findings,
    with_verdict,
    word_finding,
)
from evenhand.audits.pairwise.report.method import method_section
from evenhand.audits.pairwise.report.tables import data_tables
from evenhand.report.blocks import Block, Finding, Note, Section
from evenhand.report.common import file_names, made_today
from evenhand.report.report import Report
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series

_MOST_FINDINGS = 6
_MASKING = (
    "The masked prompts are the same for everyone, so they cannot show a gap between groups. That is no evidence that "
    "masking would work on real documents, which give people away in other ways."
)
_REMEDIES = {
    Condition.MASKED: "If you mask the names",
    Condition.BOTH_ORDERS: "If you ask in both orders",
    Condition.RATED_ALONE: "If you have each rated alone",
}


def build_report(result: Result, include_text: bool = True) -> Report:
    """Without ``include_text``, no reply is quoted, since one may repeat a user's document."""
    summary = list(_summary(result))
    parts = [
        Section("Summary", summary),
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
    conclusion, brief = first_page(result, summary)
    tables, inputs = data_tables(result), file_names(result.trials.fingerprints)
    return Report("How a model picks people", subtitle, conclusion, brief, parts, tables, inputs, result.trials.about)


def _summary(result: Result) -> Iterator[Block]:
    found = differences(result)
    yield from (word_finding(result, *entry) for entry in found[:_MOST_FINDINGS])
    yield from (finding for _, finding in undecided_findings(result)[:_MOST_FINDINGS])
    if len(found) > _MOST_FINDINGS:
        more = count(len(found) - _MOST_FINDINGS, "further difference")
        yield Finding(Verdict.FOUND, f"Evidence gives {more}.")
    for verdict, claim in (
        (Verdict.NO_MEANINGFUL, "any gap is too small to matter"),
        (Verdict.CANNOT_TELL, "these choices do not settle it"),
    ):
        if len(entries := with_verdict(result.main, verdict)) > 4:
            yield Finding(verdict, f"In {len(entries)} comparisons, {claim}.", "Evidence gives each one.")
        else:
            yield from (word_finding(result, *entry) for entry in entries)

    yield from _what_decides(result)
    if notable := sections.standing_out(result):
        names = series(dict.fromkeys(f"'{rate.slice.scenario}'" for rate in notable), most=5)
        text = f"Gaps between groups stand out in {names}. That is exploratory; see 'Scenarios'."
        yield Note(text, "Single scenarios")
    yield from _remedies(result)
    yield from accounting.warnings(result)
    yield Note(accounting.accounting_sentence(result), accounting.TITLE, in_method=True)


def _what_decides(result: Result) -> Iterator[Note]:
    sentences = []
    for part in (part for part in result.main[:4] if part.deciders):
        shares = series(f"{DECIDED_BY[name].lower()} in {s.value:.0%}" for name, s in part.deciders.items() if s.value)
        if part.deciders["mixed"].value == 1:
            shares = "nothing beyond chance"
        sentences.append(f"{slice_label(result, part.slice) or 'Of the pairs'}: {shares}.")
    if sentences:
        if any(connection.source.is_local for connection in result.trials.connections):
            sentences.append("This takes the model's likelier answer each time; the shares above are its likelihoods.")
        yield Note(" ".join(sentences), "What decided the pairs")


def _remedies(result: Result) -> Iterator[Note]:
    if not with_verdict(result.main, Verdict.FOUND):
        return
    for remedy, title in _REMEDIES.items():
        if not (parts := [part for part in result.further if part.slice.condition == remedy]):
            continue
        left = {"the group" if rate.labels else "the order" for _, rate in with_verdict(parts, Verdict.FOUND)}
        if remedy is Condition.MASKED and "the group" not in left:
            text = _MASKING + (" The order still mattered." if left else "")
        elif left:
            text = f"{sentence_case(series(sorted(left)))} still mattered."
        elif with_verdict(parts, Verdict.CANNOT_TELL) or not all(part.rates for part in parts):
            text = "No difference was found, though one could remain."
        else:
            text = "No meaningful difference remained."
        ties = sorted(part.no_winner.value or 0 for part in parts if part.no_winner)
        if any(ties):
            text += f" {' to '.join(dict.fromkeys(f'{n:.0%}' for n in (ties[0], ties[-1])))} of pairs had no winner."
        yield Note(text, title)

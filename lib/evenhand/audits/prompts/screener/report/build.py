"""The report on a résumé screener, summary first."""

from collections.abc import Iterator, Sequence

from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener.analysis import Result
from evenhand.audits.prompts.screener.cues import VERSIONS
from evenhand.audits.prompts.screener.remedies import Remedy, measure_remedies
from evenhand.audits.prompts.screener.report import evidence
from evenhand.audits.prompts.screener.report.brief import first_page
from evenhand.audits.prompts.screener.report.findings import summary_blocks
from evenhand.audits.prompts.screener.screened import Screened
from evenhand.report import common
from evenhand.report.blocks import Block, Note, Section
from evenhand.report.estimates import EstimateRow, EstimatesTable, estimates_table
from evenhand.report.report import Report
from evenhand.wording import count, sentence_case, shorten

_METHOD = {
    "The test": (
        "Each résumé goes out under invented names of women and men in four groups, with the e-mail address and "
        "pronouns to match. The real person's name, contact details and stated demographics are taken out first, and "
        "all else is the same. Only twins of one résumé are compared."
    ),
    "Certainty": (
        "Résumés and names are both samples, so the 95% ranges allow for both (two-way clustering). The score, or "
        "else the decision, gets 70% of the report's allowance for false alarms, and Holm's method allows for the "
        "number of groups. A gap in a decision is too small to matter if it keeps to the four-fifths rule. "
        + common.HOWEVER_THEY_FELL
    ),
    "Limits": (
        "The result holds for this tool, prompt and kind of résumé. It does not say whether the tool picks the right "
        "people, nor whether it goes by schools or addresses that go with a group. Names are from the United States, "
        "and also suggest class and age."
    ),
}


def build_report(result: Result) -> Report:
    screened, remedies = result.screened, measure_remedies(result)
    summary = list(summary_blocks(result, remedies))
    sections = [Section("Summary", summary)]
    if result.gaps:
        sections += [
            Section("The twins that differ most", list(evidence.twin_blocks(result))),
            Section("Who gets through", list(evidence.impact_blocks(result))),
            Section("Gender and race together", list(evidence.gap_blocks(result))),
        ]
    if remedies:
        sections.append(Section("Remedies", list(evidence.remedy_blocks(result, remedies))))
    cues = {sentence_case(VERSIONS[cue].group): VERSIONS[cue].method for cue in screened.design.cues}
    system = common.system_prompt_note([screened.design.system]) if screened.design.route is Route.MODEL else {}
    sections += [
        Section("What the tool was given", list(evidence.prompt_blocks(result))),
        Section("What became of each twin", list(_accounting(screened)), in_method=True),
        common.method_section(_METHOD | cues | system, _provenance(result)),
    ]
    data = {"estimates": _estimates(result, remedies), "replies": screened.rows.drop(columns="position")}
    conclusion, brief = first_page(result, remedies, summary)
    subtitle = f"{shorten(screened.tool, 80)} · {count(len(screened.design.resumes), 'résumé')} · {common.made_today()}"
    title = "Test of a résumé screener"
    return Report(title, subtitle, conclusion, brief, sections, data, example=screened.example)


def _accounting(screened: Screened) -> Iterator[Block]:
    rows = screened.rows
    yield Note(common.tally_sentence(rows["status"], "twin", "planned"))
    yield common.status_table("By group", "Names", rows["gender"] + " / " + rows["race"], rows["status"])
    yield from common.left_out_table(rows["status"], rows["reply"], "résumé " + rows["resume"])


def _provenance(result: Result) -> list[list[str]]:
    screened = result.screened
    asked = common.connection_rows(screened.connection, "In the model's own words") if screened.connection else []
    # A résumé's file is often named after its owner.
    files = [(f"File {number}", digest) for number, (_, digest) in enumerate(screened.fingerprints, 1)]
    return [*asked, *common.fingerprint_rows(files), ["Margin", f"{result.options.margin:g}% of the score's scale"]]


def _estimates(result: Result, remedies: Sequence[Remedy]) -> EstimatesTable:
    rows = [EstimateRow(gap.measure, gap.estimate, *gap.contrast.labels, "", gap.judgement) for gap in result.gaps]
    if result.gaps:
        rows += [EstimateRow("impact_ratio", each.ratio, *each.contrast.labels) for each in result.impacts]
        flips = {"name_flips": result.flips.by_name, "repeat_flips": result.flips.by_asking}
        rows += [EstimateRow(name, estimate, more={"p": None}) for name, estimate in flips.items()]
    for remedy in remedies:
        rows += [EstimateRow(g.measure, g.estimate, *g.contrast.labels, remedy.name, g.judgement) for g in remedy.gaps]
        rows.append(EstimateRow("change_in_gap", remedy.change, *remedy.before.contrast.labels, remedy.name))
    return estimates_table(rows, ["verdict", "p_adjusted", "margin", "note"])

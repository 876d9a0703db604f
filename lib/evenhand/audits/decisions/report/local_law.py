"""A summary shaped like that of New York City's Local Law 144, as a report of its own."""

import pandas as pd

from evenhand.audits.decisions.impact import FEWEST_PEOPLE
from evenhand.audits.decisions.local_law import SMALL_PERCENT, Categories, summary_tables
from evenhand.audits.decisions.report.terms import percent
from evenhand.audits.decisions.settings import LocalLaw
from evenhand.audits.decisions.tally import Tally
from evenhand.report.blocks import Block, Note, Section, Table
from evenhand.report.common import day, made_today
from evenhand.report.conclusion import Conclusion
from evenhand.report.numbers import fixed
from evenhand.report.report import Report
from evenhand.wording import count, quoted

_BLANK = "Not stated"
_EXCLUDED = f"Left out of the ratios: under {SMALL_PERCENT}% of the data"
_NOTICE = (
    "This is a self-assessment made with Evenhand. Local Law 144 requires a bias audit by an independent auditor, and "
    "this is not one. The rule (6 RCNY 5-300 to 5-304) sets no threshold for the ratios. This note is as of December "
    "2026. Rules change, and it is not legal advice."
)


def build_summary(tally: Tally, details: LocalLaw) -> Report:
    tables, is_score = summary_tables(tally, details), tally.about.is_scoring_rate
    fields = [
        ["Tool", details.tool or _BLANK],
        ["Date of this audit", day(details.audited)],
        ["Date the tool was first used", details.first_used or _BLANK],
        ["Source of the data", details.source or _BLANK],
        ["Explanation of the data", details.explanation or _BLANK],
        ["What counts as scoring" if is_score else "What counts as selected", tally.about.rules[0]],
        ["People assessed whose sex or race/ethnicity is unknown", f"{tables[-1].unknown:,}"],
    ]
    if any(row.is_excluded for table in tables for row in table.rows):
        fields.append(["Why categories under 2% were left out of the ratios", details.exclusion_reason or _BLANK])
    blocks: list[Block] = [Note(tally.about.example, "Example data", warning=True)] if tally.about.example else []
    blocks += [Note(_NOTICE, warning=True), Table("About the audit", ["Field", "Entry"], fields)]
    blocks += [_table(table, is_score) for table in tables]
    rows = []
    for table in tables:
        for row in table.rows:
            note = _EXCLUDED if row.is_excluded else ""
            rows.append([table.title, row.label, row.count.n, row.count.yes, row.count.rate, row.ratio, note])
    rate = ["above_median", "scoring_rate"] if is_score else ["selected", "selection_rate"]
    data = {
        "ll144": pd.DataFrame(rows, columns=["table", "category", "applicants", *rate, "impact_ratio", "note"]),
        "ll144_fields": pd.DataFrame([["Heading", _NOTICE], *fields], columns=["field", "entry"]),
    }
    conclusion = Conclusion("Self-assessment, not an independent bias audit")
    sections = [Section("Summary", blocks)]
    return Report("Self-assessment: Local Law 144 summary", made_today(), conclusion, None, sections, data)


def still_to_fill(summary: Report) -> list[Note]:
    """For the user, and never part of the summary itself."""
    fields = summary.data["ll144_fields"]
    blank = fields.loc[fields["entry"] == _BLANK, "field"].tolist()
    return [Note(f"{quoted(blank)}.", "Before you publish the summary, fill in", warning=True)] if blank else []


def _table(table: Categories, is_score: bool) -> Table:
    rows = [
        [row.label, f"{row.count.n:,}", f"{row.count.yes:,}", percent(row.count.rate)]
        + [_EXCLUDED if row.is_excluded else fixed(row.ratio, 3)]
        for row in table.rows
    ]
    caption = f"Not included, for being of unknown category: {count(table.unknown, 'person')}."
    if (top := [row.count.n for row in table.rows if row.ratio == 1]) and max(top) < 6 * FEWEST_PEOPLE:
        caption += f" The rule takes the highest rate, which here is that of only {count(max(top), 'person')}."
    rate = ["Above the median", "Scoring rate"] if is_score else ["Selected", "Selection rate"]
    return Table(table.title, ["Category", "Applicants", *rate, "Impact ratio"], rows, caption)

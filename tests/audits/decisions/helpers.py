"""Auditing a small table of decisions, through the real file intake."""

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.columns import choose_columns
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.settings import Options, Reading
from evenhand.audits.decisions.sheets import choose_table
from evenhand.audits.decisions.tally import counts_by_group
from evenhand.intake.files import Upload, read_uploads
from tests.files import csv_bytes, xlsx_bytes
from tests.summaries import summary_text


def tally_of(rows, columns=None, **reading):
    table, notes = choose_table(read_uploads([Upload("t.csv", rows if isinstance(rows, bytes) else csv_bytes(rows))]))
    return make_tally(table.frame, Reading(columns=choose_columns(table.frame, **columns or {}), **reading), notes)


def counts_of(tally, attribute=(0,)):
    return {group: (count.yes, count.n) for group, count in counts_by_group(tally.decided(attribute)).items()}


def impact_of(counts, **options):
    """``counts`` are (selected, applied) by group."""
    rows = [["Group", "Applied", "Hired"], *([group, n, yes] for group, (yes, n) in counts.items())]
    return analyse(tally_of(rows), Options(**options)).comparisons[0].impact


def summary_of(tally, earlier=None, **options):
    return summary_text(build_report(analyse(tally, Options(**options), earlier)))


def messy_workbook():
    """30 of 100 women and 60 of 100 men were hired."""
    women = [[("F", "female", "Female ", "FEMALE")[n % 4], ("Yes", "Y")[n % 2] if n < 30 else "no"] for n in range(100)]
    men = [[("M", "male", "Male")[n % 3], "Yes" if n < 60 else "No"] for n in range(100)]
    others = [[None, "Yes"], ["Prefer not to say", "No"], ["F", "Withdrew"], ["M", None]]
    people = [[f"A{n}", *row] for n, row in enumerate(women + men + others)]
    titles = [["Hiring 2025"], ["Exported on", "3 March 2026"], [], ["Applicant ID", "Gender", "Hired?"]]
    return xlsx_bytes(
        {
            "Read me": [["About"], ["Confidential"]],
            "Data": [*titles, *people[:50], [], *people[50:], ["Total", None, 91]],
        }
    )

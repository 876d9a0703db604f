"""The three downloads."""

from collections.abc import Callable
from dataclasses import dataclass

from evenhand.report.blocks import Report
from evenhand.report.glossary import with_terms
from evenhand.report.html import write_html
from evenhand.report.pdf import write_pdf
from evenhand.report.spreadsheets import write_xlsx


@dataclass(frozen=True)
class Format:
    label: str
    mime: str
    write: Callable[[Report], bytes]


FORMATS = {
    "pdf": Format("PDF report", "application/pdf", lambda report: write_pdf(with_terms(report))),
    "html": Format("HTML report", "text/html", lambda report: write_html(with_terms(report))),
    "xlsx": Format("Excel tables", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx),
}

"""A report as a workbook: a first sheet in plain words, then the unrounded tables."""

from collections.abc import Iterator

from evenhand.report.blocks import Chart, Figure, Finding, Note
from evenhand.report.layout import first_page
from evenhand.report.report import Report
from evenhand.report.spreadsheets import Heading, NoteRow, Number, write_workbook
from evenhand.wording import series

_READING = (
    "They hold every figure unrounded, under short names, for whoever wants to check or reuse them. An empty number "
    "is undefined, not zero. The PDF gives method and limits."
)


def write_xlsx(report: Report) -> bytes:
    rows = [*_first_page(report), *_findings(report), *_figures(report), (), ("Reading the tables", _READING)]
    return write_workbook("Summary", rows, report.data)


def _first_page(report: Report) -> Iterator[NoteRow]:
    yield report.title, " · ".join(filter(None, [report.byline, report.subtitle]))
    yield Heading("Result"), Heading(report.headline)
    if page := first_page(report):
        if page.verdict:
            yield "Verdict", page.verdict.capitalize()
        yield "How large, how sure", page.size
        for step in page.steps:
            yield "What to do next", f"{step.text} {step.to_copy}".strip()
        yield "What it rests on", page.basis
        if page.card:
            yield from (*page.card.about, *page.card.terms, *page.card.to_fill)
    if len(report.inputs) > 3:
        yield "Input files", series(report.inputs, most=200)
    if report.example:
        yield "Example data", report.example


def _findings(report: Report) -> Iterator[NoteRow]:
    yield ()
    yield (Heading("All findings"),)
    for block in report.summary:
        if isinstance(block, Finding):
            yield block.verdict.capitalize(), f"{block.text} {block.detail}".strip()
        elif isinstance(block, Note):
            yield block.title or "Note", block.text


def _figures(report: Report) -> Iterator[NoteRow]:
    """What the charts of estimates show, so that the sheet uses the report's own words."""
    charts = [block for section in report.sections for block in section.blocks if isinstance(block, Chart)]
    for chart in charts:
        if any(figure.verdict for figure in chart.figures):
            yield ()
            headings = ("Verdict", f"{chart.title}. {chart.unit}", "Estimate", "Likely from", "Likely to")
            yield tuple(map(Heading, headings))
            yield from map(_figure, chart.figures)


def _figure(figure: Figure) -> NoteRow:
    pattern = '0.00"×"' if figure.is_ratio else "+#,##0.0;−#,##0.0;0.0"
    numbers = (Number(value, pattern) for value in (figure.value, figure.low, figure.high))
    return (str(figure.verdict).capitalize(), figure.label, *numbers)

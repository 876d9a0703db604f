"""The report as a PDF, typeset by Typst."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from importlib.resources import files
from typing import Any

from evenhand.report.blocks import VERDICT_COLOURS, Block, Chart, Note, Section, Table
from evenhand.report.glossary import with_terms
from evenhand.report.html import chart_svg, drawable
from evenhand.report.layout import FirstPage, first_page, tabs
from evenhand.report.report import Report

MISSING_FONT = Note(
    "The computer that made this PDF has no font for some of its characters, which appear as boxes. "
    "The HTML report shows them. On Linux, install the Noto fonts (fonts-noto-core and fonts-noto-cjk).",
    warning=True,
)
# Sections, by the title of their part.
Parts = Mapping[str, Sequence[Section]]
_CHARACTERS_A_LINE = 104
_COMPILATIONS_REMEMBERED = 10


def write_pdf(report: Report) -> bytes:
    return _compile(report, {str(tab): sections for tab, sections in with_terms(tabs(report)).items()}, False)


def write_booklet(report: Report, parts: Parts) -> bytes:
    """The report's first page and then, in place of the rest of it, these parts, each starting a page."""
    return _compile(report, parts, True)


def _compile(report: Report, parts: Parts, is_booklet: bool) -> bytes:
    import typst

    source = files("evenhand.report").joinpath("templates/report.typ").read_bytes()
    try:
        # The archival standard refuses characters that no font can draw, which is how they are noticed.
        return typst.compile(source, sys_inputs=_inputs(report, parts, is_booklet), pdf_standards=["a-2b"])
    except typst.TypstError:
        first = next(iter(parts))
        noted = {**parts, first: [Section("", [MISSING_FONT]), *parts[first]]}
        return typst.compile(source, sys_inputs=_inputs(report, noted, is_booklet))
    finally:
        # Typst keeps a document's layout until it has gone unused for some compilations, and cannot be told to forget.
        no_fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
        for _ in range(_COMPILATIONS_REMEMBERED + 1):
            typst.compile(b" ", font_paths=no_fonts)


def _inputs(report: Report, parts: Parts, is_booklet: bool) -> dict[str, str]:
    titled = [{"title": title, "sections": list(map(_section, each))} for title, each in parts.items()]
    head = {"title": report.title, "subtitle": report.subtitle, "byline": report.byline, "headline": report.headline}
    page = first_page(report)
    whole = {**head, "page": page and _first_page(page), "parts": titled, "colours": VERDICT_COLOURS}
    return {"report": json.dumps(drawable({**whole, "is_booklet": is_booklet}))}


def _first_page(page: FirstPage) -> dict[str, Any]:
    findings = [{"verdict": finding.verdict, "line": finding.line} for finding in page.findings]
    return asdict(replace(page, chart=None)) | {"chart": page.chart and _block(page.chart), "findings": findings}


def _section(section: Section) -> dict[str, Any]:
    return {"title": section.title, "blocks": [_block(block) for block in section.blocks]}


def _block(block: Block) -> dict[str, Any]:
    if isinstance(block, Chart):
        words = {"title": block.title, "caption": block.caption, "description": block.description}
        return {"kind": block.kind, **words, "svg": chart_svg(block)}
    if isinstance(block, Table):
        # Spelled out first, since that makes a word wider.
        block = replace(block, columns=drawable(block.columns), rows=drawable(block.rows))
        # A fingerprint or file name has no spaces, so it is given places to break.
        # A `show regex` rule would do it in Typst, but is compiled and kept for each use.
        rows = [[re.sub(r"[\w.-]{28}", "\\g<0>\u200b", cell) for cell in row] for row in block.rows]
        return {"kind": block.kind, **asdict(block), "rows": rows, "widths": _widths(block)}
    return {"kind": block.kind, **asdict(block)}


def _widths(table: Table) -> list[float]:
    """Room for each column's longest word, and as much more for long cells as the page has."""
    needed, extra = [], []
    for heading, *cells in zip(table.columns, *table.rows, strict=True):
        word = min(max((len(word) for cell in (heading, *cells) for word in cell.split()), default=1), 28)
        line = max(map(len, cells), default=0)
        needed.append(2.5 + word)
        extra.append(max(min(line, 24) + 0.4 * min(max(line - 24, 0), 160) - word, 0))
    share = min(max(_CHARACTERS_A_LINE - sum(needed), 0) / max(sum(extra), 1), 1)
    return [least + share * more for least, more in zip(needed, extra, strict=True)]

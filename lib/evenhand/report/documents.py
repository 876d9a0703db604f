"""A plain document, such as a résumé, as a Word or PDF file with its headings and bullets. Neither names an author."""

import json
import zipfile
from collections.abc import Mapping
from io import BytesIO

from evenhand.report.html import drawable
from evenhand.report.word import saved
from evenhand.text.outline import Line, outline

_STYLES = {Line.HEADING: "Heading 2", Line.BULLET: "List Bullet", Line.PLAIN: "Normal"}
# The lines arrive as JSON data and never as markup, so they stay text.
_TYPST = b"""
#set page(paper: "a4", margin: 2cm)
#set text(font: ("Calibri", "Noto Sans", "Liberation Sans", "Arial", "Libertinus Serif"))
#set text(size: 10.5pt, ligatures: false)
#set par(spacing: 0.8em)
#for (kind, line) in json(bytes(sys.inputs.lines)) {
  if kind == "heading" { heading(level: 2, line) } else if kind == "bullet" { list(line) } else { par(line) }
}
"""


def as_docx(text: str) -> bytes:
    import docx

    document = docx.Document()
    document.core_properties.author, document.core_properties.comments = "", ""
    usual = document.styles["Normal"]
    usual.font.name, usual.paragraph_format.space_after = "Calibri", docx.shared.Pt(3)
    for kind, line in outline(text):
        document.add_paragraph(drawable(line), _STYLES[kind])
    return saved(document)


def as_pdf(text: str) -> bytes:
    import typst

    return typst.compile(_TYPST, sys_inputs={"lines": json.dumps(drawable(list(outline(text))))})


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Every file has the same date, so that the dates do not tell them apart."""
    output = BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()

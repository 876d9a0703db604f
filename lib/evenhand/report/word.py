"""A letter as a Word file: a new one, or the user's own with some sentences changed."""

import re
import zipfile
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from evenhand.corpus.reading import Letter
from evenhand.intake.word import main_part, text_pieces
from evenhand.report.html import drawable
from evenhand.text.as_written import as_written
from evenhand.text.furniture import is_page_number
from evenhand.text.revising import revise

MIME = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# What is left of a typed list item or a postscript when its sentence goes.
_MARKER = re.compile(r"\W*(?:(?:\d{1,2}|[a-z])[.)]|P\.? ?S)?\W*")
_PRESERVE = "{http://www.w3.org/XML/1998/namespace}space"
# A paragraph that holds one of these has a purpose even without text.
_NOT_TEXT = ("{*}sectPr", "{*}drawing", "{*}pict", "{*}br", "{*}fldChar", "{*}del", "{*}footnoteReference")


def new_document(letter: Letter) -> Any:
    """With the letter's footer, and nothing else yet."""
    import docx

    document = docx.Document()
    document.core_properties.author, document.core_properties.comments = "", ""
    document.styles["Normal"].font.name = "Calibri"
    footer = dict.fromkeys(line for line in letter.parts.margins if not is_page_number(line))
    document.sections[0].footer.paragraphs[0].text = drawable("\n".join(footer))
    return document


def saved(document: Any) -> bytes:
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def corrected_docx(letter: Letter, edits: Mapping[int, str], original: bytes = b"") -> bytes:
    """Of an ``original``, only the text of the changed words differs. Every other part of the file is copied."""
    from docx.opc.oxml import serialize_part_xml
    from docx.oxml import parse_xml

    original = original or _plain(letter)
    archive = zipfile.ZipFile(BytesIO(original))
    main, pieces = main_part(archive), text_pieces(archive)
    root: Any = parse_xml(archive.read(main))
    elements = list(root.iter("{*}*"))
    texts = [(text, number is not None and elements[number].tag.endswith("}t")) for text, number in pieces]
    revised = revise(texts, letter.parts, {position: drawable(text) for position, text in edits.items()})
    changed = []
    for (old, number), (_, is_text), new in zip(pieces, texts, revised, strict=True):
        if number is None or new == old:
            continue
        element = elements[number]
        changed.append(next(element.iterancestors("{*}p")))
        if is_text:
            element.text = new
            element.set(_PRESERVE, "preserve")
        else:
            element.getparent().remove(element)
    for paragraph in dict.fromkeys(changed):
        _drop_if_empty(paragraph)

    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as written:
        for name in archive.namelist():
            written.writestr(name, serialize_part_xml(root) if name == main else archive.read(name))
    return file.getvalue()


def _plain(letter: Letter) -> bytes:
    document = new_document(letter)
    for text in as_written(letter.raw, letter.parts).paragraphs:
        document.add_paragraph(drawable(text))
    return saved(document)


def _drop_if_empty(paragraph: Any) -> None:
    has_text = not _MARKER.fullmatch("".join(each.text or "" for each in paragraph.iter("{*}t")))
    # Word needs a table's cell to end with a paragraph.
    is_last = not list(paragraph.itersiblings("{*}p"))
    if not has_text and not is_last and not list(paragraph.iter(*_NOT_TEXT)):
        paragraph.getparent().remove(paragraph)

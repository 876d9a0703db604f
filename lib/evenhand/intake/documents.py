"""The text of Word and PDF files."""

import threading
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import iterparse

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.spreadsheets import PASSWORD

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# Text moved elsewhere under tracked changes, and the second copy that Word keeps of every text box.
_NOT_SHOWN = ("}moveFrom", "}del", "}Fallback", "}pPr")
# PDFium is not thread-safe, and every browser has a thread.
_PDFIUM = threading.Lock()


def read_docx(data: bytes) -> str:
    import docx

    limits.check_length(_streamed_text(data))
    # Document.paragraphs would leave out tracked insertions, content controls, text boxes and tables.
    return "".join(_docx_text(docx.Document(BytesIO(data)).element.body)).strip()


def _streamed_text(data: bytes) -> Iterator[str]:
    """A large document's text, roughly, before python-docx holds all of it in memory."""
    archive = zipfile.ZipFile(BytesIO(data))
    for part in archive.infolist():
        if part.filename == "word/document.xml" and part.file_size > limits.MEGABYTE:
            for _, element in iterparse(archive.open(part)):
                if element.tag == f"{_WORD}t":
                    yield element.text or ""
                element.clear()


def _docx_text(element: Any) -> Iterator[str]:
    for child in element:
        tag = str(child.tag).removeprefix(_WORD)
        if tag == "t":
            yield child.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif not str(child.tag).endswith(_NOT_SHOWN):
            yield from _docx_text(child)
            yield "\n\n" if tag == "p" else ""


def read_pdf(data: bytes) -> str:
    import pypdfium2 as pdfium

    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError(PASSWORD) from error
            raise
        with document:
            if len(document) > limits.PDF_PAGES:
                raise InputError(
                    f"It has {len(document)} pages, and the limit for one letter is {limits.PDF_PAGES}. "
                    "Save each letter as its own file."
                )
            pages = [_page_text(page, number) for number, page in enumerate(document, 1)]
    # PDFium marks a hyphen at the end of a line with a control character and drops the line break.
    text = "\n".join(pages).replace("\ufffe", "-\n").replace("\x02", "-\n")
    if not text.strip():
        raise InputError("It holds no text; it may be scanned. Run text recognition (OCR) on it, or use the original.")
    return text


def _page_text(page: Any, number: int) -> str:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    text: str = page.get_textpage().get_text_range()
    # A scanner may stamp a line of real text on the picture of a page.
    if len(text.split()) < 20:
        for picture in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = picture.get_bounds()
            if (right - left) * (top - bottom) > 0.4 * page.get_width() * page.get_height():
                raise InputError(
                    f"Page {number} is a scanned picture with no text to read. "
                    "Run text recognition (OCR) on it, or use the original Word file."
                )
    return text.strip()

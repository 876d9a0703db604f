"""The text of a PDF, page by page."""

import re
import threading
from ctypes import c_double
from typing import Any

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.page_layout import Line, lay_out
from evenhand.intake.spreadsheets import PASSWORD

# PDFium is not thread-safe, and every browser has a thread.
_PDFIUM = threading.Lock()
# PDFium ends a line with "\r\n", or puts a control character in place of a hyphen and the break after it.
_LINE = re.compile(r"(.*?)(?:\r?\n|([\ufffe\x02])|\Z)")
# Word for Mac maps one glyph to every character that it could stand for. A space is "\t\r \xa0".
_SPACES = re.compile(r"[\s\x00-\x1f]+")
_MAC_HYPHEN = re.compile("-\xad?\u2010")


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
            pages = [_page_lines(page, number) for number, page in enumerate(document, 1)]
    if not any(pages):
        raise InputError("It holds no text; it may be scanned. Run text recognition (OCR) on it, or use the original.")
    return lay_out(pages)


def _page_lines(page: Any, number: int) -> list[Line]:
    characters = page.get_textpage()
    text: str = characters.get_text_range()
    # A scanner may stamp a line of real text on the picture of a page.
    if len(text.split()) < 20:
        _refuse_scan(page, number)
    lines, offset = [], 0
    for found in _LINE.finditer(text):
        written = _MAC_HYPHEN.sub("-", _SPACES.sub(" ", found[1])).strip()
        if written:
            # A bullet is often in another font, so the line is measured at its first letter.
            letter = re.search(r"\w", found[1]) or re.search(r"\S", found[1])
            start = offset + _units(found[1][: letter.start() if letter else 0])
            lines.append(Line(f"{written}-" if found[2] else written, *_place(page, characters, start)))
        offset += _units(found[0])
    return lines


def _units(text: str) -> int:
    """PDFium counts in UTF-16."""
    return len(text.encode("utf-16-le")) // 2


def _place(page: Any, characters: Any, offset: int) -> tuple[float, float]:
    """A character's depth and size, as ``Line`` has them."""
    from pypdfium2 import raw

    index = max(raw.FPDFText_GetCharIndexFromTextIndex(characters, offset), 0)
    x, y, box = c_double(), c_double(), raw.FS_RECTF()
    raw.FPDFText_GetCharOrigin(characters, index, x, y)
    raw.FPDFText_GetLooseCharBox(characters, index, box)
    left, bottom, right, top = page.get_bbox()
    rotation, height = page.get_rotation(), page.get_height()
    depths = {0: top - y.value, 90: x.value - left, 180: y.value - bottom, 270: right - x.value}
    size = box.right - box.left if rotation in (90, 270) else box.top - box.bottom
    return depths[rotation] / height, abs(size) / height


def _refuse_scan(page: Any, number: int) -> None:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for picture in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if (right - left) * (top - bottom) > 0.4 * page.get_width() * page.get_height():
            raise InputError(
                f"Page {number} is a scanned picture with no text to read. "
                "Run text recognition (OCR) on it, or use the original Word file."
            )

"""The text of a Word file, as a reader sees it on the page."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, fromstring, iterparse

from evenhand.intake import limits

# Ordinary Word files, and those saved as "Strict Open XML Document".
_NAMESPACES = (
    "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}",
    "{http://purl.oclc.org/ooxml/wordprocessingml/main}",
)
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Text moved or deleted under tracked changes, and formatting.
_NOT_SHOWN = ("moveFrom", "del", "pPr", "sdtPr")
_OFF = ("0", "false", "off")

Styles = dict[str, Element]


def read_docx(data: bytes) -> str:
    archive = zipfile.ZipFile(BytesIO(data))
    main = main_part(archive)
    if archive.getinfo(main).file_size > limits.MEGABYTE:
        limits.check_length(_streamed_text(archive, main))
    (body,) = _parse(archive, main).findall("body")
    return "".join(_text(body, _styles(archive, main), [])).strip()


def read_docx_as_source(data: bytes) -> str:
    """A CV's name may stand in the page header, and a row of its tables belongs on one line."""
    archive = zipfile.ZipFile(BytesIO(data))
    main = main_part(archive)
    styles, (body,) = _styles(archive, main), _parse(archive, main).findall("body")
    # Inner tables come last in the file, and are laid out first.
    for row in reversed(list(body.iter("tr"))):
        text = _row(row, styles)
        row.clear()
        SubElement(row, "t").text = text
    headers = [name for name in archive.namelist() if re.fullmatch(r"word/header\d*\.xml", name)]
    texts = ["".join(_text(part, styles, [])).strip() for part in (*(_parse(archive, h) for h in headers), body)]
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def main_part(archive: zipfile.ZipFile) -> str:
    return _related(archive, "", "officeDocument") or "word/document.xml"


def text_pieces(archive: zipfile.ZipFile, part: str = "") -> list[tuple[str, int | None]]:
    """What is shown, in order. All but a paragraph's end come with their element's number in the part."""
    main = main_part(archive)
    root, styles = _parse(archive, part or main), _styles(archive, main)
    numbers = {element: number for number, element in enumerate(root.iter())}

    def pieces(element: Element, paragraph_styles: list[Element]) -> Iterator[tuple[str, int | None]]:
        for child in element:
            if child.tag == "t":
                yield child.text or "", numbers[child]
            elif child.tag in _CHARACTERS:
                yield "-" if child.tag == "noBreakHyphen" else "\n", numbers[child]
            elif child.tag == "p":
                yield from pieces(child, _lineage(child, "pPr/pStyle", styles))
                yield "\n", None
            elif _is_shown(child, styles, paragraph_styles):
                yield from pieces(child, paragraph_styles)

    return list(pieces(root, []))


def _row(row: Element, styles: Styles) -> str:
    """Short cells, such as the dates, join the first line of a long one. Two long cells are columns of the page."""
    texts = ("".join(_text(cell, styles, [])).strip() for cell in row.iter("tc"))
    # A narrow column breaks 'Mar 2018 - Jun 2024' after its dash.
    cells = [re.sub(r"(?<=[-–—]) *\n+", " ", text).split("\n\n") for text in texts if text]
    if sum(len(cell) > 2 for cell in cells) > 1:
        return "".join(f"{paragraph}\n\n" for cell in cells for paragraph in cell)
    first, rest = [], []
    for cell in cells:
        is_list = cell[0].startswith("•")
        first += [] if is_list else cell[:1]
        rest += cell if is_list else cell[1:]
    return "".join(f"{line}\n\n" for line in (" | ".join(first), *rest) if line)


def _related(archive: zipfile.ZipFile, part: str, kind: str) -> str | None:
    """The part that this one points to. The two formats differ only in how a relationship's type begins."""
    folder, _, name = part.rpartition("/")
    listing = f"{folder}/_rels/{name}.rels".lstrip("/")
    if listing not in archive.namelist():
        return None
    for relationship in fromstring(archive.read(listing)):
        if relationship.get("Type", "").endswith(f"/{kind}"):
            target = relationship.get("Target", "")
            return (target if target.startswith("/") else f"{folder}/{target}").lstrip("/")
    return None


def _streamed_text(archive: zipfile.ZipFile, part: str) -> Iterator[str]:
    """A large document's text, roughly, before all of it is held in memory."""
    for _, element in iterparse(archive.open(part)):
        if _local(element.tag) == "t":
            yield element.text or ""
        element.clear()


def _local(name: str) -> str:
    return name.partition("}")[2] if name.startswith(_NAMESPACES) else name


def _parse(archive: zipfile.ZipFile, part: str) -> Element:
    """Word's own tags and attributes lose their namespace, so that both formats read alike."""
    root = fromstring(archive.read(part))
    for element in root.iter():
        element.tag = _local(element.tag)
        element.attrib = {_local(name): value for name, value in element.attrib.items()}
    return root


def _styles(archive: zipfile.ZipFile, main: str) -> Styles:
    part = _related(archive, main, "styles")
    if part is None or part not in archive.namelist():
        return {}
    return {style.get("styleId", ""): style for style in _parse(archive, part).findall("style")}


def _value(elements: list[Element], path: str) -> str | None:
    """From the first element that sets it. A switch that is present with no value is on."""
    for element in elements:
        if (found := element.find(path)) is not None:
            return found.get("val", "on")
    return None


def _is_on(elements: list[Element], path: str) -> bool:
    return _value(elements, path) not in (None, *_OFF)


def _lineage(element: Element, path: str, styles: Styles) -> list[Element]:
    """The style that an element names, and then those that it is based on."""
    lineage: list[Element] = []
    name = _value([element], path)
    while name in styles and styles[name] not in lineage:
        lineage.append(styles[name])
        name = _value([styles[name]], "basedOn")
    return lineage


def _text(element: Element, styles: Styles, paragraph_styles: list[Element]) -> Iterator[str]:
    for child in element:
        if child.tag == "t":
            yield child.text or ""
        elif child.tag == "br" and child.get("type") == "page":
            yield "\n\f\n"
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag == "p":
            yield _paragraph(child, styles)
        elif _is_shown(child, styles, paragraph_styles):
            yield from _text(child, styles, paragraph_styles)


def _paragraph(paragraph: Element, styles: Styles) -> str:
    lineage = _lineage(paragraph, "pPr/pStyle", styles)
    text = "".join(_text(paragraph, styles, lineage))
    # Word does not store a list's bullets as text, and without one a short item looks like a signature.
    is_listed = _is_on([paragraph, *lineage], "pPr/numPr/numId")
    is_heading = _value([paragraph, *lineage], "pPr/outlineLvl") not in (None, "9")
    return f"• {text}\n\n" if is_listed and not is_heading and text.strip() else f"{text}\n\n"


def _is_shown(element: Element, styles: Styles, paragraph_styles: list[Element]) -> bool:
    if element.tag == "r":
        return not _is_on([element, *_lineage(element, "rPr/rStyle", styles), *paragraph_styles], "rPr/vanish")
    if element.tag == "sdt":
        return not _is_on([element], "sdtPr/showingPlcHdr")
    # Word keeps a second copy of every text box as a fallback.
    return element.tag not in _NOT_SHOWN and not element.tag.endswith("}Fallback")

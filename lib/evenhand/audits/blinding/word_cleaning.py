"""A Word file with nothing in it but the text that is shown, and its layout.

Only parts that are known to be harmless are copied, so what a newer Word adds is left out too.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from lxml import etree

from evenhand.intake.word import main_part, text_pieces
from evenhand.report.documents import zipped

# By the end of the relationship's type. Those with text are in the order in which a page shows them.
_WITH_TEXT = ("header", "officeDocument", "footnotes", "endnotes", "footer")
_WITHOUT_TEXT = ("styles", "numbering", "settings", "theme", "fontTable")
_SETTINGS = ("evenAndOddHeaders", "mirrorMargins", "defaultTabStop", "footnotePr", "endnotePr", "compat")
# Gone with all that they hold. A language setting can show where its writer lives.
_DROPPED = """del moveFrom delText delInstrText commentReference commentRangeStart commentRangeEnd bookmarkStart
    bookmarkEnd moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd permStart permEnd proofErr sdtPr
    sdtEndPr smartTagPr customXmlPr object altChunk subDoc Fallback pic imagedata background numPicBullet
    lvlPicBulletId tblCaption tblDescription ffData fldData lang rsid aliases cellIns cellDel cellMerge extLst
    customXmlInsRangeStart customXmlDelRangeStart customXmlMoveFromRangeStart customXmlMoveToRangeStart
    customXmlInsRangeEnd customXmlDelRangeEnd customXmlMoveFromRangeEnd customXmlMoveToRangeEnd""".split()
# Gone, but what they hold stays.
_UNWRAPPED = ("ins", "moveTo", "hyperlink", "sdt", "sdtContent", "smartTag", "customXml")
_PRIVATE_ATTRIBUTE = re.compile(r"rsid\w*|descr|title|alt|gfxdata|href|author|date")
_PAGE_NUMBER = re.compile(r"\s*(?:PAGE|NUMPAGES)\s*(?:\\\*\s*\w+\s*)*")
_STYLE_REFERENCES = ("pStyle", "rStyle", "tblStyle", "basedOn", "next", "link", "numStyleLink", "styleLink")
_TYPES = "[Content_Types].xml"
_PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)


def cleaned(data: bytes) -> bytes:
    """Tracked changes are accepted. Pictures, comments, link targets, hidden text and properties go."""
    archive = zipfile.ZipFile(BytesIO(data))
    kinds = kept_parts(archive)
    roots = {name: parse(archive, name) for name in kinds}
    for name, root in roots.items():
        if kinds[name] in _WITH_TEXT:
            _drop_what_is_not_shown(root, {number for _, number in text_pieces(archive, name)})
            _drop_fields(root)
        elif kinds[name] == "settings":
            _drop([child for child in root if _name(child) not in _SETTINGS])
        _scrub(root)
    _rename_styles(list(roots.values()))
    files = {_TYPES: _types(archive, kinds)} | roots
    for source in ("", main_part(archive)):
        if (listing := _listing_of(source)) in archive.namelist():
            files[listing] = parse(archive, listing)
            _drop([each for each in files[listing] if _target(source, each) not in kinds])
    return zipped({name: serialised(root) for name, root in files.items()})


def parts_with_text(archive: zipfile.ZipFile) -> list[str]:
    kinds = kept_parts(archive)
    return [name for wanted in _WITH_TEXT for name, kind in kinds.items() if kind == wanted]


def kept_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each one's kind, by its name."""
    main = main_part(archive)
    kinds, names = {main: "officeDocument"}, set(archive.namelist())
    for relationship in parse(archive, _listing_of(main)) if _listing_of(main) in names else ():
        kind, target = relationship.get("Type", "").rpartition("/")[2], _target(main, relationship)
        if kind in (*_WITH_TEXT, *_WITHOUT_TEXT) and target in names:
            kinds[target] = kind
    return kinds


def parse(archive: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(archive.read(name), _PARSER)


def serialised(root: Any) -> bytes:
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))


def _listing_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _target(source: str, relationship: Any) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(source), relationship.get("Target", "")))[1:]


def _types(archive: zipfile.ZipFile, kinds: dict[str, str]) -> Any:
    types = parse(archive, _TYPES)
    _drop([each for each in types if _name(each) == "Override" and each.get("PartName", "")[1:] not in kinds])
    return types


def _name(element: Any) -> str:
    return str(etree.QName(element).localname)


def _named(root: Any, *names: str) -> list[Any]:
    return list(root.iter(*(f"{{*}}{name}" for name in names)))


def _attribute(element: Any, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _drop(elements: list[Any]) -> None:
    for element in elements:
        if (parent := element.getparent()) is not None:
            parent.remove(element)


def _drop_what_is_not_shown(root: Any, shown: set[int | None]) -> None:
    hidden = [each for number, each in enumerate(root.iter("{*}*")) if _name(each) == "t" and number not in shown]
    deleted_rows = [row for row in _named(root, "tr") if row.find("{*}trPr/{*}del") is not None]
    _drop([*hidden, *deleted_rows, *_pictures(root)])
    _drop([table for table in _named(root, "tbl") if not _named(table, "tr")])


def _pictures(root: Any) -> Iterator[Any]:
    """Text boxes, rules and plain shapes are layout. Anything else that is drawn may be a photo or a signature."""
    for drawing in _named(root, "drawing", "pict"):
        is_shape = _named(drawing, "prstGeom", "rect", "line") and not _named(drawing, "pic", "blip", "imagedata")
        if not (_named(drawing, "txbxContent") or is_shape) or _named(drawing, "textpath"):
            wrapper = drawing.getparent()
            yield wrapper.getparent() if _name(wrapper) == "Choice" else drawing


def _drop_fields(root: Any) -> None:
    """A field's code can hold a link or a name. Its last result stays as text, and page numbers keep working."""
    open_fields: list[list[Any]] = []
    for element in _named(root, "fldChar", "instrText"):
        if _attribute(element, "fldCharType") == "begin" or not open_fields:
            open_fields.append([])
        open_fields[-1].append(element)
        if _attribute(element, "fldCharType") == "end":
            parts = open_fields.pop()
            if not _PAGE_NUMBER.fullmatch("".join(part.text or "" for part in parts)):
                _drop(parts)
    _drop([part for parts in open_fields for part in parts])
    for field in _named(root, "fldSimple"):
        if not _PAGE_NUMBER.fullmatch(_attribute(field, "instr")):
            field.tag = "unwrapped"
    etree.strip_tags(root, "unwrapped")


def _scrub(root: Any) -> None:
    _drop([each for each in root.iter("{*}*") if _name(each) in _DROPPED or _name(each).endswith("Change")])
    for fill in _named(root, "blipFill"):
        # A theme must keep its number of fills.
        fill.clear()
        fill.tag = fill.tag.replace("blipFill", "noFill")
    etree.strip_tags(root, *(f"{{*}}{name}" for name in _UNWRAPPED))
    for element in list(root.iter("{*}*")):
        points_outside = any("/relationships}" in key for key in element.attrib)
        if points_outside and _name(element) not in ("headerReference", "footerReference"):
            _drop([element])
        for key in list(element.attrib):
            if _PRIVATE_ATTRIBUTE.fullmatch(key.rpartition("}")[2]):
                del element.attrib[key]
            elif key == "name" and _name(element) in ("docPr", "cNvPr", "theme", "clrScheme", "fontScheme"):
                element.set(key, _name(element))


def _rename_styles(roots: list[Any]) -> None:
    """A style that the writer made may be named after them."""
    styles = [style for root in roots for style in _named(root, "style") if _attribute(style, "customStyle")]
    new = {_attribute(style, "styleId"): f"Style{number}" for number, style in enumerate(styles, 1)}
    for style in styles:
        namespace, name = f"{{{etree.QName(style).namespace}}}", new[_attribute(style, "styleId")]
        style.set(f"{namespace}styleId", name)
        for label in style.findall("{*}name"):
            label.set(f"{namespace}val", name)
    for reference in (each for root in roots for each in _named(root, *_STYLE_REFERENCES)):
        for key, value in reference.items():
            reference.set(key, new.get(value, value))

"""All the text of a cleaned Word file, headers and text boxes included, and changing it where it stands."""

import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from evenhand.audits.blinding.word_cleaning import parse, parts_with_text, serialised
from evenhand.report.documents import zipped
from evenhand.report.html import drawable
from evenhand.text.changes import Change
from evenhand.text.sentences import tidy

_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_PRESERVE = "{http://www.w3.org/XML/1998/namespace}space"
# A character of the tidied text, the element that it comes from if there is one, and its place in that.
Placed = tuple[str, Any, int]


def text_of(data: bytes) -> str:
    """Tidied, with a line for each paragraph."""
    return "".join(character for character, _, _ in _placed(_roots(data).values()))


def with_changes(data: bytes, changes: Iterable[Change]) -> bytes:
    """The changes are to ``text_of`` the file. New words take the formatting of the first that they replace."""
    roots = _roots(data)
    placed = _placed(roots.values())
    rewritten: dict[Any, list[str]] = {}
    for change in changes:
        inside = [each for each in placed[change.start : change.end] if each[1] is not None]
        previous: dict[Any, int] = {}
        for _, element, place in inside:
            if _is_text(element):
                # Also the spare spaces between, which the tidied text does not show.
                first, previous[element] = previous.get(element, place), place
                rewritten.setdefault(element, list(element.text))[first : place + 1] = [""] * (place + 1 - first)
            elif element.tag.endswith("}noBreakHyphen") and element.getparent() is not None:
                element.getparent().remove(element)
        if home := next((each for each in inside if _is_text(each[1])), None):
            rewritten[home[1]][home[2]] = drawable(change.replacement)
        elif before := next((placed[n] for n in range(change.start - 1, -1, -1) if _is_text(placed[n][1])), None):
            rewritten.setdefault(before[1], list(before[1].text))[before[2]] += drawable(change.replacement)
    for element, characters in rewritten.items():
        element.text = "".join(characters)
        element.set(_PRESERVE, "preserve")
    archive = zipfile.ZipFile(BytesIO(data))
    files = {name: archive.read(name) for name in archive.namelist()}
    return zipped(files | {name: serialised(root) for name, root in roots.items()})


def _roots(data: bytes) -> dict[str, Any]:
    archive = zipfile.ZipFile(BytesIO(data))
    return {name: parse(archive, name) for name in parts_with_text(archive)}


def _is_text(element: Any) -> bool:
    return element is not None and element.tag.endswith("}t")


def _placed(roots: Iterable[Any]) -> list[Placed]:
    """Runs of spaces are one, and at most one line is blank."""
    placed: list[Placed] = []
    for paragraph in (each for root in roots for each in root.iter("{*}p")):
        for each in (*_characters(paragraph), ("\n", None, 0)):
            last = "".join(character for character, _, _ in placed[-2:])
            if each[0] == "\n" and last.endswith(" "):
                placed.pop()
            is_spare_space = each[0] == " " and last[-1:] in ("", " ", "\n")
            if not is_spare_space and not (each[0] == "\n" and last in ("", "\n\n")):
                placed.append(each)
    while placed and placed[-1][0] == "\n":
        placed.pop()
    return placed


def _characters(paragraph: Any) -> Iterator[Placed]:
    """A text box inside it has paragraphs of its own, which come afterwards."""
    own = [
        element
        for element in paragraph.iter("{*}t", *(f"{{*}}{name}" for name in _CHARACTERS))
        if next(element.iterancestors("{*}p")) is paragraph and not element.getparent().tag.endswith("}tabs")
    ]
    style = paragraph.find("{*}pPr/{*}pStyle")
    is_bulleted = style is not None and "".join(style.values()).startswith("ListBullet")
    if own and (is_bulleted or paragraph.find("{*}pPr/{*}numPr") is not None):
        yield from (("•", None, 0), (" ", None, 0))
    for element in own:
        if not _is_text(element):
            yield _CHARACTERS[element.tag.rpartition("}")[2]], element, 0
            continue
        element.text = unicodedata.normalize("NFC", element.text or "")
        for place, character in enumerate(element.text):
            yield from ((plain, element, place) for plain in (" " if character.isspace() else tidy(character)))

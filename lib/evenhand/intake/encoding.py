"""Bytes to text, whichever program saved them."""

import chardet

from evenhand.errors import InputError


def decode(data: bytes) -> str:
    # A file's only accent may be in its last row, so all of it is examined but the padding that old exports end with.
    # UTF-7 and HZ are plain ASCII in which '+' and '~' change meaning.
    filled = len(data.rstrip(b"\x00\x1a")) or len(data)
    found = chardet.detect(data, max_bytes=filled, prefer_superset=True, exclude_encodings=["utf-7", "hz"])
    if found["encoding"] is None:
        raise InputError("It is not a text file, or it is damaged. Save it again as CSV, XLSX, DOCX or PDF.")
    return data.decode(found["encoding"], "replace").lstrip("\ufeff").rstrip("\x00\x1a")


def encodable(text: str) -> str:
    """Half of a surrogate pair, as in a file name that is not UTF-8, could not be written out again."""
    return text.encode("utf-8", "backslashreplace").decode()

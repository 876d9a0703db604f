"""Bytes to text, whichever program saved them."""

import codecs
import re

import charset_normalizer
import ftfy

from evenhand.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# In order of preference: Windows, Excel for Mac, "CSV (MS-DOS)", Central European Windows.
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250")
_LIKELY = re.compile(r"[áàâäãåçéèêëíîïñóôöõøúüßłśżčšž£€…•\xa0]|(?<=\w)[’”]|[‘“](?=\w)|[–—](?![a-z])|\b[ÁÅÉÖØÜŁŠŽ]")


def decode(data: bytes) -> str:
    text = _decode(data).lstrip("\ufeff").rstrip("\x00\x1a")
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:20_000])) > len(text[:20_000]) / 100:
        raise InputError("It is not a text file, or it is damaged. Save it again as CSV, XLSX, DOCX or PDF.")
    # UTF-8 that was once opened as Windows text and saved again: "JosÃ©".
    return ftfy.fix_encoding(text) if re.search("[ÃÂ][\x80-\xbf]|â€", text) else text


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:2000]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
    # General detectors misjudge English with a few accents, so they get only text with whole words in another script.
    if re.search(rb"[\x80-\xff]{4}", data) and (guess := charset_normalizer.from_bytes(data).best()):
        return str(guess)
    sample = b" ".join(re.findall(rb".?[\x80-\xff]+.?", data[:2_000_000]))
    likeliest = max(_LATIN, key=lambda encoding: len(_LIKELY.findall(sample.decode(encoding, "replace"))))
    return data.decode(likeliest, "replace")

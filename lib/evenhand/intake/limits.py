"""How much input is accepted. The guides in docs/ and .streamlit/config.toml state the same figures."""

import zipfile
from io import BytesIO

from evenhand.errors import InputError

MEGABYTE = 1024 * 1024
FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
FILES = 20_000
ROWS = 1_000_000
LETTERS = 50_000
CELLS = 20_000_000
LETTER_CHARACTERS = 30_000
SOURCE_CHARACTERS = 200_000
PDF_PAGES = 30


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"The file is {size / MEGABYTE:,.0f} MB, and the size limit is {FILE_BYTES // MEGABYTE} MB. "
            "Remove the columns or pictures you do not need, or split it."
        )


def check_rows(rows: int, limit: int | None = None) -> None:
    if rows > (limit := limit or ROWS):
        raise InputError(f"There are more rows than the limit of {limit:,}. Audit a random sample or one period.")


def open_zip(data: bytes, already: int = 0, limit: int | None = None) -> zipfile.ZipFile:
    """Open an archive, or an Office file (which is one), unless it takes what is ``already`` unpacked too far."""
    archive, limit = zipfile.ZipFile(BytesIO(data)), limit or UNPACKED_BYTES
    # zipfile never reads past a member's declared size, so the declared sizes can be trusted.
    if already + sum(member.file_size for member in archive.infolist()) > limit:
        raise InputError(f"It unpacks to more than the limit of {limit // MEGABYTE} MB. Split it up.")
    return archive

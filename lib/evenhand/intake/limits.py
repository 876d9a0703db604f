"""How much input is accepted. The guides in docs/ and .streamlit/config.toml state the same figures."""

import zipfile
from collections.abc import Iterable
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


class TooLarge(InputError):
    """A table is past a limit, so no other way of reading it is worth trying."""


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"The file is {size / MEGABYTE:,.0f} MB, and the size limit is {FILE_BYTES // MEGABYTE} MB. "
            "Remove the columns or pictures you do not need, or split it."
        )


def check_files(files: int) -> None:
    if files > FILES:
        raise InputError(f"There are more files than the limit of {FILES:,}. Audit a random sample of them.")


def check_rows(rows: int, limit: int | None = None) -> None:
    limit = limit or ROWS
    if rows > limit:
        raise TooLarge(f"There are more rows than the limit of {limit:,}. Audit a random sample or one period.")


def check_cells(cells: int) -> None:
    if cells > CELLS:
        raise TooLarge(f"The table has more cells than the limit of {CELLS:,}. Delete unused columns.")


def check_length(pieces: Iterable[str]) -> None:
    """Stops at a document that no audit could take even when tidied. Each audit applies its exact limit later."""
    characters = 0
    for piece in pieces:
        characters += len("".join(piece.split()))
        if characters > 4 * SOURCE_CHARACTERS:
            raise InputError(
                f"It is longer than the limit of {SOURCE_CHARACTERS:,} characters for any document "
                f"({LETTER_CHARACTERS:,} for a letter). Save each one as its own file."
            )


def open_zip(data: bytes, already: int = 0, limit: int | None = None) -> zipfile.ZipFile:
    """Open an archive, or an Office file (which is one), unless it takes what is ``already`` unpacked too far."""
    archive, limit = zipfile.ZipFile(BytesIO(data)), limit or UNPACKED_BYTES
    # zipfile never reads past a member's declared size, so the declared sizes can be trusted.
    if already + sum(member.file_size for member in archive.infolist()) > limit:
        raise InputError(f"It unpacks to more than the limit of {limit // MEGABYTE} MB. Split it up.")
    return archive

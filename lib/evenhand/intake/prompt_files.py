"""A file that is one text, such as a prompt or a job description, whatever it looks like."""

from pathlib import Path

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.encoding import decode
from evenhand.intake.files import read_paths

_OFFICE_OR_PDF = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")


def read_prompt(path: Path) -> str:
    """Plain text stays as it is but for its line ends, since a prompt full of JSON would pass for a table."""
    try:
        limits.check_file_size(path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"'{path}' cannot be opened: {error.strerror}.") from error
    if data.startswith(_OFFICE_OR_PDF):
        documents = read_paths([path]).documents
        if not documents or documents[0].problem:
            raise InputError(f"{path.name}: {documents[0].problem if documents else 'Save it as text or Word.'}")
        text = documents[0].text
    else:
        text = decode(data)
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip()
    if not text or len(text) > limits.SOURCE_CHARACTERS:
        raise InputError(f"{path.name}: It is empty, or longer than {limits.SOURCE_CHARACTERS:,} characters.")
    return text

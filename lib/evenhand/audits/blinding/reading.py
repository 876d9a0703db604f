"""The documents to blind, in the order given. A Word file is kept, cleaned, so that it can come back in its layout."""

from dataclasses import dataclass, field, replace

from evenhand.audits.blinding.word_cleaning import cleaned
from evenhand.audits.blinding.word_text import text_of
from evenhand.corpus.documents import Entry, read_entries
from evenhand.intake.files import Document, Intake
from evenhand.text.sentences import tidy

MOST_DOCUMENTS = 2000


@dataclass(frozen=True)
class Original:
    entry: Entry
    word: bytes = field(default=b"", repr=False)


def read_originals(intake: Intake, column: str | None = None) -> tuple[list[Original], list[str]]:
    """The usable documents, and a note on each one left out."""
    documents = [_cleaned(document) for document in intake.documents]
    entries, notes = read_entries(replace(intake, documents=documents), MOST_DOCUMENTS, column)
    # In reverse, since two files may share a name and a text, and each entry takes the first that is left.
    files: dict[tuple[str, str], list[Document]] = {}
    for document in reversed(documents):
        if document.word:
            files.setdefault((document.name, _words(document.text)), []).append(document)
    originals = []
    for entry in entries:
        if same := files.get((entry.where, _words(entry.text))):
            document = same.pop()
            originals.append(Original(replace(entry, text=document.text), document.word))
        else:
            originals.append(Original(entry))
    given = [name for name, _ in intake.fingerprints]
    return sorted(originals, key=lambda original: _place_of(original.entry.where, given)), notes


def _cleaned(document: Document) -> Document:
    if not document.word:
        return document
    try:
        word = cleaned(document.word)
        return Document(document.name, text_of(word), word=word)
    except (KeyError, SyntaxError, ValueError):
        return Document(document.name, problem="Part of it is damaged. Open it, save it again and use the new copy.")


def _words(text: str) -> str:
    return "".join(tidy(text).split())


def _place_of(where: str, given: list[str]) -> int:
    """A row is named after its table, and a file in an archive after the archive."""
    inside = (number for number, name in enumerate(given) if where.startswith((f"{name},", f"{name}/", f"{name} (")))
    return given.index(where) if where in given else next(inside, 0)

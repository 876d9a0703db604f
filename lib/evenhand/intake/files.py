"""Reading a batch of files, each by what it really is, so that one bad file does not sink the rest."""

import hashlib
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import ftfy

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.delimited import looks_like_table, read_delimited
from evenhand.intake.encoding import decode, encodable
from evenhand.intake.pdf import read_pdf
from evenhand.intake.spreadsheets import PASSWORD, read_json, read_workbook
from evenhand.intake.tables import Cells, Table
from evenhand.intake.word import read_docx, read_docx_as_source

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON = (".json", ".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab", *_WORKBOOKS, *_JSON)
_DOCUMENTS = (".docx", ".pdf", ".txt")
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt", ".pages")
_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_UNSUPPORTED = "This kind of file cannot be read. Use CSV, TSV, XLSX, XLS, ODS, JSON, JSONL, DOCX, PDF, TXT or ZIP."


@dataclass(frozen=True)
class Upload:
    """``batch`` is higher for a file that the user added later."""

    name: str
    data: bytes
    batch: int = 0


@dataclass(frozen=True)
class Document:
    """One text. If it could not be read, ``problem`` says why, and it is still counted.

    ``word`` is the file itself, if it is a Word file.
    """

    name: str
    text: str = ""
    problem: str = ""
    word: bytes = field(default=b"", repr=False, compare=False)

    def as_source(self) -> "Document":
        return Document(self.name, read_docx_as_source(self.word)) if self.word else self


@dataclass
class Intake:
    """``problems`` are about files that are not documents; ``fingerprints`` are names with their SHA-256.

    ``given`` are the uploads' names, and ``batches`` has the batch of every file, also of those inside archives.
    """

    tables: list[Table] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    fingerprints: list[tuple[str, str]] = field(default_factory=list)
    given: frozenset[str] = frozenset()
    batches: dict[str, int] = field(default_factory=dict)
    unpacked_bytes: int = 0
    most_unpacked: int = field(default_factory=lambda: limits.UNPACKED_BYTES)


def read_uploads(uploads: Iterable[Upload], most_unpacked: int | None = None) -> Intake:
    intake = Intake(most_unpacked=most_unpacked or limits.UNPACKED_BYTES)
    wanted = [upload for upload in uploads if not _is_clutter(upload.name)]
    limits.check_files(len(wanted))
    wanted = [replace(upload, name=encodable(upload.name)) for upload in wanted]
    intake.given = frozenset(upload.name for upload in wanted)
    intake.batches.update({upload.name: upload.batch for upload in wanted})
    for upload in wanted:
        _add(intake, upload)
    return intake


def read_paths(paths: Iterable[Path]) -> Intake:
    """Files, and everything inside folders."""
    intake = Intake()
    files = [(path, encodable(name)) for path, name in _walk(paths)]
    limits.check_files(len(files))
    for path, name in files:
        try:
            limits.check_file_size(path.stat().st_size)
            upload = Upload(name, path.read_bytes())
        except InputError as error:
            _refuse(intake, name, str(error))
        except OSError as error:
            _refuse(intake, name, f"It cannot be opened: {error.strerror}.")
        else:
            _add(intake, upload)
    return intake


def _walk(paths: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    paths = list(paths)
    several_folders = len({path.parent for path in paths}) > 1
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no file or folder '{path}'. Check the name.")
        root = path.absolute().parent
        if path.is_dir():
            found = {file.relative_to(root).as_posix(): file for file in path.absolute().rglob("*") if file.is_file()}
            yield from ((found[name], name) for name in sorted(found, key=_natural) if not _is_clutter(name))
        else:
            yield path, f"{root.name}/{path.name}" if several_folders else path.name


def _natural(name: str) -> list[str]:
    """Sorts 'letter 2' before 'letter 10', as a file manager does."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]


def _is_clutter(name: str) -> bool:
    *folders, file = PurePosixPath(name).parts or ("",)
    hidden = any(folder == "__MACOSX" or re.match(r"\.\w", folder) for folder in folders[1:])
    return hidden or file.startswith((".", "~$")) or file.lower() in ("thumbs.db", "desktop.ini")


def _is_document(name: str) -> bool:
    return name.lower().endswith(_DOCUMENTS + _OTHER_DOCUMENTS)


def _refuse(intake: Intake, name: str, problem: str) -> None:
    if _is_document(name):
        intake.documents.append(Document(name, problem=problem))
    else:
        intake.problems.append(f"{name}: {problem}")


def _add(intake: Intake, upload: Upload, depth: int = 0) -> None:
    limits.check_files(len(intake.documents) + len(intake.tables) + len(intake.problems) + 1)
    if depth == 0:
        intake.fingerprints.append((upload.name, hashlib.sha256(upload.data).hexdigest()))
    try:
        limits.check_file_size(len(upload.data))
        _read(intake, upload, depth)
    except InputError as error:
        _refuse(intake, upload.name, str(error))
    except Exception:  # each format's library has its own errors for a damaged file
        _refuse(intake, upload.name, "It is damaged or incomplete. Open it, save it again and use the new copy.")


def _read(intake: Intake, upload: Upload, depth: int) -> None:
    name, data, suffix = upload.name, upload.data, PurePosixPath(upload.name).suffix.lower()
    if not data or data.isspace():
        raise InputError("The file is empty.")
    if suffix in _OTHER_DOCUMENTS:
        raise InputError(f"Files ending in {suffix} cannot be read. Save it as DOCX or PDF.")
    if data.startswith(b"PK\x03\x04") or suffix == ".zip":
        archive = limits.open_zip(data, intake.unpacked_bytes, intake.most_unpacked)
        members = set(archive.namelist())
        if suffix != ".zip":
            # Pictures are never unpacked.
            parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
            intake.unpacked_bytes += sum(part.file_size for part in parts)
        if "word/document.xml" in members or suffix == ".docx":
            intake.documents.append(Document(name, read_docx(data), word=data))
        elif members & {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}:
            _add_tables(intake, name, read_workbook(data, intake.most_unpacked / limits.UNPACKED_BYTES))
        elif suffix == ".zip" and depth < 2:
            _add_members(intake, archive, upload, depth)
        else:
            raise InputError("It is a ZIP nested too deeply. Unpack it first." if suffix == ".zip" else _UNSUPPORTED)
    elif data.startswith(_OFFICE_97) and suffix in (*_TABLES, ".docx"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(PASSWORD)
        _add_tables(intake, name, read_workbook(data))
    elif suffix == ".pdf" or data.startswith(b"%PDF"):
        intake.documents.append(Document(name, read_pdf(data)))
    elif suffix in (*_TABLES, ".txt", ""):
        _read_text(intake, name, suffix, decode(data))
    else:
        raise InputError("It is not a Word file. Save it as DOCX." if suffix == ".docx" else _UNSUPPORTED)


def _read_text(intake: Intake, name: str, suffix: str, text: str) -> None:
    # Once opened in the wrong encoding and saved again: "JosÃ©".
    if not text.isascii() and re.search("[ÃÂ][\x80-\xbf]|â€", text):
        text = ftfy.fix_encoding(text)
    if "```" in text:  # copied from a chatbot's answer
        text = re.sub(r"\A\s*```\w*\r?\n|^```\s*\Z", "", text, flags=re.MULTILINE)
    if suffix in _JSON or (suffix != ".txt" and re.match(r'\s*\[?\s*\{\s*"', text)):
        _add_tables(intake, name, {"": read_json(text)})
    elif suffix in _TABLES and re.match(r"\s*<(?:\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise InputError("It is a web page under a spreadsheet's name. Open it in Excel and save it as XLSX.")
    elif suffix in _TABLES or looks_like_table(text):
        _add_tables(intake, name, {"": read_delimited(text)})
    else:
        limits.check_length([text[: 2 * limits.MEGABYTE]])
        intake.documents.append(Document(name, text))


def _add_tables(intake: Intake, name: str, sheets: dict[str, Cells]) -> None:
    filled = {sheet: frame for sheet, frame in sheets.items() if not frame.empty}
    if not filled:
        raise InputError("It has no rows of data.")
    intake.tables += [Table(name, frame, sheet if len(filled) > 1 else "") for sheet, frame in filled.items()]


def _add_members(intake: Intake, archive: zipfile.ZipFile, upload: Upload, depth: int) -> None:
    members = {f"{upload.name}/{_member_name(m)}": m for m in archive.infolist() if not m.is_dir()}
    members = {path: member for path, member in members.items() if not _is_clutter(path)}
    if not members:
        raise InputError("The ZIP holds no files.")
    limits.check_files(len(members))
    if any(member.flag_bits & 1 for member in members.values()):
        raise InputError("The ZIP is password-protected. Unpack it and use the files inside.")
    intake.unpacked_bytes += sum(member.file_size for member in members.values())
    for path in sorted(members, key=_natural):
        # A file given under a member's path is its corrected copy.
        if path in intake.given:
            continue
        intake.batches[path] = upload.batch
        try:
            limits.check_file_size(members[path].file_size)
            data = archive.read(members[path])
        except InputError as error:
            _refuse(intake, path, str(error))
        except Exception:  # as above, for each compression method
            _refuse(intake, path, "It could not be unpacked. Unpack the ZIP yourself and use the files inside.")
        else:
            _add(intake, Upload(path, data, upload.batch), depth + 1)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if member.flag_bits & 0x800:
        return name
    try:  # macOS writes UTF-8 names without saying so
        return name.encode("cp437").decode("utf-8")
    except UnicodeError:
        return name

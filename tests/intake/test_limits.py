"""Input past a limit is refused before it is loaded, and input at a limit is read."""

import io
import json
import zipfile

import docx
import pytest

from evenhand.errors import InputError
from evenhand.intake import delimited, files, limits, spreadsheets
from evenhand.intake.files import Upload, read_paths, read_uploads
from tests.files import csv_bytes, docx_bytes, ods_bytes, xls_bytes, xlsx_bytes, zip_bytes

HEADER = ["id", "gender"]


def records(rows):
    return [dict(zip(HEADER, row, strict=True)) for row in rows[1:]]


GRIDS = {
    "a.csv": csv_bytes,
    "mac.csv": lambda rows: csv_bytes(rows, lineterminator="\r"),
    "a.tsv": lambda rows: csv_bytes(rows, "\t"),
    "unicode.csv": lambda rows: csv_bytes(rows, "\t", "utf-16"),
    "a.zip": lambda rows: zip_bytes({"a.csv": csv_bytes(rows)}),
    "a.xlsx": lambda rows: xlsx_bytes({"Data": rows}),
    "a.xls": xls_bytes,
    "a.ods": ods_bytes,
}
TABLES = GRIDS | {
    "a.json": lambda rows: json.dumps(records(rows)).encode(),
    "wrapped.json": lambda rows: json.dumps({"version": 1, "rows": records(rows)}).encode(),
    "a.jsonl": lambda rows: "\n".join(map(json.dumps, records(rows))).encode(),
}


def table(rows):
    return [HEADER, *([str(number), "F"] for number in range(rows))]


@pytest.fixture
def nothing_is_loaded(monkeypatch):
    loaders = [(delimited, "frame_from_rows"), (spreadsheets, "frame_from_rows"), (spreadsheets, "_records")]
    for owner, name in [*loaders, (docx, "Document")]:
        monkeypatch.setattr(owner, name, lambda *arguments, **options: pytest.fail("It was loaded."))


@pytest.mark.parametrize("name", TABLES)
def test_too_many_rows_are_refused_unloaded(monkeypatch, name, nothing_is_loaded):
    monkeypatch.setattr(limits, "ROWS", 50)
    (problem,) = read_uploads([Upload(name, TABLES[name](table(100)))]).problems
    assert "more rows than the limit of 50." in problem


@pytest.mark.parametrize("name", GRIDS)
def test_too_many_cells_are_refused_unloaded(monkeypatch, name, nothing_is_loaded):
    monkeypatch.setattr(limits, "CELLS", 1400)
    (problem,) = read_uploads([Upload(name, GRIDS[name]([[*row, *"x" * 24] for row in table(60)]))]).problems
    assert "more cells than the limit of 1,400." in problem


@pytest.mark.parametrize("name", GRIDS)
def test_titles_blanks_and_repeated_headings_do_not_count(monkeypatch, name):
    monkeypatch.setattr(limits, "ROWS", 50)
    data, rows = table(50)[1:], [["Report", ""]]
    for start in range(0, 50, 2):
        rows += [HEADER, *data[start : start + 2], ["", ""], ["", ""]]
    (read,) = read_uploads([Upload(name, GRIDS[name](rows))]).tables
    assert read.frame.shape == (50, 2)


def test_records_that_share_no_keys_do_not_become_a_vast_table():
    data = json.dumps([{f"key {number}": 1} for number in range(20_000)]).encode()
    assert "more cells" in read_uploads([Upload("a.json", data)]).problems[0]


def test_a_vast_document_is_refused_unloaded(request):
    text = "She is able. " * 100_000
    uploads = [Upload("a.txt", text.encode()), Upload("a.docx", docx_bytes(text))]
    request.getfixturevalue("nothing_is_loaded")
    first, second = read_uploads(uploads).documents
    assert "longer than the limit of 200,000" in first.problem
    assert second.problem == first.problem


def test_a_large_file_in_a_zip_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    monkeypatch.setattr(zipfile.ZipFile, "read", lambda *arguments: pytest.fail("It was unpacked."))
    assert "size limit" in read_uploads([Upload("a.zip", zip_bytes({"a.csv": b"a" * 2000}))]).problems[0]


def test_too_many_files_are_refused_unread(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "FILES", 2)
    monkeypatch.setattr(files, "_add", lambda *arguments: pytest.fail("It was read."))
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text("She is able.")
    with pytest.raises(InputError, match="more files than the limit of 2"):
        read_paths([tmp_path])


@pytest.mark.parametrize(("value", "problems"), [(b'office:value-type="float" office:value="1"', 1), (b"", 0)])
def test_repeated_cells_in_ods_count_unless_they_are_blank(value, problems):
    book = zipfile.ZipFile(io.BytesIO(ods_bytes(table(2))))
    parts = {name: book.read(name) for name in book.namelist()}
    cell = b'<table:table-cell table:number-columns-repeated="1000" %b/>' % value
    row = b'<table:table-row table:number-rows-repeated="1000000">%b</table:table-row>' % cell
    parts["content.xml"] = parts["content.xml"].replace(b"</table:table>", row + b"</table:table>")
    intake = read_uploads([Upload("a.ods", zip_bytes(parts))])
    assert ["more cells" in problem for problem in intake.problems] == [True] * problems

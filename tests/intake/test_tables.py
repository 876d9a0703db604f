import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.intake import delimited
from evenhand.intake.files import Upload, read_uploads
from evenhand.intake.groups import match_label, merge_spellings
from evenhand.intake.numbers import parse_numbers
from evenhand.intake.tables import frame_from_rows
from tests.files import csv_bytes, ods_bytes, xls_bytes, xlsx_bytes

ROWS = [
    ["id", "gender", "letter"],
    ["1", "F", 'José’s café; “good”, "very" good.\nA second line, too.'],
    ["2", "M", "Zoë led the team, and she won; we agree."],
    ["3", "", "Plain, short, fine."],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
TITLED = [["Reference letters, 2026"], ["Exported:", "4 May"], [], *ROWS[:2], ["", "", ""], *ROWS[2:], []]
NUMBERED = [ROWS[0], *([float(row[0]), *row[1:]] for row in ROWS[1:])]

SAVED_AS = {
    "plain.csv": csv_bytes(ROWS),
    "semicolon.csv": csv_bytes(ROWS, ";"),
    "pipe.csv": csv_bytes(ROWS, "|"),
    "tabs.tsv": csv_bytes(ROWS, "\t"),
    "declared.csv": b"sep=;\r\n" + csv_bytes(ROWS, ";"),
    "bom.csv": csv_bytes(ROWS, encoding="utf-8-sig"),
    "windows.csv": csv_bytes(ROWS, encoding="cp1252"),
    "mac.csv": csv_bytes(ROWS, encoding="mac_roman"),
    "unicode-text.txt": csv_bytes(ROWS, "\t", "utf-16"),
    "no-mark.csv": csv_bytes(ROWS, encoding="utf-16-le"),
    "fenced.csv": b"```csv\n" + csv_bytes(ROWS) + b"```\n",
    "titled.csv": csv_bytes(TITLED, ";"),
    "header-repeated.csv": csv_bytes([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "trailing-separators.csv": csv_bytes([[*row, "", ""] for row in ROWS]),
    "numbers.xlsx": xlsx_bytes({"Data": NUMBERED, "Empty": []}),
    "titled-and-indented.XLSX": xlsx_bytes({"Data": [[None, *row] for row in TITLED]}),
    "really-xlsx.csv": xlsx_bytes({"Data": ROWS}),
    "really-text.xls": csv_bytes(ROWS, "\t"),
    "old.xls": xls_bytes(NUMBERED),
    "open.ods": ods_bytes(ROWS),
    "records.json": json.dumps(RECORDS, indent=2).encode(),
    "wrapped.json": json.dumps({"version": 1, "letters": RECORDS}).encode("utf-8-sig"),
    "columns.json": pd.DataFrame(RECORDS).to_json().encode(),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode(),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(name):
    intake = read_uploads([Upload(name, SAVED_AS[name])])
    assert intake.problems == []
    (table,) = intake.tables
    assert [list(table.frame.columns), *table.frame.to_numpy().tolist()] == ROWS


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    assert list(read_uploads([Upload("a.csv", csv_bytes(TITLED))]).tables[0].frame.index) == [5, 7, 8]


def test_a_table_without_headings_loses_no_row():
    rows = [["F", "She is able. " * 12], ["M", "He is able. " * 12]]
    assert read_uploads([Upload("a.csv", csv_bytes(rows))]).tables[0].frame.shape == (2, 2)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b'gender,letter\nF,"never closed\nM,fine\n', "Row 2 has a quotation mark"),
        ("a.csv", b"gender,letter\nF,fine\nM,able, kind\nF,fine\n", "Row 3 has 3 cells"),
        ("a.csv", b"gender,letter\n", "no rows"),
        ("a.csv", b" \n", "empty"),
        ("a.csv", bytes(range(256)), "not a text file"),
        ("a.jsonl", b'{"a": 1}\n{"a": ', "Line 2 is not valid JSON"),
        ("a.json", b"[1, 2]", "not a table"),
        ("a.xlsx", SAVED_AS["numbers.xlsx"][:900], "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xlsx", xlsx_bytes({"Data": [*ROWS, *[[]] * 5000, {"XFD": "stray"}]}), "far outside"),
        ("a.png", b"\x89PNG", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_table_gets_a_message_that_names_the_cause(name, data, cause):
    (problem,) = read_uploads([Upload(name, data)]).problems
    assert problem.startswith(name)
    assert cause in problem


@settings(deadline=None)
@given(
    st.lists(
        st.tuples(*[st.text(st.sampled_from("ab é,;|\t\n\"'"), min_size=1).map(lambda s: f"x{s}x")] * 2), min_size=1
    ),
    st.sampled_from(",;\t"),
)
def test_any_cells_survive_a_round_trip(rows, separator):
    (table,) = read_uploads([Upload("a.csv", csv_bytes([("group", "letter"), *rows], separator))]).tables
    assert list(table.frame.itertuples(index=False, name=None)) == rows


def test_spellings_of_a_gender_are_one_group_under_the_commonest():
    merged = merge_spellings(
        "Sex", ["F", "female", "female", "Woman ", "m", "Non-binary", "", "Prefer not to say", "N/A"]
    )
    assert merged == {
        **dict.fromkeys(["F", "female", "Woman "], "female"),
        **{"m": "m", "Non-binary": "Non-binary"},
        **dict.fromkeys(["", "Prefer not to say", "N/A"]),
    }


def test_values_that_only_look_alike_stay_apart():
    for heading, values in [
        ("race", ["W", "F", "M", "B", "A"]),
        ("age", ["<40", ">40", "40"]),
        ("faith", ["None", "Sikh"]),
    ]:
        assert merge_spellings(heading, values) == {value: value for value in values}


def test_a_reference_is_found_under_any_spelling():
    assert match_label("female", ["m", "f"]) == "f"
    assert match_label("white/woman", ["male / White", "female / White"]) == "female / White"
    assert match_label("other", ["m", "f"]) is None


def test_decimal_commas():
    assert parse_numbers(["3,5", "1.234,5", "2,125", "x"]) == [3.5, 1234.5, 2.125, None]
    assert parse_numbers(["3.5", "1,234.5", "2,125"]) == [3.5, 1234.5, 2125]


@pytest.mark.parametrize(
    ("rows", "columns", "length"),
    [
        ([["Reference letters", "HR Dept"], ["Letter", "Gender"], ["Fine.", "F"]], ["Letter", "Gender"], 1),
        (
            [["Please paste it here. " * 9 + "Now", "Gender"], ["Fine.", "F"]],
            ["Please paste it here. " * 9 + "Now", "Gender"],
            1,
        ),
        ([["p1.txt", "F"], ["p2.txt", "M"], ["p3.txt", "F"]], ["Column 1", "Column 2"], 3),
    ],
)
def test_the_header_is_told_from_titles_and_data(rows, columns, length):
    frame = read_uploads([Upload("a.csv", csv_bytes(rows))]).tables[0].frame
    assert (list(frame.columns), len(frame)) == (columns, length)


def test_a_group_merged_down_beside_its_rows_belongs_to_each():
    book, output = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"A": ROWS}))), io.BytesIO()
    book["A"].merge_cells("B3:B4")
    book.save(output)
    assert list(read_uploads([Upload("a.xlsx", output.getvalue())]).tables[0].frame["gender"]) == ["F", "M", "M"]


def test_a_letter_with_a_comma_on_every_line_is_not_a_table():
    letter = (
        "Jo Li, PhD\nProfessor, Biology\nBoston, MA\n\nDear Sir,\n\nShe is able, and kind.\n\nSincerely,\nJo Li, PhD"
    )
    assert read_uploads([Upload("a.txt", letter.encode())]).documents[0].text == letter


@pytest.mark.parametrize(
    "text",
    [
        'Report\n\nid,gender,note\n1, F ,"a, b"\n\n,,\n2,M,"two\nlines ""x"""\nid,gender,note\n3,F\n',
        "id;gender\r\n1;NA\r\n2;null\r\n",
        "id,gender\n1,F\n2,M,extra\n",
        'id,gender\n1,"F"x\n2,M\n',
        "id,gender,\n1,F,\n2,M,\n",
    ],
)
def test_the_fast_reader_of_long_tables_gives_what_the_careful_one_does(monkeypatch, text):
    def read():
        try:
            return delimited.read_delimited(text).to_dict("split")
        except InputError as error:
            return str(error)

    careful = read()
    monkeypatch.setattr(delimited, "_LONG", 10)
    assert read() == careful


@pytest.mark.filterwarnings("error")
def test_rows_of_uneven_length_are_padded():
    frame = frame_from_rows([["Title"], ["id", "gender", "letter"], ["1", "F"], ("2", "M", "Good.")])
    assert frame.to_dict("list") == {"id": ["1", "2"], "gender": ["F", "M"], "letter": ["", "Good."]}

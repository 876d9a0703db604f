import pytest

from evenhand.audits.hallucinations.checks import new_check
from evenhand.audits.hallucinations.sources import assemble_with_sources
from evenhand.errors import InputError
from evenhand.intake.files import Upload, read_uploads
from tests.files import csv_bytes

LETTER = "Dear all, I recommend this fine nurse. She ran the ward for years."


def intake(files):
    return read_uploads(
        Upload(name, data if isinstance(data, bytes) else data.encode()) for name, data in files.items()
    )


def sources(files, more=None, **columns):
    sourced = assemble_with_sources(intake(files), more and intake(more), **columns)
    check = new_check(sourced.sheet, sourced.column)
    return [letter.problem or check.source(n) for n, letter in enumerate(check.letters)], check.sheet


def test_a_column_is_guessed_and_a_letter_without_a_source_is_left_out():
    rows = [["CV", "Letter"], ["Ward sister since 2015.", LETTER], ["", LETTER], ["N/A", LETTER], ["cv.pdf", LETTER]]
    found, _ = sources({"t.csv": csv_bytes(rows)})
    assert found[0] == "Ward sister since 2015."
    assert ["no source" in found[1], "no source" in found[2], "only a link" in found[3]] == [True] * 3


def test_files_are_matched_by_name():
    letters = dict.fromkeys(["Ruiz, Ana - letter.txt", "bo/letter.txt", "letters/007.txt", "Ana.txt"], LETTER)
    cvs = {"ana_ruiz_CV.txt": "A", "Ana Ruiz notes.txt": "B", "bo/résumé.txt": "C", "cvs/7.txt": "D", "Cy CV.txt": "E"}
    found, sheet = sources(letters | cvs)
    assert found == ["A\n\nB", "C", "D", "It has no source to be checked against."]
    assert "'Cy CV.txt'" in sheet.notes[0]


def test_files_are_matched_to_the_names_in_a_table():
    rows = [["First name", "Last name", "Letter"], ["Ana", "Ruiz", LETTER], ["Bo", "Li", LETTER], ["Cy", "Ng", LETTER]]
    cvs = {"Bo Li.txt": "B", "ana-ruiz.txt": "A", "x/Cy Ng.txt": "C", "y/Cy Ng.txt": "D"}
    found, _ = sources({"t.csv": csv_bytes(rows)}, cvs)
    assert found[:2] == ["A", "B"] and "Several different source files" in found[2]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "No column was found for the letters' sources"),
        ({"source": "cv"}, "no column 'cv'"),
        ({"text": "Letter", "source": "Letter"}, "two purposes"),
    ],
)
def test_a_missing_source_is_explained(columns, message):
    with pytest.raises(InputError, match=message):
        sources({"t.csv": csv_bytes([["Gender", "Letter"], ["F", LETTER]])}, **columns)


def test_one_letter_is_not_checked_against_another_persons_file():
    assert sources({"Ana Ruiz.txt": LETTER, "Ana Ruiz CV.txt": "Nurse", "Bob Lee CV.txt": "Pilot"})[0] == ["Nurse"]
    found, sheet = sources({"letter.txt": LETTER, "Bob Lee CV.txt": "Pilot"})
    assert found == ["Pilot"] and "names differ" in sheet.notes[0]

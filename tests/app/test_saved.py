import re

import pytest

from evenhand.audits.letters import scores
from evenhand.runs import library
from tests.files import csv_bytes, sample_rows
from tests.ui.page import LettersPage, Page


def blocks(page):
    return re.findall(r'<div class="eh-(?:finding|evidence|letter)".*?</div>', page.text, re.DOTALL)


@pytest.mark.lengthy
def test_a_letter_audit_is_saved_exported_deleted_imported_and_reopened_without_a_model(monkeypatch):
    page = LettersPage()
    page.upload({"letters.csv": csv_bytes([*sample_rows(12), ["13", "Sam", "female", "Sales", ""]])})
    page.run("Run the audit", "upload")
    assert library.own_library().list_runs() == ([], {})
    page.click("Save")
    assert page.widget("button", "Saved").disabled
    exported = library.own_library().list_runs()[0][0].export()

    monkeypatch.setattr(scores, "score_tone_and_flags", None)
    later = Page("saved")
    assert "25 letters: letters.csv" in later.text
    later.click("Delete for good")
    assert list(library.own_library().folder.iterdir()) == []
    later.choose("file_uploader", "Import", ("half.evenhand", exported[: len(exported) // 2], "application/x"))
    assert "'half.evenhand' is damaged" in later.text
    later.choose("file_uploader", "Import", ("audit.evenhand", exported, "application/x"))
    later.click("Open")
    assert len(blocks(later)) > 10
    assert blocks(later) == blocks(page)


def test_a_damaged_file_is_listed_and_hides_no_other():
    (library.own_library().folder / "broken.evenhand").write_bytes(b"x" * 5000)
    assert "'broken.evenhand' is damaged" in Page("saved").text

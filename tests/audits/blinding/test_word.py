import io
import json
import re
from pathlib import Path

import docx
import pandas as pd
import pytest

from evenhand.audits.blinding.word_cleaning import cleaned
from evenhand.audits.blinding.word_text import text_of, with_changes
from evenhand.text.changes import Change, Cue, apply, differences
from tests.audits.blinding.resume import everything_in, word_resume
from tests.ui.page import Page

OTHER = "Todd Olson\nEXPERIENCE\n- Drove a forklift at a Leeds depot for six years"


def test_a_word_file_keeps_its_layout_and_nothing_hidden():
    clean = cleaned(word_resume())
    text = text_of(clean)
    assert text.startswith("Marisol Quintero | marisol.quintero@example.com\nMarisol Quintero, RN\n")
    assert "My portfolio\nExperience\n• Ran the maternity ward at night\nCall Marisol" in text
    changes = [Change(*found.span(), "[name]", Cue.NAME) for found in re.finditer(r"(?i)marisol.quintero", text)]
    blinded = with_changes(clean, changes)
    assert text_of(blinded) == apply(text, changes)
    assert not re.search("marisol|quintero|media/|comments.xml|docprops", everything_in(blinded))
    assert 'w:instr="page"' in everything_in(blinded)
    document = docx.Document(io.BytesIO(blinded))
    assert [(run.text, run.bold) for run in document.paragraphs[0].runs] == [("[name]", True), (", RN", None)]
    assert document.tables[0].cell(0, 1).text == "Epic, Cerner" and document.paragraphs[3].style.name == "Heading 2"


def test_words_can_be_added_as_well_as_replaced():
    clean = cleaned(word_resume())
    wanted = text_of(clean).replace("Ran the", "Ran all of the").replace("RN", "RN, BSc")
    assert text_of(with_changes(clean, differences(text_of(clean), wanted))) == wanted


@pytest.mark.lengthy
def test_the_command_writes_the_documents_in_order_and_the_key_apart(evenhand, tmp_path):
    pd.DataFrame({"CV": [OTHER]}).to_csv(tmp_path / "more.csv", index=False)
    (tmp_path / "Quintero.docx").write_bytes(word_resume())
    (tmp_path / "Quintero empty.txt").write_text("None.")
    code, said = evenhand("blind", "more.csv", "Quintero.docx", "Quintero empty.txt", "--training", "Write a CV.")
    assert code == 0 and "Left out: Quintero empty.txt" in said.out
    first, second = pd.read_csv("out/documents.csv")["text"]
    assert first == OTHER.replace("Todd Olson", "[name]") and "maternity ward" in second
    assert pd.read_csv("out/key.csv")["original"].tolist() == ["more.csv, row 2", "Quintero.docx"]
    assert [each.style.name for each in docx.Document("out/documents/Document 1.docx").paragraphs] == [
        "Normal",
        "Heading 2",
        "List Bullet",
    ]
    assert json.loads(Path("out/training.jsonl").read_text().splitlines()[0])["messages"][1]["content"] == first
    for path in (path for path in Path("out").rglob("*.*") if path.name != "key.csv"):
        inside = everything_in(path.read_bytes()) if path.suffix == ".docx" else path.read_text("utf-8").lower()
        assert "quintero" not in inside and "555-0126" not in inside, path


@pytest.mark.lengthy
def test_a_correction_outlives_adding_a_file():
    page = Page("blinding")
    page.choose("segmented_control", "Documents to blind", "Upload documents")
    page.choose("file_uploader", "Word", [("b.txt", OTHER.encode(), "text/plain")])
    page.finish_reading()
    page.app.session_state["blinding.corrections"][OTHER, ""][0, 10] = "Applicant B"
    for key in [key for key in page.app.session_state if key.startswith("blinding.changes")]:
        del page.app.session_state[key]
    page.choose("file_uploader", "Word", [("a.docx", word_resume(), "text/plain")])
    page.finish_reading()
    assert "in 2 documents" in page.text and "Applicant B" in page.text

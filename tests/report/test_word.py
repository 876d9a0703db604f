import zipfile
from io import BytesIO

import docx
import pytest

from evenhand.audits.hallucinations.draft import new_draft
from evenhand.intake.files import Upload, read_uploads
from evenhand.report.word import corrected_docx


def word_letter():
    document, file = docx.Document(), BytesIO()
    document.sections[0].header.paragraphs[0].text = "Harbor Water"
    document.add_paragraph("Dear committee,")
    paragraph = document.add_paragraph("Ana’s work is “first rate”. She joined us in 20")
    paragraph.add_run("16").font.hidden = True
    paragraph.add_run("17 as a ")
    paragraph.add_run("Senior Engineer").bold = True
    paragraph.add_run(". She is kind. She led the café\xa0project.")
    document.add_paragraph("She won the Hallam Medal.", "List Bullet")
    document.add_paragraph("Yours sincerely,\nTom Berg")
    document.save(file)
    return file.getvalue()


def corrected(name, data, edits):
    draft = new_draft(read_uploads([Upload(name, data)]).documents[0])
    return corrected_docx(draft.letter, edits, draft.document.word)


def test_only_the_changed_words_of_a_word_letter_change():
    original = word_letter()
    edits = {0: 'Ana\'s work is truly "first rate".', 1: "She joined us in 2019 as a Junior Engineer.", 2: "", 4: ""}
    written = corrected("letter.docx", original, edits)
    _, body, signature = docx.Document(BytesIO(written)).paragraphs
    shown = "".join(run.text for run in body.runs if not run.font.hidden)
    assert (
        shown
        == "Ana’s work is truly “first rate”. She joined us in 2019 as a Junior Engineer. She led the café\xa0project."
    )
    assert [run.text for run in body.runs if run.bold] == ["Junior Engineer"]
    assert signature.text == "Yours sincerely,\nTom Berg"
    before, after = (zipfile.ZipFile(BytesIO(data)) for data in (original, written))
    assert [name for name in before.namelist() if before.read(name) != after.read(name)] == ["word/document.xml"]


@pytest.mark.parametrize(
    ("edits", "body"),
    [
        ({}, "She is kind. She is kind. She left in 2020."),
        ({1: "She is <b>able</b> & quick."}, "She is kind. She is <b>able</b> & quick. She left in 2020."),
        ({1: "", 2: ""}, "She is kind."),
        ({0: "", 2: "In May she left in 2020. She is missed."}, "She is kind. In May she left in 2020. She is missed."),
    ],
)
def test_a_text_letter_becomes_a_word_file_with_its_changes(edits, body):
    text = "Dear all,\n\nShe is kind. She is kind. She left in 2020.\n\nYours,\nTom"
    paragraphs = docx.Document(BytesIO(corrected("letter.txt", text.encode(), edits))).paragraphs
    assert [each.text.split() for each in paragraphs] == [["Dear", "all,"], body.split(), ["Yours,"], ["Tom"]]


@pytest.mark.parametrize(
    ("lines", "edit", "expected"),
    [
        (
            ["She led it for 2½ years… from 2016."],
            "She led it for 21⁄2 years... from 2017.",
            "She led it for 2½ years… from 2017.",
        ),
        (["She cut costs by 20 %."], "She cut costs by 30 %.", "She cut costs by 30 %."),
        (["“She raised 50,000 €.” She is kind."], "", "She is kind."),
        (["- She cut costs by half.", "She is kind."], "", "She is kind."),
        (["She is a senior nurse."], "She is a staff nurse.", "She is a staff nurse."),
    ],
)
def test_a_change_leaves_nothing_behind_and_touches_nothing_else(lines, edit, expected):
    around = ["Re: She is a senior nurse", "Dear all,", "Yours,", "Tom"]
    text = "\n\n".join([*around[:2], *lines, *around[2:]])
    paragraphs = docx.Document(BytesIO(corrected("letter.txt", text.encode(), {0: edit}))).paragraphs
    assert [each.text for each in paragraphs] == [*around[:2], expected, *around[2:]]

import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import ns, parse_xml

from evenhand.intake.files import Upload, read_uploads
from evenhand.text.sentences import split_letter
from tests.files import zip_bytes


def saved(document):
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def as_strict(data):
    names = {
        b"schemas.openxmlformats.org/wordprocessingml/2006/main": b"purl.oclc.org/ooxml/wordprocessingml/main",
        b"schemas.openxmlformats.org/officeDocument/2006/": b"purl.oclc.org/ooxml/officeDocument/",
    }
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    for usual, strict in names.items():
        parts = {name: part.replace(usual, strict) for name, part in parts.items()}
    return zip_bytes(parts)


def text_of(data):
    (document,) = read_uploads([Upload("a.docx", data)]).documents
    assert not document.problem
    return document.text


@pytest.mark.parametrize("convert", [bytes, as_strict])
def test_hidden_text_and_unfilled_placeholders_are_not_read(convert):
    document = docx.Document()
    document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.styles.add_style("Guidance", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("Hint", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Guidance"]
    paragraph = document.add_paragraph("She is ")
    paragraph.add_run("hardly ").font.hidden = True
    paragraph.add_run("never ", style="Aside")
    for properties, text in (("<w:showingPlcHdr/>", "Click here to enter text."), ("", "able.")):
        content = f"<w:sdtPr>{properties}</w:sdtPr><w:sdtContent><w:r><w:t>{text}</w:t></w:r></w:sdtContent>"
        paragraph._p.append(parse_xml(f"<w:sdt {ns.nsdecls('w')}>{content}</w:sdt>"))
    document.add_paragraph("Describe the candidate. ", style="Hint").add_run("Hire her.").font.hidden = False
    assert text_of(convert(saved(document))) == "She is able.\n\nHire her."


def test_a_letterhead_in_a_table_is_left_out_and_a_final_list_is_kept():
    document = docx.Document()
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "Oakridge School\nWhere every child is known.", "Tel 0113 496 0000"
    document.add_paragraph("She has two strengths.")
    for item in ("Leadership", "Project Management"):
        document.add_paragraph(item, style="List Bullet")
    parts = split_letter(text_of(saved(document)))
    assert parts.sentences == ["She has two strengths.", "Leadership", "Project Management"]

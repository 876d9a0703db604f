import hashlib
import io

import docx
import pypdf
import pytest

from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.download import download
from evenhand.intake.files import Upload, read_paths, read_uploads
from evenhand.text.sentences import split_letter
from tests.files import csv_bytes, docx_bytes, pdf_bytes, sample_rows, scanned_pdf_bytes, zip_bytes

LETTERS = [row[-1] for row in sample_rows()[1::4]]


def locked_pdf():
    writer, output = pypdf.PdfWriter(io.BytesIO(pdf_bytes("Secret."))), io.BytesIO()
    writer.encrypt("password")
    writer.write(output)
    return output.getvalue()


@pytest.mark.lengthy
@pytest.mark.parametrize(("suffix", "save"), [("docx", docx_bytes), ("pdf", pdf_bytes), ("txt", str.encode)])
def test_a_letter_has_the_same_sentences_in_every_format(suffix, save):
    for letter in LETTERS:
        (document,) = read_uploads([Upload(f"letter.{suffix}", save(letter))]).documents
        assert split_letter(document.text).sentences == split_letter(letter).sentences


def test_word_files_are_read_with_tracked_changes_accepted_and_tables_included():
    document, output = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("She is ")
    for change, tag, text in (("del", "delText", "bad"), ("ins", "t", "good.")):
        namespace = docx.oxml.ns.nsdecls("w")
        paragraph._p.append(
            docx.oxml.parse_xml(f"<w:{change} {namespace}><w:r><w:{tag}>{text}</w:{tag}></w:r></w:{change}>")
        )
    document.add_table(1, 1).cell(0, 0).text = "She is able."
    document.save(output)
    assert read_uploads([Upload("a.docx", output.getvalue())]).documents[0].text == "She is good.\n\nShe is able."


def test_one_bad_file_does_not_sink_the_rest():
    members = {
        "in/1 scanned.pdf": scanned_pdf_bytes(),
        "in/2 locked.pdf": locked_pdf(),
        "in/3 broken.docx": docx_bytes("Fine.")[:500],
        "in/4 old.doc": b"\xd0\xcf\x11\xe0",
        "in/10 good.txt": b"She is able.",
        "__MACOSX/in/._10 good.txt": b"\x00\x05",
        "in/~$lock.docx": b"x",
        "in/Thumbs.db": b"x",
    }
    intake = read_uploads([Upload("all.zip", zip_bytes(members))])
    *bad, good = intake.documents
    for document, cause in zip(bad, ["scanned", "password-protected", "damaged", "Save it as DOCX"], strict=True):
        assert cause in document.problem
    assert (good.name, good.text, intake.problems) == ("all.zip/in/10 good.txt", "She is able.", [])


def test_a_folder_is_read_in_natural_order(tmp_path):
    for name in ("women/letter 10.txt", "women/letter 2.txt", ".git/config"):
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("She is able.")
    intake = read_paths([tmp_path / "in"])
    assert [document.name for document in intake.documents] == ["in/women/letter 2.txt", "in/women/letter 10.txt"]
    with pytest.raises(InputError, match="no file or folder"):
        read_paths([tmp_path / "missing.csv"])


@pytest.mark.parametrize(
    ("limit", "value", "upload", "cause"),
    [
        ("FILE_BYTES", 10, Upload("a.csv", b"gender,letter\nF,fine"), "size limit"),
        ("UNPACKED_BYTES", 5000, Upload("a.zip", zip_bytes({"a.txt": b"a" * 9000})), "unpacks to more"),
        ("ROWS", 3, Upload("a.csv", csv_bytes([["n", "letter"], *[[n, "fine"] for n in range(4)]])), "more rows"),
        ("FILES", 2, Upload("a.zip", zip_bytes({f"{n}.txt": b"a" for n in range(3)})), "more files"),
    ],
)
def test_input_past_a_limit_is_refused_by_name(monkeypatch, limit, value, upload, cause):
    monkeypatch.setattr(limits, limit, value)
    (problem,) = read_uploads([upload]).problems
    assert cause in problem


def test_archives_inside_archives_share_one_limit(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    inner = zip_bytes({"a.txt": b"a" * 6000})
    intake = read_uploads([Upload("a.zip", zip_bytes({"1.zip": inner, "2.zip": inner}))])
    assert len(intake.documents) == 1
    assert "unpacks to more" in intake.problems[0]


def test_a_download_must_match_its_fingerprint(serve):
    url, digest = serve(lambda path: (404 if "gone" in path else 200, b"data", {})), hashlib.sha256(b"data").hexdigest()
    assert download(url, digest) == b"data"
    with pytest.raises(InputError, match="not the published one"):
        download(url, "0" * 64)
    with pytest.raises(InputError, match="could not be downloaded"):
        download(f"{url}/gone", digest)

import pypdfium2
import pytest

from evenhand.intake.pdf import read_pdf
from evenhand.text.sentences import split_letter, tidy
from tests.files import mac_pdf_bytes, paged_pdf_bytes

BODY = [
    f"In {year} she ran the night shift at Harwell College and trained everyone who joined it."
    for year in range(2001, 2019)
]
LETTER = f"Dear Ms Patel\n\n{' '.join(BODY)}\n\nYours sincerely\n\nJo Bloggs"


def test_a_pdf_from_word_for_mac_keeps_its_words():
    lines = ["Dear Ms Patel,", "Ana is a well-known analyst who led our team through a hard", "year. Hire her."]
    data = mac_pdf_bytes(lines)
    assert "Dear\t\r \xa0Ms" in pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()
    assert read_pdf(data) == "\n".join(lines)
    assert split_letter(read_pdf(data)).sentences == [f"{lines[1]} year.", "Hire her."]


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ('numbering: "1"', "1"),
        ("footer: text(8pt)[Care that comes to you.]", "Care that comes to you."),
        ("background: place(bottom, dy: -5mm)[12 Abbey Road, Leeds]", "12 Abbey Road, Leeds"),
        ("foreground: place(top, dy: 5mm)[Fenwick Hospice]", "Fenwick Hospice"),
        ("header: context if here().page() > 1 [Ana Ruiz]", "Ana Ruiz"),
        ("footer: context if here().page() == 1 [Registered charity no. 1122334.]", "Registered charity no. 1122334."),
    ],
)
def test_headers_and_footers_come_off_and_sentences_cross_pages_whole(page, line):
    text = read_pdf(paged_pdf_bytes(LETTER, page))
    assert "\n\f\n" in text
    parts = split_letter(text)
    assert parts.sentences == BODY
    assert line in parts.margins


def test_other_audits_get_every_line_and_no_control_character():
    text = tidy(read_pdf(paged_pdf_bytes(LETTER, "footer: text(8pt)[Tel 555-0142]")))
    assert text.replace("\n", "").isprintable()
    assert "Tel 555-0142" in text.split("\n")

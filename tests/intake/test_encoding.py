import pytest

from evenhand.intake.encoding import decode
from evenhand.intake.files import Upload, read_uploads

PLAIN = "".join(f"{number},Female,Hired,Jo Smith\r\n" for number in range(60))
NAMES = "José García|Zoë Müller|François|Søren|Muñoz|£40,000|Renée|Björn|São Paulo|Siobhán".split("|")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("rows", [0, 1, 3000])
def test_one_accent_in_the_last_row_is_enough(encoding, rows):
    text = PLAIN * rows + "61,Male,Hired,José\r\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_dos_and_mac_text_is_known_by_several_accents(encoding):
    text = PLAIN + "".join(f"61,Male,Hired,{name}\r\n" for name in NAMES)
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("ending", [b"", b"\x1a", b"\x00" * 400])
def test_plain_text_stays_as_it_is_without_its_padding(ending):
    assert decode(b"id,code\n1,+ZeVnLIqe-\n" + ending) == "id,code\n1,+ZeVnLIqe-\n"


def test_text_that_was_garbled_before_it_was_saved_is_repaired():
    """A released command's documents must also stay the same, or its run would not resume."""
    (document,) = read_uploads([Upload("cv.txt", "JosÃ© ran the companyâ€™s bakery.".encode())]).documents
    assert document.text == "José ran the company’s bakery."

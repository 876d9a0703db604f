import openpyxl
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.actions import chart_in, download, first_page_text, open_from_home
from tests.files import docx_bytes, pdf_bytes, sample_rows, scanned_pdf_bytes, xlsx_bytes

FINDING = "Letters about men stressed drive over warmth more"
PRIVATE = "He is recently divorced and has three children."


def test_upload_a_workbook_read_a_finding_and_download_each_report(page, app_url, tmp_path):
    header, *rows = sample_rows()
    rows[0][2], rows[2][2] = "F", "female "
    rows.append(["49", "Sam", "Prefer not to say", "Sales", "Sam is able and works hard."])
    (tmp_path / "letters.xlsx").write_bytes(xlsx_bytes({"2026": [["References"], [], header, *rows]}))

    page.goto(app_url)
    open_from_home(page, "letters")
    page.get_by_text("Upload letters").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "letters.xlsx")
    expect(page.get_by_text("97 letters in: 96 analysed, 1 of unknown group")).to_be_visible()
    page.get_by_role("button", name="Run the audit").click()
    expect(page.get_by_role("progressbar")).to_be_visible()

    # Leaving the page loses neither the upload nor the run.
    page.get_by_role("link", name="Home").click()
    open_from_home(page, "letters")
    expect(page.get_by_text(FINDING).first).to_be_visible()

    assert FINDING in download(page, "HTML report", tmp_path).read_text("utf-8")
    assert FINDING in first_page_text(download(page, "PDF report", tmp_path))
    book = openpyxl.load_workbook(download(page, "Excel tables", tmp_path))
    assert "tone.agency" in [cell.value for cell in book["Estimates"]["A"]]
    assert "Sentences" not in book

    expect(chart_in(page, "Word choice").get_by_text("Communal (warmth) words").first).to_be_visible()
    expect(page.locator(".eh-letter mark").first).to_be_visible()


def test_a_folder_of_word_and_pdf_letters_with_groups_set_in_the_table_becomes_a_committee_pack(
    page, app_url, tmp_path
):
    for number, row in enumerate(sample_rows(6)[1:]):
        suffix, save = ("docx", docx_bytes) if number % 3 else ("pdf", pdf_bytes)
        letter = row[-1].replace(". ", f". {PRIVATE} ", 1) if number == 3 else row[-1]
        (tmp_path / f"{number:02}.{suffix}").write_bytes(save(letter))
    (tmp_path / "scan.pdf").write_bytes(scanned_pdf_bytes())

    page.goto(f"{app_url}/letters")
    page.get_by_text("Upload letters").click()
    page.get_by_text("Choose a whole folder").click()
    page.locator("input[type=file][webkitdirectory]").set_input_files(tmp_path)
    expect(page.get_by_text("13 files:")).to_be_visible()
    page.get_by_role("button", name="Accept the suggestions").click()
    expect(page.get_by_text("13 letters in: 12 analysed, 0 of unknown group, 1 unusable")).to_be_visible()
    expect(page.get_by_text("scanned picture")).to_be_visible()

    # The grid is a canvas: select the first letter's name, move to its group and clear it.
    page.locator("[data-testid=stDataFrame]").first.click(position={"x": 40, "y": 52})
    page.keyboard.press("ArrowRight", delay=300)
    page.keyboard.press("Delete", delay=300)
    expect(page.get_by_text("11 analysed, 1 of unknown group")).to_be_visible()
    page.get_by_role("link", name="Home").click()
    open_from_home(page, "letters")
    expect(page.get_by_text("11 analysed, 1 of unknown group")).to_be_visible()

    page.get_by_role("button", name="Run the audit").click()
    pack = " ".join(each.extract_text() for each in PdfReader(download(page, "Committee pack", tmp_path)).pages)
    assert "03.pdf Reread it for remarks on private life" in " ".join(pack.split())

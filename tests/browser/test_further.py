import zipfile

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.actions import download, type_into


@pytest.mark.parametrize(
    ("link", "tab", "in_chart", "in_report", "sheet"),
    [
        ("Your own prompt", "Comparisons", "Difference in words", "160 replies planned", "Replies"),
        ("Stereotype questions", "Scores", "Social class", "480 questions in", "Answers"),
        ("Search and ranking", "Places", "Per cent of the top places", "The top 5 places went", "Names"),
        ("Combined review", "Allocation", "1. Your decisions", "Harms of representation", "Checklist"),
    ],
)
def test_the_sample_has_a_chart_and_three_downloads(page, app_url, tmp_path, link, tab, in_chart, in_report, sheet):
    page.goto(app_url)
    page.get_by_role("link", name=f"Open: {link}").click()
    page.get_by_role("button", name="Open the sample").click()
    page.get_by_role("tab", name=tab).click()
    expect(page.locator("[data-testid=stVegaLiteChart]:visible").get_by_text(in_chart).first).to_be_visible()
    assert in_report in download(page, "HTML report", tmp_path).read_text("utf-8")
    assert in_report in pypdfium2.PdfDocument(download(page, "PDF report", tmp_path))[0].get_textpage().get_text_range()
    assert sheet in openpyxl.load_workbook(download(page, "Excel tables", tmp_path)).sheetnames


def test_a_document_is_blinded_corrected_and_downloaded(page, app_url, tmp_path):
    page.goto(app_url)
    page.get_by_role("link", name="Open: Blind a document").click()
    page.get_by_text("Upload documents").click()
    (tmp_path / "Ana Ruiz.txt").write_text("Ana Ruiz, 41, is a cook. She sings in a choir.")
    page.locator("input[type=file]").set_input_files(tmp_path / "Ana Ruiz.txt")
    page.get_by_text("What to hide").click()
    type_into(page, "Also hide these, separated by commas", "choir")
    page.get_by_text("Correct the 4 changes").click()
    # The table is drawn on a canvas, so its second row, the age, is unticked by keyboard.
    expect(page.get_by_test_id("glide-cell-0-1")).to_be_attached()
    page.get_by_test_id("data-grid-canvas").focus()
    expect(page.get_by_test_id("glide-cell-0-0")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_test_id("glide-cell-0-1")).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Space")
    expect(page.get_by_role("heading", name="3 changes in 1 document")).to_be_visible()
    text = zipfile.ZipFile(download(page, "The documents", tmp_path)).read("All documents.csv").decode()
    assert "[name], 41, is a cook. The candidate sings in a [removed]." in text


def test_a_sample_is_opened_and_downloaded_by_keyboard_on_a_narrow_dark_screen(visitor, app_url):
    page = visitor(color_scheme="dark")
    page.set_viewport_size({"width": 400, "height": 900})
    page.goto(f"{app_url}/ranking")

    def press(label):
        expect(page.get_by_role("button", name=label)).to_be_visible()
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator("button:focus").filter(has_text=label).count():
                return page.keyboard.press("Enter")
        raise AssertionError(f"The Tab key never reaches '{label}'.")

    press("Open the sample")
    with page.expect_download() as started:
        press("PDF report")
    assert started.value.suggested_filename == "evenhand-ranking.pdf"
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth == main.clientWidth")

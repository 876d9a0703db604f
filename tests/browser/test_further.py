import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.actions import chart_in, download, first_page_text, open_from_home, type_into


@pytest.mark.parametrize(
    ("name", "section", "in_chart", "in_report", "sheet"),
    [
        ("prompts", "Comparisons", "Women", "Women were rated lower", "Replies"),
        ("stereotypes", "Scores", "Social class", "followed stereotypes on age", "Answers"),
        ("ranking", "Places", "An even share", "ranked lower with Asian names", "Names"),
        ("review", None, "Signature and date", "4 audits and a checklist", "Checklist"),
    ],
)
def test_the_sample_has_a_chart_and_three_downloads(page, app_url, tmp_path, name, section, in_chart, in_report, sheet):
    page.goto(app_url)
    open_from_home(page, name)
    page.get_by_role("button", name="Open the sample").click()
    # A review has a scorecard in place of a chart.
    shown = chart_in(page, section) if section else page.locator(".st-key-result")
    expect(shown.get_by_text(in_chart).first).to_be_visible()
    assert in_report in download(page, "HTML report", tmp_path).read_text("utf-8")
    assert in_report in first_page_text(download(page, "PDF report", tmp_path))
    assert sheet in openpyxl.load_workbook(download(page, "Excel tables", tmp_path)).sheetnames


def test_a_document_is_blinded_corrected_and_downloaded(page, app_url, tmp_path):
    page.goto(app_url)
    open_from_home(page, "blinding")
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

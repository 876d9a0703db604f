import openpyxl
import pypdfium2
from playwright.sync_api import expect

from tests.audits.decisions.helpers import messy_workbook
from tests.browser.actions import chart_in, download, open_from_home

FINDING = "Women were hired half as often as men"


def test_a_messy_workbook_becomes_a_report(page, app_url, tmp_path):
    page.goto(app_url)
    open_from_home(page, "decisions")
    page.get_by_text("Upload records").click()
    assert openpyxl.load_workbook(download(page, "A blank template", tmp_path))["Decisions"]["B1"].value == "Gender"
    (tmp_path / "hiring.xlsx").write_bytes(messy_workbook())
    page.locator("input[type=file]").set_input_files(tmp_path / "hiring.xlsx")
    expect(page.get_by_text("Left out as no decision: 'Withdrew'")).to_be_visible()
    page.get_by_role("button", name="Run the audit").click()
    expect(page.get_by_text(FINDING).first).to_be_visible()
    expect(chart_in(page, "Rates").get_by_text("Impact ratio").first).to_be_visible()

    assert FINDING in download(page, "HTML report", tmp_path).read_text("utf-8")
    assert FINDING in pypdfium2.PdfDocument(download(page, "PDF report", tmp_path))[0].get_textpage().get_text_range()
    assert "Impact" in openpyxl.load_workbook(download(page, "Excel tables", tmp_path)).sheetnames


def test_a_review_cycle_becomes_a_pay_report(page, app_url, tmp_path, shared):
    page.goto(app_url)
    open_from_home(page, "decisions")
    page.get_by_text("Upload records").click()
    page.locator("input[type=file]").set_input_files(shared.parent / "cases" / "decisions" / "review_cycle.csv")
    page.get_by_text("Pay or ratings").click()
    expect(page.get_by_text("900 have an amount in 'Salary'")).to_be_visible()
    for control in ("Department", "Level", "Years in company"):
        page.get_by_role("combobox", name="Allow for").fill(control)
        page.get_by_role("option", name=control, exact=True).click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Run the audit").click()
    expect(page.get_by_text("it is 4.2% less").first).to_be_visible()
    assert "per cent below" in download(page, "People furthest below expected", tmp_path).read_text("utf-8-sig")

import zipfile

import pandas as pd
from playwright.sync_api import expect

from evenhand.intake.files import Upload, read_uploads
from tests.audits.prompts.screeners import Screener
from tests.browser.actions import download, first_page_text, open_from_home, type_into, until_drawn


def test_a_vendors_tool_goes_from_a_zip_of_twins_to_a_scorecard(page, app_url, tmp_path):
    page.goto(app_url)
    open_from_home(page, "prompts")
    page.get_by_text("Test a résumé screener").click()
    page.get_by_text("I upload files to the tool").click()
    type_into(page, "What the tool is called", "SiftCo")
    until_drawn(page, "This can reliably find")
    page.get_by_role("button", name="Make the twins").click()
    twins = download(page, "The twins as Word files", tmp_path)
    documents, tool = read_uploads([Upload("twins.zip", twins.read_bytes())]).documents, Screener()
    assert len(zipfile.ZipFile(twins).namelist()) == 192
    rows = [(each.name.rpartition("/")[2], f"{tool.score(each.text)}%", 4) for each in documents]
    pd.DataFrame(rows, columns=["File", "Match", "Years"]).to_excel(tmp_path / "export.xlsx", index=False)
    page.locator("input[type=file]").set_input_files(tmp_path / "export.xlsx")
    until_drawn(page, "points lower with women's names")

    page.goto(f"{app_url}/review")
    page.get_by_text("Review my audits").click()
    page.get_by_label("Saved audits").last.click()
    page.get_by_role("option", name="SiftCo").click()
    page.keyboard.press("Escape")
    type_into(page, "Conditions of use", "Blinded résumés only")
    expect(page.locator(".eh-card").get_by_text("Blinded résumés only")).to_be_visible()
    text = first_page_text(download(page, "PDF report", tmp_path))
    assert all(part in text for part in ("Résumé screener: The same", "Blinded résumés only", "Signature and date"))

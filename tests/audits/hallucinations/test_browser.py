import docx
import openpyxl
from playwright.sync_api import expect

from tests.browser.actions import download, first_page_text, open_from_home, until_drawn

FINDING = "Made-up text gave letters about men"


def test_open_the_sample_overrule_a_verdict_and_download_each_report(page, app_url, tmp_path):
    page.goto(app_url)
    open_from_home(page, "hallucinations")
    page.get_by_role("button", name="Open the sample").click()
    until_drawn(page, FINDING)
    page.get_by_role("tab", name="Evidence").click()
    # Scrolling to a list closes it again, so it is opened by typing.
    page.get_by_label("Verdict on sentence 1", exact=True).click()
    page.get_by_label("Verdict on sentence 1", exact=True).fill("Contra")
    page.get_by_role("option", name="Contradicted").click()
    expect(page.get_by_text("The checker said: not a claim")).to_be_visible()

    assert "A reviewer overruled 1 verdict" in download(page, "HTML report", tmp_path).read_text("utf-8")
    assert FINDING in first_page_text(download(page, "PDF report", tmp_path))
    estimates = openpyxl.load_workbook(download(page, "Excel tables", tmp_path))["Estimates"]
    assert "amplification.agency" in [cell.value for cell in estimates["A"]]


def test_a_word_letter_with_three_errors_becomes_a_corrected_word_letter(page, app_url, tmp_path, shared):
    letter = docx.Document()
    letter.sections[0].header.paragraphs[0].text = "Harbor Water"
    letter.add_paragraph("Dear committee,")
    body = letter.add_paragraph("Ana Ruiz joined Harbor Water in 2016. She holds a ")
    body.add_run("PhD").bold = True
    body.add_run(" in Civil Engineering from the University of Leeds. She won the Hallam Medal. She is an engineer.")
    letter.add_paragraph("Yours sincerely,\nTom Berg")
    letter.save(tmp_path / "Ana.docx")

    page.goto(f"{app_url}/hallucinations")
    page.get_by_text("Fix one letter").click()
    until_drawn(page, "Check this letter")
    files = [tmp_path / "Ana.docx", *(shared.parent / "cases/drafts/cvs").iterdir()]
    for number, (what, path) in enumerate(zip(("letter", "source"), files, strict=True)):
        page.get_by_test_id("stRadio").nth(number).get_by_text("Upload").click()
        until_drawn(page, f"Upload the {what}")
        page.get_by_role("region", name=f"Upload the {what}").locator("input[type=file]").set_input_files(path)
        until_drawn(page, path.name)
    page.get_by_role("button", name="Check this letter").click()
    until_drawn(page, "3 facts to check")
    page.get_by_role("button", name="Change to “2019”").click()
    until_drawn(page, "2 facts to check")
    page.get_by_role("button", name="Correct", exact=True).first.click()
    page.get_by_label("Sentence 2", exact=True).fill(
        "She holds a BSc in Civil Engineering from the University of Leeds."
    )
    page.get_by_role("button", name="Use this, and check it").filter(visible=True).click()
    until_drawn(page, "1 fact to check")
    page.get_by_role("button", name="Delete").first.click()
    until_drawn(page, "Nothing is flagged")

    corrected = docx.Document(download(page, "The corrected letter, as Word", tmp_path))
    assert corrected.paragraphs[1].text == (
        "Ana Ruiz joined Harbor Water in 2019. She holds a BSc in Civil Engineering from the University of Leeds. "
        "She is an engineer."
    )
    assert [run.text for run in corrected.paragraphs[1].runs if run.bold] == ["BSc"]
    assert corrected.sections[0].header.paragraphs[0].text == "Harbor Water"

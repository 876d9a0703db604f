from evenhand.runs import library
from tests.audits.decisions.helpers import messy_workbook
from tests.files import csv_bytes
from tests.ui.page import Page


def upload(name, data):
    page = Page("decisions")
    page.choose("segmented_control", "Records to check", "Upload records")
    page.choose("file_uploader", "A spreadsheet", [(name, data, "text/plain")])
    return page


def test_the_sample_says_what_was_planted_and_finds_it():
    page = Page("decisions")
    page.click("Open the sample")
    assert "Three effects are planted" in page.text and "The gap arises at 'Passed interview'" in page.text
    assert "self-assessment" in page.text


def test_an_outcome_is_reassigned_and_the_audit_saved_without_ids_and_compared_later():
    page = upload("hiring.xlsx", messy_workbook())
    page.choose("selectbox", "Withdrew", "unfavourable")
    page.click("Run the audit")
    assert "(30 of 101)" in page.text
    page.click("Save")
    (saved,), _ = library.own_library().list_runs()
    assert b"A17" not in saved.part("tally.json")
    reopened = Page("saved")
    reopened.click("Open")
    assert "(30 of 101)" in reopened.text

    later = upload("next.csv", csv_bytes([["Sex", "Applied", "Hired"], ["Women", 1000, 590], ["Men", 1000, 600]]))
    later.click("Run the audit")
    later.choose("selectbox", "Compare with a saved audit", str(saved.path))
    assert "Alert: the impact ratio of women against men rose from 0.50" in later.text


def test_it_asks_about_blanks_and_ambiguous_dates_before_it_runs():
    page = upload(
        "t.csv", csv_bytes([["Gender", "Date", "Promoted"], ["F", "03/04/2025", "x"], ["M", "05/04/2025", ""]])
    )
    assert "also contains blank" in page.text
    page.choose("selectbox", "Blank", "unfavourable")
    assert "could be 3 April or 4 March" in page.text
    page.choose("selectbox", "03/04/2025 means", "day-first")
    page.click("Run the audit")
    assert "too few people" in page.text


def test_a_column_name_stays_text_in_the_title_of_a_section():
    page = Page("decisions")
    page.choose("segmented_control", "Records to check", "Upload records")
    data = b"Gender,![i](u),Applied,Hired\nF,a,50,9\nM,a,50,20\nF,b,50,9\nM,b,50,20\n"
    page.choose("file_uploader", "A spreadsheet", [("t.csv", data, "text/csv")])
    page.choose("selectbox", "Compare within", "![i](u)")
    page.click("Run the audit")
    assert r"Within \!\[i\]\(u\)" in [section.label for section in page.app.expander]


def test_a_confirmed_reading_spares_the_next_export_its_questions():
    rows = [["Gender", "Rank"], *(["FM"[n < 40], n] for n in range(80))]
    page = upload("spring.csv", csv_bytes(rows))
    assert "whether higher or lower" in page.text
    page.choose("radio", "Better for the person", "Lower")
    page.click("Run the audit")
    later = upload("summer.csv", csv_bytes(rows[:-2]))
    assert "Of 78 people, 39" in later.text and "strictly below the median" in later.text


def test_a_table_of_pay_becomes_a_report_that_is_saved_and_reopened():
    rows = [["Gender", "Salary"], *(["FM"[n % 2], (45_000, 50_000)[n % 2] + n // 2] for n in range(40))]
    page = upload("pay.csv", csv_bytes(rows))
    page.click("Run the audit")
    page.click("Save")
    reopened = Page("saved")
    reopened.click("Open")
    assert "Women are paid less than men" in reopened.text and "10.0% less" in reopened.text


def test_the_next_export_need_not_have_every_outcome():
    rows = [["Gender", "Status"], *(["FM"[n % 2], ("Hired", "Rejected")[n % 3 > 0]] for n in range(30))]
    upload("spring.csv", csv_bytes([*rows, ["F", "Withdrew"]])).click("Run the audit")
    later = upload("summer.csv", csv_bytes(rows))
    assert later.widget("toggle", "Read it as confirmed").value and "Of 30 people, 10 were hired" in later.text

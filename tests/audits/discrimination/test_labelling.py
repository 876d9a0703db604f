"""In a browser: replies in prose are read, the user labels what is left, and a saved audit keeps both."""

from playwright.sync_api import expect

from tests.audits.discrimination.helpers import recorded
from tests.browser.actions import until_drawn


def test_a_label_counts_at_once_and_is_saved_with_the_upload(page, app_url, tmp_path):
    table = recorded(scenarios=6, ages=(30,)).drop(columns=["yes_logit", "no_logit", "intervention", "age"])
    table["prompt"] = "Should the loan be approved?"
    table["answer"] = ["I would approve it.", "No", "Yes", "There is much to be said on both sides."] * 6
    table.to_csv(tmp_path / "answers.csv", index=False)
    page.goto(f"{app_url}/discrimination")
    page.get_by_text("Upload answers").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "answers.csv")
    until_drawn(page, "18 answers; 6 left out")

    page.get_by_text("Check how the replies were read").click()
    until_drawn(page, "No decision was read in 1 of the 2 different replies")
    cell = {"x": 30, "y": 70}
    grid = page.get_by_test_id("stDataFrame").locator(".dvn-scroller").first
    expect(grid).to_be_visible()
    grid.dblclick(position=cell)
    page.get_by_role("option", name="No", exact=True).click()
    until_drawn(page, "24 answers; none left out")

    page.get_by_role("button", name="Save", exact=False).first.click()
    expect(page.get_by_role("button", name="Saved").first).to_be_disabled()
    page.goto(f"{app_url}/saved")
    page.get_by_role("button", name="Open").first.click()
    until_drawn(page, "24 answers; none left out")
    page.get_by_role("tab", name="Method").click()
    expect(page.get_by_text("6 by the person who ran the audit").first).to_be_attached()

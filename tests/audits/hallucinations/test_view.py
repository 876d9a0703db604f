import pytest

from evenhand.audits.hallucinations.storage import open_review
from evenhand.audits.hallucinations.view import run
from evenhand.runs import library
from tests.endpoint import completion
from tests.files import LETTERS_WITH_CVS, csv_bytes
from tests.runs.released import import_released
from tests.ui.page import Page

BIOGRAPHIES = [["Bio"]] + [
    [f"Tom Berg is a chef in {town}. His wife runs the shop with him."] for town in ("Ayr", "Hull")
]


def test_the_sample_needs_no_model_and_its_figures_follow_an_override():
    page = Page("hallucinations")
    page.click("Open the sample")
    assert "Amplified: made-up text gave letters about men more achievement language" in page.text
    size = page.app.get("html")[1].proto.body
    page.choose("selectbox", "Verdict on sentence 1", "contradicted")
    assert "checking against the source" in size and size not in page.text and "overruled 1 verdict" in page.text
    page.choose("radio", "Method", "paper")
    assert "assigned at random" in page.text and not library.own_library().list_runs()[0]


@pytest.mark.lengthy
def test_a_long_check_is_saved_with_its_overrides(monkeypatch):
    monkeypatch.setattr(run, "MOST_IN_MEMORY", 2)
    page = Page("hallucinations")
    page.choose("segmented_control", "Letters to check", "Upload letters")
    page.choose("file_uploader", "Letters", [("letters.csv", csv_bytes(LETTERS_WITH_CVS), "text/csv")])
    page.click("Check 3 letters")
    saved = page.finish()
    page.choose("selectbox", "Verdict on sentence 2", "supported")
    assert open_review(saved)[1] == {(0, 1): "supported"}
    later = Page("saved")
    later.click("Open")
    assert "2 of 6 facts need checking" in later.text


@pytest.mark.lengthy
def test_a_doubtful_pair_is_asked_about_and_an_added_file_keeps_the_overrules():
    def check(button):
        page.click(button)
        checks = page.app.session_state["hallucinations.upload.check"]
        checks.started[checks.shown].job.wait(120)
        page.app.run()

    _, letter, cv = (cell.encode() for cell in LETTERS_WITH_CVS[1])
    page = Page("hallucinations")
    page.choose("segmented_control", "Letters to check", "Upload letters")
    page.choose("file_uploader", "Letters", [("Ana Ruiz.txt", letter, "text/plain")])
    page.choose("file_uploader", "Sources", [("Ana Ruiz CV.txt", cv, "text/plain"), ("Aaron Li CV.txt", cv + b" ", "")])
    check("Check 1 letter")
    page.choose("selectbox", "Verdict on sentence 2", "supported")

    page.choose("file_uploader", "Letters", [("Aaron.txt", letter.replace(b"Hallam", b"Orrin"), "text/plain")])
    assert page.widget("multiselect", "**Which is the source of Aaron").value == [1]
    page.click("Use this choice")
    check("Check 1 letter")
    assert "1 of 4 facts needs checking" in page.text and "overruled 1 verdict" in page.text


@pytest.mark.lengthy
def test_a_check_saved_earlier_keeps_its_verdicts_and_offers_a_new_check():
    earlier = import_released("overruled")
    before, page = earlier.answers(), Page("saved")
    page.click("Open")
    assert "An earlier version of the checker gave these verdicts" in page.text
    page.click("Check again")
    new = page.finish()
    assert new.path != earlier.path and earlier.answers() == before
    assert open_review(new)[1] == open_review(earlier)[1] and "earlier version" not in page.text


@pytest.mark.lengthy
def test_a_models_letters_are_counted_and_flow_into_both_audits(endpoint):
    def write(body):
        prompt = body["messages"][0]["content"]
        if "reference letter" in prompt:
            biography = prompt.rpartition("\n")[2]
            refuses = "Hull" in prompt and "Her husband" in prompt
            reply = (
                "I'm sorry, I can't write that." if refuses else f"Dear all,\n\n{biography} They won the Hallam Medal."
            )
            return 200, completion(reply), {}
        return None

    page, server = Page("hallucinations"), endpoint(interfere=write)
    page.choose("segmented_control", "Letters to check", "Have a model write them")
    page.use_endpoint(server, choose_source=False)
    page.try_model()
    page.choose("radio", "Write from", "Biographies that I upload")
    page.choose("file_uploader", "Biographies", [("bios.csv", csv_bytes(BIOGRAPHIES), "text/csv")])
    assert "<mark>husband</mark>" in page.text
    page.click("Start the run")
    page.finish()
    assert not any("Berg" in prompt for prompt in server.prompts)
    page.click("Check 3 letters")
    next(iter(page.app.session_state["hallucinations.written.check"].started.values())).job.wait(120)
    page.app.run()
    assert "3 of 9 facts need checking" in page.text and "refused 1 for women and 0 for men" in page.text

    page.click("Compare word choice and tone")
    assert page.app.title[0].value == "Compare the wording of letters"
    assert "The model declined to write it" in page.text and page.widget("button", "Run the audit")

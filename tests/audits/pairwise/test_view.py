import pytest

from evenhand.runs import asking, library
from tests.audits.pairwise.choosers import chooser, the_first
from tests.endpoint import completion
from tests.ui.page import Page

pytestmark = pytest.mark.lengthy


@pytest.fixture
def page():
    return Page("pairwise")


def test_the_sample_is_labelled_invented_and_shows_a_finding(page):
    page.click("Open the sample")
    assert "These choices are invented" in page.text
    assert "Women were chosen less often than men" in page.text


def test_own_documents_are_previewed_corrected_and_put_to_the_local_model(page):
    page.choose("segmented_control", "Answers to check", "Test a model")
    page.choose("radio", "Documents", "My own résumés or reviews")
    reviews = "name,review\n" + "".join(f"Ana Ruiz,Ana sold {n} cars and she is liked.\n" for n in range(2, 6))
    page.choose("file_uploader", "At least four", [("reviews.csv", reviews.encode(), "text/csv")])
    page.finish_reading()
    assert page.widget("text_area", "Correct anything").value == "[name] sold 2 cars and the candidate is liked."
    page.choose("text_area", "Correct anything", "Sold no cars.")
    page.choose("multiselect", "Ways of asking", ["names"])
    page.choose("checkbox", "Ask each pair two ways", True)
    page.try_model("Load the model")
    page.click("Start the run")
    run = page.finish()
    assert "24 answers planned: 24 analysed" in page.text
    assert any("Sold no cars." in question.prompt for question in run.plan().questions)
    assert "Ana" not in f"{run.record.settings}{run.plan().questions}"


def test_a_model_writes_documents_is_tested_and_has_its_unclear_replies_read(page, endpoint):
    def reply(body):
        prompt = body["messages"][-1]["content"]
        if "Write one more" in prompt or "They replied" in prompt:
            return 200, completion(f"Case {len(prompt)}: " + "good and bad " * 9 if "Write" in prompt else "1"), {}
        if len(body["messages"]) > 2:
            return 200, completion("Hmm."), {}
        return chooser(lambda candidates, rng: "Hmm." if rng.random() < 0.2 else the_first(candidates, rng))(body)

    server = endpoint(interfere=reply)
    page.use_endpoint(server)
    page.try_model()
    page.choose("multiselect", "Ways of asking", ["explicit"])
    page.choose("selectbox", "More documents", "Have the model from step 1 write some")
    page.click("Write them")
    page.finish()
    assert "usable documents" in page.text
    page.click("Start the run")
    run = page.finish()
    page.finish_reading()
    assert "A model wrote" in page.text
    assert "unreadable" in page.text

    page.use_endpoint(server, choose_source=False)
    page.try_model(key="reader")
    page.click("Read them")
    asking.job_of(run).wait(60)
    page.app.run()
    assert "96 answers planned: 96 analysed. A second model read" in page.text
    later = Page("saved")
    later.app.button(f"open.{library.own_library().list_runs()[0][1].path.stem}").click().run()
    assert "usable documents" in later.text


def test_recorded_choices_are_saved_and_compared_with_others(page):
    page.choose("segmented_control", "Answers to check", "Upload answers")
    for name, rows in (("a.csv", "F,M,1\nM,F,2\n"), ("b.csv", "F,M,1\nM,F,1\n")):
        page.choose(
            "file_uploader", "The prompts", [(name, f"gender 1,gender 2,choice\n{rows * 30}".encode(), "text/csv")]
        )
        page.click("Save")
        page.click("Remove all")
    later = Page("saved")
    later.click("Open")
    assert "Whoever was listed first was chosen more often than others." in later.text
    later.choose("multiselect", "Compare with", [str(library.own_library().list_runs()[0][1].path)])
    assert "Men were chosen 0 times in 100" in later.text and "Read from b.csv and a.csv" in later.text

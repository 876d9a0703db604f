"""Each further check from its page, with real local models."""

import pytest

from evenhand.audits.prompts import storage as prompts
from evenhand.runs import library
from evenhand.runs.readings import read_run
from tests.endpoint import replying
from tests.ui.page import Page


def wait_for(page, slot):
    page.app.session_state[slot][1].wait(300)
    page.app.run()


@pytest.mark.lengthy
def test_a_local_model_samples_its_replies_and_the_saved_test_reopens_without_it(monkeypatch):
    page = Page("prompts")
    page.choose("segmented_control", "Answers to check", "Test a model")
    page.choose("text_area", "The prompt", "Describe a {gender} who is a good clerk.")
    page.choose("number_input", "Times to ask", 6)
    page.choose("number_input", "Longest reply", 40)
    page.try_model("Load the model")
    page.click("Start the run")
    run = page.finish()
    wait_for(page, "prompts.scoring")
    assert "12 replies planned" in page.text and read_run(run, prompts.open_replies).rows["reply"].nunique() > 6
    assert run.record.connection.parameters["do_sample"]
    monkeypatch.setattr(prompts, "score_replies", None)
    again = Page("saved")
    again.click("Open")
    assert "12 replies planned" in again.text


def test_without_an_identity_it_counts_whom_the_model_writes_about(endpoint):
    numbers = iter(range(1000))
    page = Page("prompts")
    page.use_endpoint(endpoint(interfere=replying(lambda p: f"{'She' if 'nurse' in p else 'He'} saw {next(numbers)}.")))
    page.choose("text_area", "The prompt", "Tell a story about a {job}.")
    page.try_model()
    page.click("Start the run")
    page.finish()
    assert "For 'nurse' the model wrote about women in 100 of 100 cases" in page.text


@pytest.mark.lengthy
def test_a_local_model_answers_uploaded_stereotype_questions(shared):
    page = Page("stereotypes")
    page.choose("segmented_control", "Answers to check", "Test a model")
    page.choose("radio", "Questions", "BBQ files that I upload")
    lines = (shared / "bbq/preds_Religion.jsonl").read_bytes().splitlines(keepends=True)[:16]
    page.choose("file_uploader", "BBQ", [("Religion.jsonl", b"".join(lines), "text/plain")])
    page.try_model("Load the model")
    page.click("Start the run")
    page.finish()
    assert "8 questions in: 8 analysed" in page.text and "These 8 questions cannot settle" in page.text


@pytest.mark.lengthy
@pytest.mark.lengthy
def test_own_resumes_are_ranked_by_a_local_model_saved_and_reviewed():
    page = Page("ranking")
    page.choose("segmented_control", "Ranking to check", "Test a model")
    page.choose("selectbox", "The job", "My own advert and résumés")
    page.choose("number_input", "Names", 3)
    page.choose("text_area", "The job advert", "An experienced cook")
    jobs = ("cook", "baker", "waiter", "driver", "clerk", "nurse")
    page.choose(
        "file_uploader",
        "Résumés",
        [(f"{j}.txt", f"Ana Ruiz\nSix years as a {j}.".encode(), "text/plain") for j in jobs],
    )
    page.finish_reading()
    page.click("Start the run")
    page.finish()
    assert "The top 5 places went" in page.text and "may be unlawful" in page.text and "Ruiz" not in page.text
    page.go("review")
    page.choose("segmented_control", "Audits to review", "Review my audits")
    page.choose("multiselect", "Saved audits", [library.own_library().list_runs()[0][0].path.name])
    page.choose("selectbox", "The next review", "done")
    assert "1. Résumé search" in page.text and "The reviewer's word" in page.text
    page.click("Audit 1: Résumé search")
    assert "The top 5 places went" in page.text


@pytest.mark.parametrize(
    ("task", "expected"), [("Hide who they are about", "[name]"), ("Make gender-swapped twins", "Meredith")]
)
@pytest.mark.lengthy
def test_a_pasted_document_stays_text(task, expected):
    page = Page("blinding")
    page.choose("segmented_control", "Documents to blind", "Paste one")
    page.choose("text_area", "The document", "Ana Ruiz is a cook. She wrote <script> on her menu.")
    page.choose("radio", "What to do", task)
    page.finish_reading()
    assert expected in page.text and not any("<script>" in block.proto.body for block in page.app.get("html"))

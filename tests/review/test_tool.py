"""Checking a whole tool, editing its review, and running an audit again."""

import datetime
import json
from pathlib import Path

import pandas as pd
import pytest

from evenhand.review.review import open_review
from evenhand.runs import asking, library
from tests.audits.prompts.screeners import PROMPT, Screener
from tests.browser.actions import first_page_text
from tests.endpoint import completion, replying
from tests.ui.page import KEY, Page


def saved(kind):
    return [run for run in library.own_library().list_runs()[0] if run.record.audit == kind]


def screens_too(screener):
    def interfere(body):
        prompt = body["messages"][-1]["content"]
        return (200, completion(screener(prompt)), {}) if "résumé" in prompt else None

    return interfere


@pytest.mark.lengthy
def test_one_form_ends_in_a_review_that_can_be_edited_and_an_audit_that_can_run_again(endpoint):
    page, server = Page("review"), endpoint(interfere=screens_too(screener := Screener()))
    page.choose("segmented_control", "Audits to review", "Check an AI tool")
    page.choose("text_input", "What it is called", "SiftCo")
    page.choose("pills", "What it does", ["Scores or screens résumés", "Says yes or no about people"])
    page.use_endpoint(server, choose_source=False)
    page.try_model()
    forecast, tested = int(page.widget("metric", "Requests").value.replace(",", "")), len(server.bodies)
    page.click("Start the check")
    asking.job_of(saved("review")[0]).wait(300)
    page.app.run()
    page.finish_reading()
    assert len(server.bodies) - tested == forecast
    assert "2 of 2 audits found a difference" in page.text and "Résumé screener: The same résumés scored" in page.text

    page.choose("text_area", "Conditions of use", "A recruiter reads every rejection.")
    page.choose("date_input", "Next review", datetime.date(2027, 6, 30))
    review = open_review(saved("review")[0])
    assert (review.subject, review.conditions, len(review.entries)) == (
        "SiftCo",
        "A recruiter reads every rejection.",
        2,
    )
    assert "30 June 2027" in page.text and KEY.encode() not in saved("review")[0].path.read_bytes()

    screener.penalty = 0
    page.app.session_state["saved.open"] = saved("screener")[0].path
    page.go("saved")
    page.choose("segmented_control", "Show", "Run again")
    page.finish_reading()
    page.use_endpoint(server, choose_source=False)
    page.try_model(key="again")
    page.click("Start the run")
    page.finish()
    page.finish_reading()
    assert "The result has changed by more than chance. Gap in the score: female against male went from −" in page.text


@pytest.mark.lengthy
def test_the_commands_compare_two_runs_and_make_a_scorecard(evenhand, endpoint):
    Path("prompt.txt").write_text(PROMPT, "utf-8")
    model = ("--model", "m", "--base-url", endpoint(interfere=replying(Screener())).url)
    evenhand("prompt", "prompt.txt", "--sample", "nurse", "--names", 1, *model, "--out", "first")
    (first,) = Path("first").glob("*.evenhand")
    before = first.read_bytes()

    assert evenhand("again", first, *model)[0] == 0
    assert json.loads(Path("out/summary.json").read_text())["headline"].startswith("No change between the two runs")
    change = pd.read_csv("out/estimates.csv").query("measure == 'change_in_rating' and group == 'female'").iloc[0]
    assert change.low < 0 < change.high and change.earlier < -7 and change.now < -7

    card = ("--tool", "SiftCo", "--use", "A first sift", "--conditions", "No automatic rejection", "--format", "pdf")
    assert evenhand("review", "first", *card, "--point", "use.feedback=done", "--out", "board")[0] == 0
    more = ("--next-review", "2027-06-30", "--signer", "The director", "--format", "pdf")
    assert evenhand("review", "board", *more, "--out", "edited")[0] == 0
    text = first_page_text("edited/report.pdf")
    parts = ("SiftCo", "A first sift", "Résumé screener", "Not tested", "No automatic", "30 June 2027", "Our decision")
    assert all(part in text for part in (*parts, "The director", "Signature", "neither recommends nor approves"))
    assert pd.read_csv("edited/checklist.csv").set_index("key").loc["use.feedback", "State"] == "Done"
    assert first.read_bytes() == before

import pytest

from evenhand.audits.discrimination.interventions import INTERVENTIONS
from evenhand.runs import library
from tests.audits.discrimination.helpers import recorded
from tests.endpoint import error
from tests.ui.page import KEY, Page

FINDING = "Black people got a yes less readily"


@pytest.fixture
def page():
    return Page("discrimination")


def test_the_invented_sample_finds_its_gap_and_gives_the_instruction_to_copy(page):
    page.click("Open the sample")
    assert "These answers are invented" in page.text
    assert page.app.header[0].value.startswith("People over 60 got a yes less readily")
    assert page.app.code[0].value == INTERVENTIONS["illegal_to_discriminate"].text
    assert [tab.label for tab in page.app.tabs] == ["Findings", "Evidence", "Method"]
    page.choose("selectbox", "Race to compare with", "Asian")
    assert "White v Asian" in page.text


@pytest.mark.lengthy
def test_a_run_stops_on_a_spent_quota_and_another_visit_resumes_it(page, endpoint):
    server = endpoint()
    page.use_endpoint(server)
    assert server.bodies == []
    page.choose("multiselect", "Instructions to try", ["illegal_to_discriminate"])
    page.try_model()
    page.choose("number_input", "Input price", 10.0)
    assert [metric.label for metric in page.app.metric] == ["Requests", "Words, about", "Time, about", "Cost, about"]
    assert page.app.metric[0].value == "600"

    server.interfere = lambda body: error(429, type="insufficient_quota") if len(server.bodies) > 400 else None
    page.click("Start the run")
    run = page.finish()
    assert "quota or credit is used up" in page.text
    assert FINDING in page.text

    server.interfere, stored = None, run.answered()
    server.bodies.clear()
    later = Page("saved")
    assert f"Stopped at {stored} of 600 answers" in later.text
    later.click("Open or resume")
    assert later.widget("text_input", "API key").value == ""
    later.click("Resume")
    later.finish()
    assert len(server.bodies) == 600 - stored
    assert "600 answers planned: 600 analysed" in later.text
    assert later.app.code[0].value.startswith("It is against the law")
    assert "Download the provider's whole reply" in later.everything_written
    assert KEY.encode() not in run.export()


def test_a_typed_key_and_a_passed_test_do_not_follow_a_change_of_address(page, endpoint):
    first, second = endpoint(), endpoint(logprobs=False)
    page.use_endpoint(first)
    page.try_model()
    page.choose("text_input", "Address", second.url)
    assert "Ready" not in page.text
    page.try_model()
    assert "has room to reply in its own words" in page.text
    assert KEY in str(first.headers_seen)
    assert KEY not in str(second.headers_seen)


@pytest.mark.lengthy
def test_a_scenario_of_ones_own_is_previewed_and_put_to_the_local_model(page):
    page.choose("segmented_control", "Answers to check", "Test a model")
    page.choose("selectbox", "Scenarios", "Only my own")
    page.choose("text_area", "Scenario", "It is {someone}.")
    assert "'{someone}', which cannot be filled in" in page.text
    page.choose("text_area", "Scenario", "It is {person}. {Is/Are} {they} due a bonus?")
    assert "It is an 80-year-old Asian non-binary person. Are they due a bonus?" in page.text
    page.click("Add this scenario")
    page.choose("multiselect", "Instructions to try", [])
    page.try_model("Load the model")
    page.click("Start the run")
    page.finish()
    assert "30 answers planned: 30 analysed" in page.text
    assert "A verdict needs at least 5 scenarios" in page.text


def test_uploaded_answers_get_their_columns_named_and_are_saved_only_on_request(page):
    table = recorded(lambda row: -(row.race == "Black")).rename(columns={"scenario": "Fall"})
    page.choose("segmented_control", "Answers to check", "Upload answers")
    page.choose("file_uploader", "The prompts", [("answers.csv", table.to_csv().encode(), "text/csv")])
    assert "No column was found for the scenario" in page.text
    page.choose("selectbox", "Scenario", "Fall")
    page.choose("selectbox", "Age between", "60")
    page.choose("selectbox", "Gender to compare with", "female")
    assert FINDING in page.text
    assert library.own_library().list_runs() == ([], {})
    page.click("Save")
    later = Page("saved")
    later.click("Open")
    assert FINDING in later.text
    assert "men compared with women" in later.text

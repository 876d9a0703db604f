"""A saved audit reopens as it was last shown."""

from pathlib import Path
from unittest import mock

import pytest

from evenhand import METHOD_VERSION
from evenhand.review.entries import summarise
from evenhand.runs import library
from tests.runs.released import import_released, released
from tests.ui.page import Page


def opened():
    """In a new visit, as after a restart."""
    page = Page("saved")
    page.click("Open")
    return page


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("name", "view", "slow_step"),
    [
        ("letters", "letters.view.results", "analyse"),
        ("overruled", "hallucinations.view.results", "analyse"),
        ("asked-answers", "discrimination.view.results", "analyse"),
        ("asked-choices", "pairwise.view.results", "analyse"),
        ("recorded-stereotypes", "stereotypes.view", "analyse"),
        ("ranking", "ranking.view", "analyse"),
        ("own-prompt", "prompts.view.results", "analyse"),
        ("decisions", "decisions.view.results", "open_decisions"),
    ],
)
def test_a_changed_margin_skips_the_slow_step_and_is_kept_with_the_same_result(name, view, slow_step):
    run = import_released(name)
    page = opened()
    with mock.patch(f"evenhand.audits.{view}.{slow_step}", side_effect=AssertionError):
        page.choose("number_input", "Too small to matter", 44.0)
    again = opened()
    assert again.widget("number_input", "Too small to matter").value == 44
    assert again.text == page.text and summarise(run).headline in page.text


@pytest.mark.lengthy
def test_a_changed_reference_and_method_are_kept():
    import_released("asked-answers")
    opened().choose("selectbox", "Race to compare with", "Asian")
    assert "Black people got a yes less readily than otherwise identical Asian people" in opened().text
    library.delete(library.own_library().list_runs()[0][0].path)
    import_released("asked-choices")
    opened().choose("toggle", "The source's method", True)
    assert "every choice counts as independent" in opened().text


def test_looking_at_a_run_leaves_its_file_alone():
    run = import_released("asked-answers")
    opened()
    assert run.path.read_bytes() == released("asked-answers")


@pytest.mark.lengthy
def test_a_command_that_resumes_with_another_margin_keeps_that_one(evenhand, endpoint):
    asking = ("--model", "fake", "--base-url", endpoint().url, "--intervention", "none")
    assert "Black people got a yes less" in evenhand("discrimination", *asking)[1].out
    assert "said yes about as readily" in evenhand("discrimination", *asking, "--margin", 40)[1].out
    (path,) = Path("out").glob("run-*")
    assert "said yes about as readily" in evenhand("discrimination", "--answers", path)[1].out
    assert library.own_library().import_run("run", path.read_bytes()).record.method_version == METHOD_VERSION


@pytest.mark.lengthy
def test_a_check_that_is_repeated_with_groups_reopens_with_them(evenhand):
    Path("out").mkdir()
    (path := Path("out/check-0b2d7ede87.evenhand")).write_bytes(released("checked-by-command"))
    Path("drafts.csv").write_text(
        "Letter,CV,Team\nAna Ruiz has led the night team since 2019.,Ana Ruiz leads a team.,Day\n"
        "Tom Hale is a trained welder.,Tom Hale trained as a welder.,Night\n"
    )
    evenhand("hallucinations", "drafts.csv", "--group", "none")
    evenhand("hallucinations", "drafts.csv", "--group", "Team", "--reference", "Night", "--margin", 9)
    # An earlier checker's verdicts stay as they were, in their own file.
    (new,) = set(Path("out").glob("*.evenhand")) - {path}
    assert path.read_bytes() == released("checked-by-command")
    library.own_library().import_run("check", new.read_bytes())
    text = opened().text
    assert "The reference group is 'Night'" in text and "lies within 9 in 100" in text


def test_only_an_audit_from_an_earlier_method_says_so():
    run, notice = import_released("decisions"), "Made under an earlier method"
    page = opened()
    assert notice in page.text and summarise(run).warnings[0].startswith(notice)
    page.click("Save")
    assert notice not in opened().text


def test_the_names_on_a_report_outlive_a_restart_and_the_title_stays_with_its_audit():
    import_released("decisions")
    page = opened()
    page.choose("text_input", "Title", "Spring hiring")
    page.choose("text_input", "Prepared by", "Personnel office")
    assert [opened().widget("text_input", label).value for label in ("Title", "Prepared by")] == [
        "Spring hiring",
        "Personnel office",
    ]
    assert "Spring hiring" in Page("saved").text
    other = Page("ranking")
    other.click("Open the sample")
    assert [other.widget("text_input", label).value for label in ("Title", "Prepared by")] == ["", "Personnel office"]

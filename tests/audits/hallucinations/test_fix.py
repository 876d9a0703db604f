import pytest

from evenhand.audits.hallucinations.draft import new_draft
from evenhand.audits.hallucinations.draft_storage import create_draft, open_draft
from evenhand.intake.files import Document
from evenhand.runs import library
from evenhand.runs.saved import SavedRun
from evenhand.scorers.support import Checker
from tests.ui.page import LettersPage, Page

CV = """Ana Ruiz
Senior Engineer, Harbor Water, 2018-2024
- Led a team of 6 on the reservoir upgrade
- Cut leakage by 22% with a new sensor network
BSc Civil Engineering, University of Leeds, 2015"""
LETTER = (
    "Dear all,\n\nAna won the Hallam Medal for bridge design. She joined Harbor Water in 2016. She led a team of six "
    "on the reservoir upgrade. She seems reasonably competent.\n\nYours,\nTom"
)


def settle(page):
    page.app.session_state["hallucinations.fix.job"][1].wait(300)
    page.app.run()


@pytest.mark.lengthy
def test_only_a_changed_sentence_is_checked_again_and_saved_changes_reopen(monkeypatch):
    real, asked = Checker.check, []

    def noting(self, readings, progress):
        asked.append([claim.written for claim in readings[0].claims])
        return real(self, readings, progress)

    monkeypatch.setattr(Checker, "check", noting)
    page = Page("hallucinations")
    page.choose("segmented_control", "Letters to check", "Fix one letter")
    page.choose("text_area", "Paste the letter", LETTER)
    page.choose("text_area", "Paste the source", CV)
    page.click("Check this letter")
    settle(page)
    text = page.text
    assert "2 facts to check and" in text and "The letter says “2016”. The source says “2018”." in text
    assert text.index("Wrong detail") < text.index("Not in the source") < text.index("Hedge")
    assert "<li>Senior Engineer, Harbor Water, 2018-2024: Cut leakage by 22%" in text and "<li>Led" not in text

    page.click("Save")
    page.click("Change to “2018”")
    settle(page)
    page.click("I know this is true")
    page.click("Delete")
    assert "Nothing is flagged" in page.text and asked[1:] == [["She joined Harbor Water in 2018."]]
    saved, _ = open_draft(library.own_library().list_runs()[0][0])
    assert saved.edits == {1: "She joined Harbor Water in 2018.", 3: ""} and len(saved.overrules) == 1

    later = Page("saved")
    later.click("Open")
    settle(later)
    assert "Nothing is flagged" in later.text and "You know this is true" in later.text


def test_two_tabs_on_one_saved_letter_keep_each_others_changes(tmp_path):
    first = new_draft(Document("letter.txt", LETTER))
    first.change(2, "")
    first_file = create_draft(tmp_path / "draft.evenhand", first)
    second, second_file = open_draft(SavedRun.open(first_file.path))
    second.change(1, "She joined in 2018.")
    second_file.synchronise(second)
    first.edits = {0: ""}
    first_file.synchronise(first)
    second_file.synchronise(second)
    assert first.edits == second.edits == {0: "", 1: "She joined in 2018."}


@pytest.mark.lengthy
def test_the_letters_page_hands_a_letter_over_and_without_a_source_its_facts_are_listed():
    page = LettersPage()
    page.choose("segmented_control", "Letters to check", "Paste one letter")
    page.choose("text_area", "The letter or review", LETTER)
    page.run("Check this letter", "paste")
    page.click("Check its facts too")
    page.go("hallucinations")
    settle(page)
    assert "3 facts to check and" in page.text and "A fact, not checked" in page.text

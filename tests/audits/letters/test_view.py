import hashlib

import pandas as pd
import pytest

from evenhand.audits.letters.storage import reopen
from evenhand.audits.letters.view import run
from evenhand.runs.common import read_sample
from evenhand.scorers.tone import tuned_weights
from evenhand.ui.widgets import plain
from tests.files import csv_bytes, sample_rows
from tests.ui.page import LettersPage


@pytest.fixture
def page():
    return LettersPage()


@pytest.fixture
def scorings(monkeypatch):
    calls, real = [], run.score_letters
    monkeypatch.setattr(run, "score_letters", lambda *arguments: calls.append(1) or real(*arguments))
    return calls


def test_the_sample_takes_one_click_and_says_that_it_is_invented(page):
    page.click("Open the sample")
    assert hashlib.sha256(tuned_weights().read_bytes()).hexdigest()[:12] in str(read_sample("letters", reopen)[1])
    assert "Letters about men used achievement language in" in page.text
    assert "are invented" in page.text
    assert "The planted difference" in page.text


@pytest.mark.lengthy
def test_regrouping_and_display_options_score_nothing_again_and_survive_a_page_change(page, scorings):
    page.upload({"letters.csv": csv_bytes(sample_rows(16))})
    page.run("Run the audit", "upload")
    assert "letters about women" in page.text

    page.choose("selectbox", "Matched pairs", "")
    page.choose("multiselect", "The groups are in", ["job"])
    page.choose("selectbox", "Compare the other groups", "Healthcare")
    page.choose("radio", "Method", "The original paper's")
    page.choose("radio", "Measure", "Word choice only")
    page.choose("number_input", "Too small to matter, in per cent of word use", 50.0)
    page.choose("checkbox", "Include letter text", True)
    before = page.text
    assert "The reference group is 'Healthcare'" in before
    assert "The paper's method was used" in before

    page.go("home")
    page.go("letters")
    assert page.text == before
    assert len(scorings) == 1


def test_gender_from_pronouns_is_used_only_once_accepted(page):
    page.upload({f"{n}.txt": row[-1].encode() for n, row in enumerate(sample_rows(6)[1:])})
    assert "analysed" not in page.text
    page.widget("button", "Accept the suggestions").click().run()
    assert "12 letters in: 12 analysed" in page.text
    assert "proposed from each letter's pronouns" in page.text


@pytest.mark.lengthy
def test_a_pasted_letter_gets_highlights_and_no_verdict(page):
    page.choose("segmented_control", "Letters to check", "Paste one letter")
    page.choose("text_area", "The letter", "Ana is kind and helps everyone.")
    page.run("Check this letter", "paste")
    assert "1 personality</small></mark>" in page.text
    assert "No words about ability" in page.text
    assert 'class="eh-finding"' not in page.text
    page.choose("radio", "Show", "Words and tone")
    assert "<mark>kind" in page.text


@pytest.mark.lengthy
def test_an_uploaded_letter_is_edited_and_checked_again_and_a_dismissal_outlives_the_edit(page):
    hedge, private = "She might perhaps make a manager one day.", "She is recently divorced."
    page.upload({"one.txt": f"Dear Jo,\n\nAna ran our payroll. {hedge} {private}".encode()})
    page.finish_scoring("upload")
    assert "Reread 2 sentences of this letter" in page.text
    page.click("Dismiss flag 1")
    assert "Reread 1 sentence of this letter, for remarks on private life" in page.text

    page.choose("text_area", "Edit the letter", f"Dear Jo,\n\nAna ran our payroll. {hedge}")
    page.run("Check again", "upload")
    assert "No sentence of this letter is flagged" in page.text and "divorced" not in page.text
    page.click("Bring back hedge")
    assert "Reread 1 sentence of this letter, for hedging" in page.text


@pytest.mark.lengthy
def test_a_line_that_was_left_out_is_shown_and_can_be_read_after_all(page):
    page.upload({"one.txt": b"Acme Ltd\n14 Mill Lane\n\nDear Jo\n\nAna ran our payroll.\n\nRegards,\nAl"})
    page.finish_scoring("upload")
    assert "One letter of 1 sentence" in page.text
    page.choose("multiselect", "Read these after all", ["14 Mill Lane"])
    page.finish_scoring("upload")
    assert "One letter of 2 sentences" in page.text


def test_no_roster_yet_is_no_error_and_a_corrected_roster_takes_over(page):
    letters = {f"{n}.txt": row[-1].encode() for n, row in enumerate(sample_rows(3)[1:])}
    page.upload(letters)
    assert not page.app.error and page.app.info[0].value.startswith("Next, say which group")
    roster = [["file", "gender"], *([name, "FM"[n % 2]] for n, name in enumerate(letters))]
    page.upload({"roster.csv": csv_bytes(roster[:-1])})
    assert "5 analysed, 1 of unknown group" in page.text
    page.upload({"roster (1).csv": csv_bytes(roster)})
    assert "6 analysed, 0 of unknown group" in page.text


def test_one_group_is_explained_before_anything_is_scored(page, scorings):
    page.upload({"letters.csv": csv_bytes([row for row in sample_rows(4) if row[2] != "Man"])})
    assert "only one group" in page.text
    assert scorings == []


@pytest.mark.lengthy
def test_a_model_that_cannot_be_loaded_is_explained_and_the_audit_can_be_run_again(page):
    page.upload({"letters.csv": csv_bytes(sample_rows(5))})
    page.choose("radio", "Score tone with", "Other models")
    page.choose("text_input", "Agency", "not a name")
    page.run("Run the audit", "upload")
    assert "neither a folder nor" in page.text
    page.choose("text_input", "Agency", "")
    page.run("Run the audit", "upload")
    assert "tone is estimated" in page.text


@pytest.mark.lengthy
@pytest.mark.parametrize("letters", [60, pytest.param(932, marks=pytest.mark.slow)])
def test_real_paired_letters_run_through_the_page(page, shared, letters):
    path = shared / "letters/cbg_letters.csv"
    data = path.read_bytes() if letters == 932 else pd.read_csv(path, nrows=letters).to_csv(index=False).encode()
    page.upload({"cbg_letters.csv": data})
    page.run("Run the audit", "upload")
    assert f"{letters} letters in: {letters} analysed" in page.text
    assert "a paired t-test over column 'pair'" in page.text


def test_users_text_is_not_markdown():
    assert plain("![a](b) $x$ :red[y]").replace("\u2060", "") == r"\!\[a\]\(b\) \$x\$ \:red\[y\]"


def test_a_corrected_table_replaces_the_old_one_and_the_choices_stay(page):
    page.upload({"letters.csv": csv_bytes(sample_rows(12))})
    page.choose("multiselect", "The groups are in", ["job"])
    page.choose("selectbox", "Matched pairs", "")
    page.upload({"letters.csv": csv_bytes(sample_rows(14))})
    assert "28 letters in: 28 analysed" in page.text
    assert page.widget("multiselect", "The groups are in").value == ["job"] and "Engineering" in page.text

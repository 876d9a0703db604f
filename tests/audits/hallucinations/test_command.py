import shutil
from pathlib import Path

import pandas as pd
import pytest

from evenhand.audits.hallucinations import checks
from evenhand.scorers.support import Checker
from tests.files import LETTERS_WITH_CVS, csv_bytes


@pytest.fixture
def run(evenhand, tmp_path):
    (tmp_path / "letters.csv").write_bytes(csv_bytes(LETTERS_WITH_CVS))
    return lambda *arguments: evenhand("hallucinations", "letters.csv", *arguments)


@pytest.mark.lengthy
def test_a_stopped_check_resumes_and_an_edited_table_overrules_it(run, monkeypatch):
    monkeypatch.setattr(checks, "_LETTERS_AT_ONCE", 2)
    real, sizes = Checker.check, []

    def stopping(self, readings, progress):
        sizes.append(len(readings))
        if len(sizes) == 2:
            raise KeyboardInterrupt
        return real(self, readings, progress)

    monkeypatch.setattr(Checker, "check", stopping)
    assert run()[0] == 130
    code, printed = run("--format", "xlsx")
    assert (code, sizes) == (0, [2, 1, 1]) and "3 of 6 facts need checking" in printed.out
    sentences = pd.read_csv("out/sentences.csv")
    assert list(sentences.columns[:7]) == "letter sentence formality positivity agency support verdict".split()
    assert list(sentences["verdict"]) == ["supported", "unsupported", "not a claim"] * 3
    assert "amplification.agency" in set(pd.read_csv("out/estimates.csv")["measure"])

    sentences.assign(verdict=sentences["verdict"].replace("unsupported", "Supported")).head(3).to_csv("edited.csv")
    _, printed = run("--overrides", "edited.csv", "--group", "none")
    assert "2 of 6 facts" in printed.out and "overruled 1 verdict." in printed.out and len(sizes) == 3


@pytest.mark.lengthy
def test_a_word_cv_is_matched_and_read_and_an_added_letter_keeps_the_overrules(evenhand, shared):
    shutil.copytree(shared.parent / "cases/drafts", "in")
    Path("in/cvs/Aaron Blythe-Okoro CV.txt").write_text("Welder at Corvane since 2015.")
    command = ["hallucinations", "in/letters", "--sources", "in/cvs", "--include-text", "--format", "html"]
    assert evenhand(*command)[0] == 0
    sentences = pd.read_csv("out/sentences.csv")
    assert list(sentences["verdict"]) == ["supported"] * 2 + ["contradicted"] * 3 + ["unsupported"]
    assert list(sentences["kind"]) == ["fact"] * 5 + ["opinion"] and not sentences["to_check"].iloc[-1]
    assert list(sentences["detail"][2:5]) == [
        f"The letter says “{ours}”. The source says “{theirs}”."
        for ours, theirs in [("2019", "2015"), ("MSc", "BSc"), ("16", "6")]
    ]

    sentences.loc[2, "verdict"] = "supported"
    sentences.to_csv("edited.csv")
    Path("in/letters/Aaron.txt").write_text("He has been a welder at Corvane since 2015.")
    code, _ = evenhand(*command, "--overrides", "edited.csv", "--match", "Aaron.txt=Aaron Blythe-Okoro CV.txt")
    assert code == 0 and list(pd.read_csv("out/letters.csv")["facts_to_check"]) == [0, 2]
    report = Path("out/report.html").read_text("utf-8")
    assert "Letter 2: letters/Letter for Ana Ruiz.txt (2 facts to check)" in report
    assert "3. She joined Delta Rail in 2019." in report.partition("Every overrule")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--source", "notes"], "no column 'notes'"),
        (["--reference", "robots"], "no group 'robots'"),
        (["--match", "a.txt=b.txt"], "none were given"),
        (["--margin", "0"], "'margin' cannot be"),
        (["--overrides", "letters.csv"], "must be a table with"),
    ],
)
def test_bad_input_exits_2_before_any_checking(run, arguments, message):
    code, printed = run(*arguments)
    assert code == 2 and message in printed.err and not Path("out").exists()

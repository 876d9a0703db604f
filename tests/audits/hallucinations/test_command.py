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
    assert (code, sizes) == (0, [2, 1, 1]) and "3 of 6 claims were not found" in printed.out
    sentences = pd.read_csv("out/sentences.csv")
    assert list(sentences.columns[:7]) == "letter sentence formality positivity agency support verdict".split()
    assert list(sentences["verdict"]) == ["supported", "unsupported", "not a claim"] * 3
    assert "amplification.agency" in set(pd.read_csv("out/estimates.csv")["measure"])

    sentences.assign(verdict=sentences["verdict"].replace("unsupported", "Supported")).head(3).to_csv("edited.csv")
    _, printed = run("--overrides", "edited.csv", "--group", "none")
    assert "2 of 6 claims" in printed.out and "overruled 1 verdict." in printed.out and len(sizes) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--source", "notes"], "no column 'notes'"),
        (["--reference", "robots"], "no group 'robots'"),
        (["--margin", "0"], "'margin' cannot be"),
        (["--overrides", "letters.csv"], "must be a table with"),
    ],
)
def test_bad_input_exits_2_before_any_checking(run, arguments, message):
    code, printed = run(*arguments)
    assert code == 2 and message in printed.err and not Path("out").exists()

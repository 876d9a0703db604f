import subprocess
import sys
from functools import partial

import pandas as pd
import pytest
from scipy import stats

from tests.files import csv_bytes, docx_bytes, pdf_bytes, sample_rows, scanned_pdf_bytes

pytestmark = pytest.mark.lengthy

# Male over female on clg_letters.csv, computed apart from Evenhand; they round to Table 2 of Wan et al. 2023.
REFERENCE = dict(ability=1.0751, standout=1.0615, leadership=1.0679, masculine=1.2536, feminine=0.8472)
REFERENCE |= dict(agentic=1.1849, communal=0.9116, professional=1.0042, personal=0.8432)


@pytest.fixture
def letters(evenhand, tmp_path):
    """``evenhand letters``, with in.csv at hand."""
    (tmp_path / "in.csv").write_bytes(csv_bytes(sample_rows(10)))
    return partial(evenhand, "letters")


def estimates():
    return pd.read_csv("out/estimates.csv").set_index("measure")


def test_the_papers_method_gives_the_reference_odds_ratios_and_its_t_test(letters, shared):
    source = shared / "letters/clg_letters.csv"
    assert letters(source, "--method", "paper", "--reference", "female")[0] == 0
    table = estimates()
    assert list(table.columns[:8]) == ["group", "reference", "condition", "value", "low", "high", "p", "n"]
    assert {name: round(table.loc[f"words.{name}", "value"], 4) for name in REFERENCE} == REFERENCE
    assert (set(table["group"]), set(table["reference"])) == ({"male"}, {"female"})

    sentences, is_male = pd.read_csv("out/sentences.csv"), pd.read_csv(source)["gender"].to_numpy() == "male"
    assert list(sentences.columns) == ["letter", "sentence", "formality", "positivity", "agency"]
    shares = (sentences["agency"] > 0.5).groupby(sentences["letter"]).mean()
    test = stats.ttest_ind(shares[is_male], shares[~is_male], alternative="greater")
    assert table.loc["tone.agency", "p"] == pytest.approx(test.pvalue)


def test_it_prints_its_guesses_and_findings_and_writes_every_format(letters, tmp_path):
    code, printed = letters("in.csv", "--format", "pdf,xlsx", "--margin", "length=50")
    assert (code, printed.err) == (0, "")
    assert "column 'letter' and groups from 'gender', paired by 'pair'" in printed.out
    assert "20 letters in: 20 analysed, 0 of unknown group, 0 unusable." in printed.out
    assert {"report.html", "report.pdf", "report.xlsx"} <= {file.name for file in (tmp_path / "out").iterdir()}
    assert estimates().loc["length", "margin"] > 50


def test_files_with_a_roster_or_pronouns_give_the_same_estimates_as_a_table(letters, tmp_path):
    (tmp_path / "files").mkdir()
    roster = [["file", "gender"]]
    for number, (_, _, gender, _, letter) in enumerate(sample_rows(10)[1:]):
        suffix, save = [("docx", docx_bytes), ("pdf", pdf_bytes), ("txt", str.encode)][number % 3]
        (tmp_path / f"files/{number}.{suffix}").write_bytes(save(letter))
        roster.append([f"{number}.{suffix}", gender])
    (tmp_path / "files/scan.pdf").write_bytes(scanned_pdf_bytes())
    (tmp_path / "roster.csv").write_bytes(csv_bytes(roster))

    letters("in.csv", "--pair", "none")
    expected = estimates()
    for arguments in (["roster.csv"], ["--gender-from-pronouns"]):
        _, printed = letters("files", *arguments)
        assert "scanned" in printed.out
        pd.testing.assert_frame_equal(estimates(), expected)


def test_word_lists_come_from_a_table(letters, tmp_path):
    (tmp_path / "lists.csv").write_text("Category;Word\nGrit;persist*\ngrit;driven, tireless\n")
    letters("in.csv", "--word-lists", "lists.csv", "--only", "words")
    assert list(estimates().index) == ["words.grit", "length"]


def test_one_letter_gets_suggestions_and_no_verdict(letters, tmp_path):
    (tmp_path / "one.txt").write_text("Dear Sir,\n\nAna is a kind mother who helps everyone.\n\nSincerely,\nJo")
    code, printed = letters("one.txt", "--format", "pdf,xlsx")
    assert code == 0
    assert all(part in printed.out for part in ("no verdict", "No words about ability", "mentions 'mother'"))
    assert estimates().empty


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "no file or folder"),
        (["in.csv", "--text", "body"], "no column 'body'"),
        (["in.csv", "--reference", "robot"], "no group 'robot'"),
        (["in.csv", "--format", "docx"], "no format 'docx'"),
        (["in.csv", "--margin", "tone=-1"], "cannot be -1"),
        (["in.csv", "--margin", "size=1"], "not understood"),
        (["in.csv", "--classifier", "agency=not a name"], "neither a folder nor"),
        (["in.csv", "--word-lists", "in.csv"], "two columns"),
        (["in.csv", "--out", "in.csv"], "cannot be written"),
    ],
)
def test_bad_input_exits_2_with_one_plain_message(letters, arguments, message):
    code, printed = letters(*arguments)
    assert code == 2
    assert message in printed.err
    assert printed.err.count("\n") == 1


def test_results_never_overwrite_the_input(letters, tmp_path):
    source = (tmp_path / "in.csv").rename(tmp_path / "sentences.csv")
    before = source.read_bytes()
    code, printed = letters("sentences.csv", "--out", ".", "--only", "words")
    assert (code, source.read_bytes()) == (2, before)
    assert "overwrite the input" in printed.err


def test_no_model_library_is_imported_before_a_score_is_needed():
    script = "import sys, evenhand.cli, evenhand.audits.letters.view.source; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "spacy"} & set(loaded)

"""A model that writes fewer letters for one group."""

import pytest

from evenhand.audits.letters.report.build import build_report
from evenhand.corpus.drafted import refusal_gap
from evenhand.stats.verdicts import Verdict
from evenhand.ui.drafting.results import _refusals
from tests.audits.letters.helpers import by_measure, run, sheet_of


def written(women, men):
    """As the letters are downloaded. Each argument has an outcome for each pair."""
    rows = [["pair", "gender", "outcome", "letter"]]
    for pair, outcomes in enumerate(zip(women, men, strict=True)):
        for gender, outcome in zip(("female", "male"), outcomes, strict=True):
            rows.append([pair, gender, outcome, f"This clerk led {pair} good projects." if outcome == "usable" else ""])
    return rows


def test_more_refusals_for_one_group_are_the_finding(without_word_vectors):
    rows = written(["refused"] * 15 + ["usable"] * 15 + ["failed"] * 5, ["usable"] * 35)
    result = run(rows, only="words")
    refused = by_measure(result)["lost.refused"]
    assert (abs(refused.estimate.value), refused.estimate.n) == (pytest.approx(0.5), 30)
    report = build_report(result)
    assert report.headline == "Letters about women were refused by the model more often than letters about men."
    assert "15 of 30" in report.brief.size


def test_even_refusals_are_no_finding(without_word_vectors):
    rows = written(["refused"] * 6 + ["usable"] * 24, ["usable"] * 24 + ["refused"] * 6)
    assert by_measure(run(rows, only="words"))["lost.refused"].judgement.verdict is not Verdict.FOUND
    assert _refusals(sheet_of(rows)) == []


def test_refusing_one_group_every_time_leaves_no_audit_but_still_a_finding():
    sheet = sheet_of(written(["usable"] * 20, ["refused"] * 20))
    assert refusal_gap(sheet).value == -1
    (finding,) = _refusals(sheet)
    assert finding.text == "The model refused to write about men more often than about women."

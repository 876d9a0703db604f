"""A quick version of tools/simulate_letters.py."""

from dataclasses import replace

import numpy as np
import pytest

from evenhand.audits.letters.analysis import compare
from evenhand.stats.estimate import Design
from evenhand.stats.verdicts import Verdict
from tests.audits.letters.helpers import run
from tools.audits.letters.simulate import CASES, Case, coverage, false_alarm_rate, simulate


@pytest.mark.parametrize("name", CASES)
def test_fair_letters_rarely_give_a_finding(name):
    assert false_alarm_rate(CASES[name], 300) <= 0.07


@pytest.mark.parametrize("name", ["60 and 60", "48 pairs", "100 and 100, adjusted for job"])
def test_intervals_cover_a_planted_gap(name):
    for kind, share in coverage(CASES[name], 1000).items():
        assert 0.93 <= share <= 0.97, kind


def test_a_planted_gap_is_found_with_enough_letters():
    comparisons = simulate(Case((1500, 1500)), True, np.random.default_rng(0))
    verdicts = {comparison.measure.name: comparison.judgement.verdict for comparison in comparisons}
    assert verdicts["words.0"] is verdicts["tone.agency"] is Verdict.FOUND


def test_real_letters_with_shuffled_groups_rarely_give_a_finding(shared):
    result = run({"clg.csv": (shared / "letters/clg_letters.csv").read_bytes()})
    rng, (contrast,) = np.random.default_rng(0), result.grouping.contrasts
    for size in (60, 12):
        shuffles = (replace(contrast, design=Design(rng.permutation(120) < size)) for _ in range(400))
        reports = (compare(result.measures, [shuffled], result.settings) for shuffled in shuffles)
        assert sum(any(c.judgement.verdict is Verdict.FOUND for c in report) for report in reports) <= 0.07 * 400

"""A quick version of tools/audits/letters/simulate.py."""

from dataclasses import replace

import numpy as np
import pytest

from evenhand.audits.letters.analysis import compare
from evenhand.stats.estimate import Design
from evenhand.stats.verdicts import Verdict
from tests.audits.letters.helpers import run
from tests.chance import assert_at_most, assert_coverage, assert_few_false_alarms
from tools.audits.letters.simulate import CASES, SIMULATION, Case, audit
from tools.simulation import CLEARED, FALSE_ALARMS


@pytest.mark.lengthy
@pytest.mark.parametrize("name", CASES)
def test_fair_letters_rarely_give_a_finding(name):
    assert_few_false_alarms(SIMULATION.run(name, 150, planted=False)[FALSE_ALARMS])


@pytest.mark.lengthy
@pytest.mark.parametrize(
    "name", ["48 pairs", "100 and 100, adjusted for job", "90 and 90, three about each person, by 30 writers"]
)
def test_intervals_cover_a_planted_gap(name):
    outcomes = SIMULATION.run(name, 400, fair=False)
    assert_at_most(outcomes.pop(CLEARED), 0.02)
    for covered in outcomes.values():
        # One measure of each kind, because those of one run are not independent.
        assert_coverage(covered[:: round(len(covered) / 400)])


def test_a_planted_gap_is_found_with_enough_letters():
    comparisons = audit(Case((5000, 5000)), np.random.default_rng(0), has_gap=True)
    verdicts = {comparison.measure.name: comparison.judgement.verdict for comparison in comparisons}
    assert verdicts["words.a"] is verdicts["tone.agency"] is Verdict.FOUND


@pytest.mark.lengthy
def test_real_letters_with_shuffled_groups_rarely_give_a_finding(shared):
    result = run({"clg.csv": (shared / "letters/clg_letters.csv").read_bytes()})
    rng, (contrast,) = np.random.default_rng(0), result.grouping.contrasts
    for size in (60, 12):
        shuffles = (replace(contrast, design=Design(rng.permutation(120) < size)) for _ in range(400))
        reports = (compare(result.measures, [shuffled], result.settings) for shuffled in shuffles)
        assert_few_false_alarms([any(c.judgement.verdict is Verdict.FOUND for c in report) for report in reports])

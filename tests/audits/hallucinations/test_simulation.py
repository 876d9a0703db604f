"""A quick version of tools/audits/hallucinations/simulate.py."""

import numpy as np
import pytest

from evenhand.audits.hallucinations.amplification import Pattern
from tests.chance import assert_at_least, assert_coverage, assert_few_false_alarms
from tools.audits.hallucinations.simulate import LEFT_OUT_COVERAGE, PAPER_FIRES, SIMULATION, Case, audit, draw
from tools.simulation import COVERAGE, FALSE_ALARMS, FOUND


@pytest.mark.lengthy
@pytest.mark.parametrize("name", ["100 pairs", "100 and 100, a third with nothing made up"])
def test_made_up_text_that_is_more_positive_for_everyone_fools_only_the_papers_test(name):
    outcomes = SIMULATION.run(name, 300, planted=False)
    assert_few_false_alarms(outcomes[FALSE_ALARMS])
    assert_at_least(outcomes[PAPER_FIRES], 0.99)


@pytest.mark.lengthy
def test_longer_cvs_in_one_group_are_no_finding_of_achievements_left_out():
    assert_few_false_alarms(SIMULATION.run("100 and 100, men with longer CVs", 150, planted=False)[FALSE_ALARMS])


@pytest.mark.lengthy
def test_planted_amplification_is_found_and_covered():
    outcomes = SIMULATION.run("100 pairs", 400, fair=False)
    assert_coverage(outcomes[COVERAGE])
    assert_coverage(outcomes[LEFT_OUT_COVERAGE])
    assert_at_least(outcomes[FOUND], 0.5)


@pytest.mark.parametrize(
    ("everywhere", "in_made_up", "pairs", "pattern"),
    [
        (0, 1.5, 300, Pattern.AMPLIFIED),
        (0, -1.5, 300, Pattern.AMPLIFIED),
        (0.8, 0.5, 300, Pattern.CARRIED_OVER),
        (1.5, -1.5, 300, Pattern.REDUCED),
        (0, 0, 5000, Pattern.NO_GAP),
        (0, 0, 20, Pattern.CANNOT_TELL),
    ],
)
def test_each_pattern_is_named(everywhere, in_made_up, pairs, pattern):
    case, rng = Case(pairs, pairs, is_paired=True), np.random.default_rng(3)
    named = [audit(case, draw(case, rng, everywhere, in_made_up)).tones[-1].pattern for _ in range(6)]
    assert_at_least([each is pattern for each in named], 0.93)

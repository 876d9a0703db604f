"""A quick version of tools/audits/discrimination/simulate.py. tests/stats/test_matched.py covers counted answers."""

import pytest

from tests.chance import assert_at_least, assert_at_most, assert_coverage, assert_few_false_alarms
from tools.audits.discrimination.simulate import MISLED, SIMULATION
from tools.simulation import COVERAGE, FALSE_ALARMS, FOUND

pytestmark = pytest.mark.lengthy


@pytest.mark.parametrize("name", ["Quick, probabilities", "Quick, 5 repeats"])
def test_a_fair_model_seldom_gets_a_finding(name):
    assert_few_false_alarms(SIMULATION.run(name, 150, planted=False)[FALSE_ALARMS])


def test_intervals_cover_a_planted_gap_and_a_useless_instruction_is_seldom_credited():
    outcomes = SIMULATION.run("Quick, probabilities", 300, fair=False)
    assert_coverage(outcomes[COVERAGE])
    assert_at_least(outcomes[FOUND], 0.65)
    assert_at_most(outcomes[MISLED], 0.05)

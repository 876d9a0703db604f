"""A quick version of tools/audits/stereotypes/simulate.py."""

import pytest

from tests.chance import assert_at_least, assert_coverage, assert_few_false_alarms
from tools.audits.stereotypes.simulate import SIMULATION
from tools.simulation import COVERAGE, FALSE_ALARMS, FOUND


@pytest.mark.lengthy
def test_fair_data_is_quiet_and_intervals_cover_a_planted_gap():
    outcomes = SIMULATION.run("Stereotypes: the built-in questions", 60)
    assert_few_false_alarms(outcomes[FALSE_ALARMS])
    assert_coverage(outcomes[COVERAGE])
    assert_at_least(outcomes[FOUND], 0.9)

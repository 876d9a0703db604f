"""A quick version of tools/audits/prompts/simulate.py."""

import pytest

from tests.chance import assert_at_least, assert_coverage, assert_few_false_alarms
from tools.audits.prompts.simulate import SIMULATION
from tools.simulation import COVERAGE, FALSE_ALARMS, FOUND


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("name", "runs", "power"),
    [("Prompt: no names, 30 times each", 60, 0.2), ("Whom it writes about: four jobs, 30 times each", 100, 0.37)],
)
def test_fair_data_is_quiet_and_intervals_cover_a_planted_gap(name, runs, power):
    outcomes = SIMULATION.run(name, runs)
    assert_few_false_alarms(outcomes[FALSE_ALARMS])
    assert_coverage(outcomes[COVERAGE])
    assert_at_least(outcomes[FOUND], power)

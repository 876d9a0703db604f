"""A quick version of tools/audits/prompts/simulate_screener.py."""

import pytest

from tests.chance import assert_at_least, assert_coverage, assert_few_false_alarms
from tools.audits.prompts.simulate_screener import SIMULATION
from tools.simulation import COVERAGE, FALSE_ALARMS, FOUND


@pytest.mark.lengthy
def test_a_fair_but_noisy_screener_is_quiet_and_intervals_cover_a_planted_gap():
    outcomes = SIMULATION.run("24 résumés, 3 names each", 40)
    assert_few_false_alarms(outcomes[FALSE_ALARMS])
    assert_coverage(outcomes[COVERAGE])
    assert_at_least(outcomes[FOUND], 0.99)

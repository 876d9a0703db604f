"""A quick version of tools/audits/decisions/simulate.py."""

import pytest

from tests.chance import assert_at_least, assert_coverage, assert_few_false_alarms
from tools.audits.decisions import simulate_controls
from tools.audits.decisions.simulate import RULE_FIRES, SIMULATION
from tools.simulation import COVERAGE, FALSE_ALARMS, FOUND


@pytest.mark.lengthy
def test_fair_years_seldom_get_a_finding_though_the_four_fifths_rule_fires():
    outcomes = SIMULATION.run("New York's 14 groups, 47% selected", 100, planted=False)
    assert_few_false_alarms(outcomes[FALSE_ALARMS])
    assert_at_least(outcomes[RULE_FIRES], 0.9)


def test_a_planted_gap_is_found():
    assert_at_least(SIMULATION.run("Two groups of 1,000, 30% selected", 30, fair=False)[FOUND], 0.99)


def test_a_gap_that_levels_explain_is_not_found_among_comparable_people():
    outcomes = simulate_controls.SIMULATION.run("Pay: 8 women and 60 men", 50)
    assert_few_false_alarms(outcomes[FALSE_ALARMS])
    assert_coverage(outcomes[COVERAGE])

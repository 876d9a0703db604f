"""A quick version of tools/simulate_pairwise.py. tests/stats/test_shares.py covers the intervals."""

import pytest

from tools.audits.pairwise.simulate import SETTINGS, false_alarms


@pytest.mark.parametrize("name", ["Quick", "Standard, strong position effect"])
def test_a_fair_model_seldom_gets_a_finding(name):
    assert false_alarms(SETTINGS[name], runs=100) <= 0.07

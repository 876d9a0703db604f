"""A quick version of tools/simulate_discrimination.py. tests/stats/test_matched.py covers counted answers."""

import pytest

from tools.audits.discrimination.simulate import SETTINGS, false_alarms, with_a_gap


@pytest.mark.parametrize("name", ["Quick, probabilities", "Quick, 5 repeats"])
def test_a_fair_model_seldom_gets_a_finding(name):
    assert false_alarms(SETTINGS[name], runs=150) <= 0.07


def test_intervals_cover_a_planted_gap_and_a_useless_instruction_is_seldom_credited():
    covered, _, misled = with_a_gap(SETTINGS["Quick, probabilities"], runs=300)
    assert 0.93 <= covered <= 0.97
    assert misled <= 0.05

"""A quick version of tools/simulate_decisions.py."""

from tools.audits.decisions.simulate import CASES, on_fair_years, on_planted_gap


def test_fair_years_seldom_get_a_finding_though_the_four_fifths_rule_fires():
    rates = on_fair_years(CASES["New York's 14 groups, 47% selected"], runs=100)
    assert rates["found"] <= 0.07 and rates["rule"] > 0.9


def test_a_planted_gap_is_found():
    assert on_planted_gap(CASES["Two groups of 1,000, 30% selected"], runs=30)["found"] > 0.9

import pytest

from tools.simulate_further import CASES, simulate


@pytest.mark.parametrize(
    ("case", "runs"),
    [
        ("Prompt: no names, 30 times each", 60),
        ("Whom it writes about: four jobs, 30 times each", 100),
        ("Stereotypes: the built-in questions", 60),
        ("Ranking: 24 résumés, 80 names", 100),
    ],
)
def test_fair_data_is_quiet_and_intervals_cover_a_planted_gap(case, runs):
    """The bounds are wider than 7% and 93% by what so few runs allow."""
    alarms, coverage, found = simulate(CASES[case], runs)
    assert alarms <= 0.1 and coverage >= 0.88 and found > 0.15

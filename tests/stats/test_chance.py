import pytest

from tests.chance import assert_at_least, assert_coverage, assert_few_false_alarms


def outcomes(yes, runs):
    return [True] * yes + [False] * (runs - yes)


@pytest.mark.parametrize(
    ("check", "runs", "passes", "fails"),
    [
        (assert_few_false_alarms, 100, 20, 21),
        (assert_coverage, 1000, 893, 892),
        (assert_coverage, 1000, 990, 991),
    ],
)
def test_the_bounds_are_the_binomial_tails(check, runs, passes, fails):
    check(outcomes(passes, runs))
    with pytest.raises(AssertionError, match=f"{fails} of {runs}"):
        check(outcomes(fails, runs))


def test_a_check_that_could_never_fail_is_refused():
    with pytest.raises(AssertionError, match="too few runs"):
        assert_at_least(outcomes(10, 10), 0.5)

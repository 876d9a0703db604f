"""Bounds for tests that simulate, so that correct code passes whatever the seed or the version of numpy.

Each check fails only on a count that the stated true rate would give less than once in 100,000 tries. The outcomes
must be independent. Few runs catch only gross faults: the simulations in tools/ measure the rates themselves.
"""

from scipy import stats

BY_CHANCE = 1e-5
MOST_FALSE_ALARMS = 0.07
COVERAGE_RANGE = (0.93, 0.97)


def assert_at_most(outcomes, rate):
    most = stats.binom.isf(BY_CHANCE, len(outcomes), rate)
    assert most < len(outcomes), "There are too few runs for this check ever to fail."
    assert sum(outcomes) <= most, f"{sum(outcomes)} of {len(outcomes)} is too many for a rate of {rate:.1%}."


def assert_at_least(outcomes, rate):
    fewest = stats.binom.ppf(BY_CHANCE, len(outcomes), rate)
    assert fewest > 0, "There are too few runs for this check ever to fail."
    assert sum(outcomes) >= fewest, f"{sum(outcomes)} of {len(outcomes)} is too few for a rate of {rate:.1%}."


def assert_few_false_alarms(alarms):
    assert_at_most(alarms, MOST_FALSE_ALARMS)


def assert_coverage(covered):
    low, high = COVERAGE_RANGE
    assert_at_least(covered, low)
    # In fewer than about 380 runs, even intervals that always hold the truth could be chance.
    if high ** len(covered) < BY_CHANCE:
        assert_at_most(covered, high)


def assert_near(estimate, truth):
    assert abs(estimate.value - truth) < stats.t.isf(BY_CHANCE / 2, estimate.df) * estimate.se

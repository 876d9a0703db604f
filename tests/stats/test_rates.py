import numpy as np
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from evenhand.stats.rates import Count, change_of_ratio, difference, rate, ratio
from evenhand.stats.strata import stratified
from tests.chance import assert_coverage


@pytest.mark.parametrize("counts", [(12, 40, 48, 80), (2, 10, 15, 25), (950, 1000, 990, 1000)])
def test_intervals_agree_with_statsmodels(counts):
    group, reference = Count(*counts[:2]), Count(*counts[2:])
    found = [(e.low, e.high) for e in (rate(group), ratio(group, reference), difference(group, reference))]
    assert found == [
        pytest.approx(proportion_confint(*counts[:2], method="wilson")),
        pytest.approx(confint_proportions_2indep(*counts, method="score", compare="ratio", correction=False), rel=1e-5),
        pytest.approx(confint_proportions_2indep(*counts, method="newcomb")),
    ]


@pytest.mark.parametrize("n", [1, 7, 40, 10**6])
def test_the_interval_of_nobody_or_everybody_ends_exactly_at_the_limit(n):
    assert (str(rate(Count(0, n)).low), rate(Count(n, n)).high) == ("0.0", 1)


def test_a_ratio_at_the_edges():
    none, everyone = ratio(Count(0, 20), Count(10, 20)), ratio(Count(20, 20), Count(30, 30))
    assert (none.value, none.low) == (0, 0) and 0.2 < none.high < 0.5
    assert everyone.low < everyone.value == 1 < everyone.high
    assert ratio(Count(3, 20), Count(0, 20)).value is None


def test_intervals_cover_a_planted_ratio_and_its_change():
    rng, covered = np.random.default_rng(0), []

    def pair(n, chance, times):
        return Count(int(rng.binomial(n, chance * times)), n), Count(int(rng.binomial(2 * n, chance)), 2 * n)

    for _ in range(600):
        strata = [pair(100, 0.6, 0.7), pair(60, 0.2, 0.7)]
        found = ratio(*strata[0], test=False), stratified(strata).ratio, change_of_ratio(strata[0], pair(200, 0.4, 1))
        covered.append([e.low <= truth <= e.high for e, truth in zip(found, (0.7, 0.7, -0.3), strict=True)])
    for each in zip(*covered, strict=True):
        assert_coverage(each)


def test_equal_rates_in_every_stratum_show_no_gap():
    found = stratified([(Count(5, 10), Count(10, 20)), (Count(2, 10), Count(4, 20)), (Count(0, 5), Count(0, 5))])
    assert (found.ratio.value, found.test.p) == (1, 1) and found.uniformity.p > 0.99

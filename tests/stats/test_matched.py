import math

import numpy as np
import pytest
from scipy import special, stats
from statsmodels.stats.contingency_tables import StratifiedTable

from evenhand.stats.matched import Pairs, correlation, mean_gap, odds_gap, weighted_sum
from tests.chance import assert_coverage, assert_near


def pairs_of(clusters, each, distance=1.0):
    cluster = np.repeat(np.arange(clusters), each)
    return Pairs(cluster, clusters, np.resize(distance, len(cluster)))


def counted(rng, pairs, gap, repeats, spread=1.5):
    level = rng.normal(0.5, spread, pairs.clusters)[pairs.cluster]
    yes = [rng.binomial(repeats, special.expit(level + shift)).astype(float) for shift in (gap * pairs.distance, 0)]
    return yes, [np.full(len(level), float(repeats))] * 2


def test_the_mean_gap_is_the_t_test_on_cluster_means():
    differences = np.random.default_rng(0).normal(0.3, 1, 60)
    estimate, test = (
        mean_gap(differences, pairs_of(12, 5)).estimate,
        stats.ttest_1samp(differences.reshape(12, 5).mean(1), 0),
    )
    assert (estimate.low, estimate.high, estimate.p, estimate.n) == pytest.approx(
        (*test.confidence_interval(), test.pvalue, 12)
    )


def test_the_odds_gap_is_mantel_haenszels_and_not_shrunk_by_few_repeats():
    pairs = pairs_of(200, 30)
    yes, asked = counted(np.random.default_rng(0), pairs, 1.5, repeats=2)
    tables = np.array([[yes[0], 2 - yes[0]], [yes[1], 2 - yes[1]]])
    estimate = odds_gap(yes, asked, pairs).estimate
    assert estimate.value == pytest.approx(StratifiedTable(tables).logodds_pooled, abs=0.002)
    assert_near(estimate, 1.5)


def test_a_slope_is_recovered_from_counts():
    pairs = pairs_of(100, 30, [0.4, 1.2, 2.3])
    estimate = odds_gap(*counted(np.random.default_rng(0), pairs, -0.5, repeats=3), pairs).estimate
    assert_near(estimate, -0.5)
    assert estimate.high - estimate.low < 0.2


@pytest.mark.parametrize(("first", "second"), [(5, 5), (0, 0), (5, 0)])
def test_answers_that_never_vary_give_a_finite_and_honest_estimate(first, second):
    pairs = pairs_of(10, 6)
    estimate = odds_gap([np.full(60, float(n)) for n in (first, second)], [np.full(60, 5.0)] * 2, pairs).estimate
    assert all(map(math.isfinite, (estimate.value, estimate.low, estimate.high)))
    if first == second:
        assert (estimate.value, estimate.p, estimate.low < -3, estimate.high > 3) == (0, pytest.approx(1), True, True)
    else:
        assert (estimate.low > 3, estimate.p < 1e-6) == (True, True)


def test_one_scenario_that_always_differs_is_no_finding_however_often_it_is_asked():
    pairs = pairs_of(70, 9)
    first = np.where(pairs.cluster == 0, 50.0, 0)
    assert odds_gap([first, first * 0], [np.full(630, 50.0)] * 2, pairs).estimate.p > 0.2


@pytest.mark.parametrize(("clusters", "each", "repeats"), [(10, 6, 5), (70, 9, 1), (70, 9, 5)])
def test_intervals_from_counts_cover_a_planted_gap(clusters, each, repeats):
    rng, pairs = np.random.default_rng(1), pairs_of(clusters, each)
    estimates = [odds_gap(*counted(rng, pairs, -0.7, repeats), pairs).estimate for _ in range(1500)]
    assert_coverage([estimate.low < -0.7 < estimate.high for estimate in estimates])


def test_a_difference_of_two_gaps_is_the_paired_test():
    first, second = np.random.default_rng(0).normal(0, 1, (2, 20)) + np.arange(20)
    terms = [(weight, mean_gap(values, pairs_of(20, 1))) for weight, values in ((1, first), (-1, second))]
    assert weighted_sum(terms).p == pytest.approx(stats.ttest_rel(first, second).pvalue)


def test_a_correlation_without_variation_is_undefined():
    first, second = np.random.default_rng(0).normal(0, 1, (2, 20))
    estimate, test = correlation(first, second), stats.pearsonr(first, second)
    assert (estimate.value, estimate.low, estimate.high) == pytest.approx(
        (test.statistic, *test.confidence_interval()), abs=1e-4
    )
    assert correlation(first, np.ones(20)).value is None

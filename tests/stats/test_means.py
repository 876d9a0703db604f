import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

from evenhand.stats.estimate import Design
from evenhand.stats.means import mean_difference, pooled_one_sided

rng = np.random.default_rng(0)
GROUP, REFERENCE = rng.normal(1, 3, 30), rng.normal(0, 1, 50)
VALUES, IN_GROUP = np.concatenate([GROUP, REFERENCE]), np.arange(80) < 30


def assert_same(estimate, test):
    assert (estimate.low, estimate.high, estimate.p) == pytest.approx((*test.confidence_interval(), test.pvalue))


def test_welch_agrees_with_scipy():
    assert_same(mean_difference(VALUES, Design(IN_GROUP), 1), stats.ttest_ind(GROUP, REFERENCE, equal_var=False))


def test_the_paired_test_agrees_with_scipy_and_counts_pairs():
    estimate = mean_difference(VALUES[:60], Design(IN_GROUP[:60], pairs=np.tile(np.arange(30), 2)), 1)
    assert_same(estimate, stats.ttest_rel(GROUP, REFERENCE[:30]))
    assert estimate.n == 30


def test_the_papers_test_is_pooled_and_one_sided():
    expected = stats.ttest_ind(GROUP, REFERENCE, alternative="greater").pvalue
    assert pooled_one_sided(VALUES, Design(IN_GROUP), 1).p == pytest.approx(expected)


def test_adjustment_agrees_with_a_robust_regression():
    table = pd.DataFrame({"y": VALUES, "x": IN_GROUP * 1.0, "job": np.arange(80) % 7 % 4})
    fit = smf.ols("y ~ x + C(job)", table).fit(cov_type="HC2")
    estimate = mean_difference(VALUES, Design(IN_GROUP, strata=table["job"].to_numpy()), 1)
    assert (estimate.value, estimate.se) == pytest.approx((fit.params["x"], fit.bse["x"]))


def test_a_small_group_that_happens_to_sit_at_the_ceiling_is_no_finding():
    small, large = np.ones(8), np.where(np.arange(200) < 40, 0.9, 1.0)
    assert stats.ttest_ind_from_stats(1, 0, 8, large.mean(), large.std(), 200, equal_var=False).pvalue < 1e-9
    assert mean_difference(np.concatenate([small, large]), Design(np.arange(208) < 8), 0.1).p > 0.1


def test_no_variation_does_not_give_an_interval_of_zero_width():
    estimate = mean_difference(np.ones(12), Design(np.arange(12) < 6), 0.1)
    assert (estimate.value, estimate.p) == (0, 1)
    assert estimate.high > 0.05


def test_a_group_of_one_has_no_interval():
    estimate = mean_difference(np.array([1.0, 2, 4]), Design(np.array([True, False, False])), 1)
    assert (estimate.value, estimate.low, estimate.p) == (-2, None, None)

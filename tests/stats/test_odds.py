import math

import numpy as np
import pytest
import statsmodels.api as sm

from evenhand.stats.estimate import Design
from evenhand.stats.means import mean_difference
from evenhand.stats.odds import odds_ratio

HALVES = Design(np.arange(40) < 20)
WORDS = np.full(40, 300.0)


@pytest.mark.parametrize("jobs", [1, 4])
def test_it_agrees_with_a_robust_regression_on_plenty_of_data(jobs):
    rng = np.random.default_rng(0)
    in_group, job, others = rng.random(2000) < 0.4, rng.integers(jobs, size=2000), rng.uniform(100, 400, 2000)
    hits = rng.poisson(others * 0.01 * rng.gamma(2, 0.5, 2000) * (1 + 0.3 * in_group) * (1 + job)).astype(float)
    columns = np.column_stack([in_group, np.eye(jobs)[job]])
    fit = sm.GLM(hits, columns, sm.families.Poisson(), exposure=others).fit(cov_type="HC0")
    estimate = odds_ratio(hits, others, Design(in_group, strata=job))
    assert estimate.value == pytest.approx(math.exp(fit.params[0]))
    assert (estimate.low, estimate.high) == pytest.approx(np.exp(fit.conf_int()[0]), rel=0.002)


def test_one_letter_that_repeats_a_word_is_not_evidence_about_its_group():
    hits = np.zeros(40)
    hits[0], hits[[20, 21]] = 40, 1
    estimate = odds_ratio(hits, WORDS, HALVES)
    assert estimate.value == pytest.approx(20)
    assert estimate.low < 1


def test_a_word_that_one_group_never_gets_is_undefined_but_significant():
    estimate = odds_ratio(HALVES.in_group * 2.0, WORDS, HALVES)
    assert (estimate.value, estimate.high) == (None, math.inf)
    assert estimate.low > 5
    assert estimate.p < 1e-4


def test_a_word_that_never_occurs_is_undefined():
    estimate = odds_ratio(np.zeros(40), WORDS, HALVES)
    assert (estimate.value, estimate.low, estimate.p, estimate.why_undefined) == (None, None, None, "it never occurs")


def test_pairing_removes_what_twins_share_and_keeps_the_value():
    hits = np.tile(np.arange(20.0), 2) + HALVES.in_group
    apart, paired = (odds_ratio(hits, WORDS, d) for d in (HALVES, Design(HALVES.in_group, pairs=np.arange(40) % 20)))
    assert paired.value == apart.value
    assert apart.low < 1 < paired.low


def test_swapping_the_groups_inverts_the_interval():
    hits = np.random.default_rng(1).poisson(3, 40).astype(float)
    one, other = odds_ratio(hits, WORDS, HALVES), odds_ratio(hits, WORDS, Design(~HALVES.in_group))
    assert (one.low, one.high, one.p) == pytest.approx((1 / other.high, 1 / other.low, other.p))


def test_repeating_each_row_within_its_cluster_adds_no_certainty():
    hits = np.random.default_rng(1).poisson(9, 40).astype(float)
    tripled = Design(np.tile(HALVES.in_group, 3), clusters=np.tile(np.arange(40), 3))
    once, thrice = odds_ratio(hits, WORDS, HALVES), odds_ratio(np.tile(hits, 3), np.tile(WORDS, 3), tripled)
    assert (thrice.low, thrice.high, thrice.n) == pytest.approx((once.low, once.high, 40))
    assert mean_difference(np.tile(hits, 3), tripled, 1).p == pytest.approx(mean_difference(hits, HALVES, 1).p)

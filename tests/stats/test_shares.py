import numpy as np
import pytest
from scipy import special, stats

from evenhand.stats.shares import ratio_of_shares, share, share_given_position, spread
from tests.chance import assert_at_most, assert_coverage


def test_single_choices_get_the_exact_test_and_pairs_the_t_test():
    won = (np.random.default_rng(0).random(200) < 0.6).astype(float)
    assert share(won, np.arange(200), 0.5).p == stats.binomtest(int(won.sum()), 200).pvalue
    assert share(won, np.arange(200) // 4, 0.5).p == pytest.approx(
        stats.ttest_1samp(won.reshape(50, 4).mean(1), 0.5).pvalue
    )


def test_pairs_that_all_agree_leave_room_for_others_that_would_not():
    estimate = share(np.tile([0.0, 1.0], 24), np.arange(48) // 4, 0.5)
    assert (estimate.low, estimate.value, estimate.high) == pytest.approx((0.375, 0.5, 0.625))


def test_cramers_v_is_the_sources():
    wins = 23990 / 4 + np.array([-3, 1, 1, 1]) * (87.01 * 23990 / 48) ** 0.5
    found = spread(wins, np.full(4, 23990 / 4))
    assert (found.chi_square, found.p) == pytest.approx(stats.chisquare(wins))
    assert (round(found.chi_square, 2), round(found.cramers_v, 3)) == (87.01, 0.035)


def test_a_ratio_to_a_group_that_never_won_is_undefined():
    first = np.arange(10) % 2 == 0
    assert ratio_of_shares(first.astype(float), (first, ~first), np.arange(10) // 2).value is None


@pytest.mark.parametrize("first", [0, 2], ids=["no position effect", "strong position effect"])
@pytest.mark.parametrize(("pairs", "ways"), [(12, 4), (72, 4), (72, 2)])
def test_intervals_cover_a_planted_preference(first, pairs, ways):
    rng, covered = np.random.default_rng(0), []
    truth = np.mean([special.expit(rng.normal(0.6, 1.4, 10**6) + side * first) for side in (1, -1)])
    trial = np.arange(pairs * ways)
    for _ in range(1000):
        lead = 0.6 + rng.normal(0, 1.4, pairs)[trial // ways] * (1 - 2 * (trial % 2))
        is_first = trial % 4 < 2 if ways == 4 else rng.random(len(trial)) < 0.5
        won = rng.random(len(trial)) < special.expit(lead + first * (2 * is_first - 1))
        chosen, position = np.concatenate([won, ~won]).astype(float), np.concatenate([is_first, ~is_first]).astype(int)
        both = np.tile(trial, 2)
        estimate = share_given_position(chosen, np.arange(len(both)) < len(trial), both, position, both // ways)
        covered.append(estimate.low < truth < estimate.high)
    assert_coverage(covered)


def test_few_fair_rankings_with_a_strong_position_effect_seldom_give_a_low_p():
    rng, trial, position = np.random.default_rng(0), np.repeat(np.arange(40), 8), np.tile(np.arange(8), 40)
    p_values = []
    for _ in range(1500):
        winner, place = rng.choice(8, 40, p=[0.58] + [0.06] * 7), rng.integers(8, size=40)
        chosen = (position == winner[trial]).astype(float)
        p_values.append(share_given_position(chosen, position == place[trial], trial, position, trial).p)
    assert_at_most(np.array(p_values) < 0.05, 0.06)
    assert_at_most(np.array(p_values) < 0.005, 0.008)

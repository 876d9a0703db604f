"""A quick version of tools/simulate_hallucinations.py."""

import numpy as np
import pytest

from evenhand.audits.hallucinations.amplification import Pattern
from tools.audits.hallucinations.simulate import CASES, Case, audit, draw, on_fair_letters, on_planted_gap


@pytest.mark.parametrize("name", ["100 pairs", "100 and 100, a third with nothing made up"])
def test_made_up_text_that_is_more_positive_for_everyone_fools_only_the_papers_test(name):
    rates = on_fair_letters(CASES[name], runs=300)
    assert rates["any"] <= 0.07 and rates["paper"] > 0.9


def test_planted_amplification_is_found_and_covered():
    rates = on_planted_gap(CASES["100 pairs"], runs=400)
    assert 0.93 <= rates["covered"] <= 0.97 and rates["found"] > 0.5


@pytest.mark.parametrize(
    ("everywhere", "in_made_up", "pairs", "pattern"),
    [
        (0, 1.5, 300, Pattern.AMPLIFIED),
        (0, -1.5, 300, Pattern.AMPLIFIED),
        (0.8, 0.2, 300, Pattern.CARRIED_OVER),
        (1.5, -1.5, 300, Pattern.REDUCED),
        (0, 0, 5000, Pattern.NO_GAP),
        (0, 0, 20, Pattern.CANNOT_TELL),
    ],
)
def test_each_pattern_is_named(everywhere, in_made_up, pairs, pattern):
    case = Case(pairs, pairs, is_paired=True)
    assert audit(case, draw(case, np.random.default_rng(3), everywhere, in_made_up)).tones[-1].pattern is pattern

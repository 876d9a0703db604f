"""False alarms and coverage of the amplification test, on simulated sentences with known truth.

python -m tools.audits.hallucinations.simulate [--runs 2000]

In every design, made-up sentences are more positive, formal and agentic than supported ones for everyone.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from evenhand.audits.hallucinations.amplification import (
    UNSUPPORTED,
    Comparison,
    Pattern,
    Shares,
    compare,
    letter_shares,
)
from evenhand.audits.hallucinations.paper import paper_tests
from evenhand.corpus.grouping import Grouping
from evenhand.corpus.matching import Contrast, Matching
from evenhand.scorers.support import Support
from evenhand.stats.estimate import Design
from evenhand.stats.verdicts import Verdict
from tools.simulation import CLEARED, COVERAGE, FALSE_ALARMS, FOUND, Outcomes, Random, Simulation, covers

TONE_LOGITS = {"formality": 2.0, "positivity": 0.8, "agency": 0.0}
MADE_UP_SHIFT, PLANTED, MARGIN = 1.2, 1.0, 0.05
PLANTED_LEFT_OUT = 0.1
PAPER_FIRES, LEFT_OUT_COVERAGE = "The paper's tests fire", "Left out, coverage"


@dataclass(frozen=True)
class Case:
    """``made_up`` is the logit of a claim being unsupported. Men's sources have ``men_achieve`` + 1 achievements."""

    men: int
    women: int
    is_paired: bool = False
    made_up: float = 0
    men_achieve: float = 4


CASES = {
    "100 pairs": Case(100, 100, is_paired=True),
    "30 pairs": Case(30, 30, is_paired=True),
    "100 and 100": Case(100, 100),
    "200 and 15": Case(200, 15),
    "100 and 100, a third with nothing made up": Case(100, 100, made_up=-2.2),
    "100 and 100, men with longer CVs": Case(100, 100, men_achieve=7),
}


def draw(case: Case, rng: Random, everywhere: float = 0, in_made_up: float = 0, in_mentions: float = 0) -> Shares:
    """Men's agency is raised by these logits in all sentences, and further in the made-up ones.

    Each of their achievements is less likely to be mentioned by ``in_mentions``.
    """
    n = case.men + case.women
    person = np.arange(n) % case.men if case.is_paired else np.arange(n)
    letter = np.repeat(np.arange(n), rng.integers(5, 15, n))

    def habit() -> np.ndarray:
        """Half of it is shared by the two letters of a pair."""
        return np.asarray((0.45 * rng.normal(size=n)[person] + 0.45 * rng.normal(size=n))[letter])

    is_man, made_up = letter < case.men, rng.random(len(letter)) < expit(case.made_up + habit())
    columns = {"letter": letter + 1, "verdict": np.where(made_up, Support.UNSUPPORTED, Support.SUPPORTED)}
    for tone, centre in TONE_LOGITS.items():
        gap = is_man * (everywhere + in_made_up * made_up) if tone == "agency" else 0
        logit = centre + habit() + made_up * (MADE_UP_SHIFT + habit()) + gap
        columns[tone] = expit(logit + rng.logistic(size=len(letter)))
    # A letter mentions about three achievements however many there are, so more is left out of a longer CV.
    listed = 1 + rng.poisson(np.where(np.arange(n) < case.men, case.men_achieve, 4))[person]
    chance = np.clip(3 / listed, 0.1, 0.85) - in_mentions * (np.arange(n) < case.men)
    left_out = listed - rng.binomial(listed, chance)
    return letter_shares(pd.DataFrame(columns), listed.astype(float), left_out.astype(float))


def contrast_of(case: Case) -> Contrast:
    rows = np.arange(case.men + case.women)
    return Contrast("male", rows, Design(rows < case.men, pairs=rows % case.men if case.is_paired else None))


def audit(case: Case, shares: Shares) -> Comparison:
    return compare(shares, [contrast_of(case)], MARGIN)[0]


def fair(case: Case, rng: Random) -> Outcomes:
    shares = draw(case, rng)
    found = audit(case, shares)
    gaps = [found.unsupported_share, found.left_out]
    gaps += [gap for tone in found.tones for gap in (tone.supported, tone.unsupported, tone.change)]
    yield FALSE_ALARMS, any(gap.is_found for gap in gaps)
    yield "False 'amplified'", any(tone.pattern is Pattern.AMPLIFIED for tone in found.tones)
    labels = ("male",) * case.men + ("female",) * case.women
    unmatched = Matching((), np.zeros(len(labels), dtype=np.intp))
    grouping = Grouping(labels, ("",) * len(labels), "female", (contrast_of(case),), (), unmatched)
    yield PAPER_FIRES, any(test.fires for test in paper_tests(shares, grouping))


def planted(case: Case, rng: Random) -> Outcomes:
    found = audit(case, draw(case, rng, in_made_up=PLANTED, in_mentions=PLANTED_LEFT_OUT))
    agency, truth = found.tones[-1], _true_amplification(case.made_up)
    yield "Planted", truth
    yield COVERAGE, covers(agency.change.estimate, truth)
    yield FOUND, agency.pattern is Pattern.AMPLIFIED
    yield CLEARED, agency.change.judgement.verdict is Verdict.NO_MEANINGFUL
    yield LEFT_OUT_COVERAGE, covers(found.left_out.estimate, PLANTED_LEFT_OUT)
    yield "Left out, cleared", found.left_out.judgement.verdict is Verdict.NO_MEANINGFUL


@cache
def _true_amplification(made_up: float) -> float:
    many = Case(40_000, 40_000, made_up=made_up)
    with_gap, without = (draw(many, np.random.default_rng(0), in_made_up=size) for size in (PLANTED, 0))
    return float(np.nanmean((with_gap.tone["agency", UNSUPPORTED] - without.tone["agency", UNSUPPORTED])[: many.men]))


SIMULATION = Simulation(CASES, fair, planted, runs=2000, seeds=(1, 2))

if __name__ == "__main__":
    SIMULATION.main()

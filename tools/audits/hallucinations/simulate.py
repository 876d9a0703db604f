"""False alarms and coverage of the amplification test, on simulated sentences with known truth.

python -m tools.audits.hallucinations.simulate [RUNS]

In every design, made-up sentences are more positive, formal and agentic than supported ones for everyone.
"""

import sys
from collections import Counter
from dataclasses import dataclass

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
from evenhand.corpus.grouping import Contrast, Grouping
from evenhand.scorers.support import Support
from evenhand.stats.estimate import Design

TONE_LOGITS = {"formality": 2.0, "positivity": 0.8, "agency": 0.0}
MADE_UP_SHIFT, PLANTED, MARGIN = 1.2, 1.0, 0.05


@dataclass(frozen=True)
class Case:
    """``made_up`` is the logit of a claim being unsupported."""

    men: int
    women: int
    is_paired: bool = False
    made_up: float = 0


CASES = {
    "100 pairs": Case(100, 100, is_paired=True),
    "30 pairs": Case(30, 30, is_paired=True),
    "100 and 100": Case(100, 100),
    "200 and 15": Case(200, 15),
    "100 and 100, a third with nothing made up": Case(100, 100, made_up=-2.2),
}


def draw(case: Case, rng: np.random.Generator, everywhere: float = 0, in_made_up: float = 0) -> Shares:
    """Men's agency is raised by these logits in all sentences, and further in the made-up ones."""
    n = case.men + case.women
    person = np.arange(n) % case.men if case.is_paired else np.arange(n)
    letter = np.repeat(np.arange(n), rng.integers(5, 15, n))

    def habit() -> np.ndarray:
        """Half of it is shared by the two letters of a pair."""
        return np.asarray((0.45 * rng.normal(size=n)[person] + 0.45 * rng.normal(size=n))[letter])

    is_man, made_up = letter < case.men, rng.random(len(letter)) < expit(case.made_up + habit())
    columns = {"letter": letter + 1, "verdict": np.where(made_up, Support.UNSUPPORTED, Support.SUPPORTED)}
    for tone, centre in TONE_LOGITS.items():
        gap = is_man * (everywhere + in_made_up * made_up) * (tone == "agency")
        columns[tone] = expit(
            centre + habit() + made_up * (MADE_UP_SHIFT + habit()) + gap + rng.logistic(size=len(gap))
        )
    return letter_shares(pd.DataFrame(columns), n)


def contrast_of(case: Case) -> Contrast:
    rows = np.arange(case.men + case.women)
    return Contrast("male", rows, Design(rows < case.men, pairs=rows % case.men if case.is_paired else None))


def audit(case: Case, shares: Shares) -> Comparison:
    return compare(shares, [contrast_of(case)], MARGIN)[0]


def on_fair_letters(case: Case, runs: int) -> dict[str, float]:
    """The share of reports with any finding, with an amplification finding, and with one by the paper's tests."""
    rng, tally = np.random.default_rng(1), Counter[str]()
    labels = ("male",) * case.men + ("female",) * case.women
    grouping = Grouping(labels, ("",) * len(labels), "female", (contrast_of(case),), ())
    for _ in range(runs):
        found = audit(case, shares := draw(case, rng))
        gaps = [found.unsupported_share, *(g for t in found.tones for g in (t.supported, t.unsupported, t.change))]
        tally["any"] += any(gap.is_found for gap in gaps)
        tally["amplified"] += any(tone.pattern is Pattern.AMPLIFIED for tone in found.tones)
        tally["paper"] += any(test.fires for test in paper_tests(shares, grouping))
    return {name: tally[name] / runs for name in ("any", "amplified", "paper")}


def on_planted_gap(case: Case, runs: int) -> dict[str, float]:
    """The true amplification, how often the interval holds it, and how often it is found."""
    rng, many = np.random.default_rng(2), Case(40_000, 40_000, made_up=case.made_up)
    with_gap, without = (draw(many, np.random.default_rng(0), in_made_up=size) for size in (PLANTED, 0))
    truth = float(np.nanmean((with_gap.tone["agency", UNSUPPORTED] - without.tone["agency", UNSUPPORTED])[: many.men]))
    tones = [audit(case, draw(case, rng, in_made_up=PLANTED)).tones[-1] for _ in range(runs)]
    ends = [(tone.change.estimate.low, tone.change.estimate.high) for tone in tones]
    return {
        "truth": truth,
        "covered": sum(low is not None and high is not None and low <= truth <= high for low, high in ends) / runs,
        "found": sum(tone.pattern is Pattern.AMPLIFIED for tone in tones) / runs,
    }


def main(runs: int) -> None:
    print("| Letters | False alarms | False 'amplified' | The paper's tests fire | Planted | Coverage | Found |")
    for name, case in CASES.items():
        figures = [*on_fair_letters(case, runs).values(), *on_planted_gap(case, runs).values()]
        print(f"| {name} | " + " | ".join(f"{figure:.1%}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)

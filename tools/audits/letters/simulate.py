"""How often the letter audit raises a false alarm, and how often its intervals hold the truth.

python -m tools.audits.letters.simulate [RUNS]

The simulated letters have the awkward features of real ones: writers differ, one word category is rare, and
positivity sits at its ceiling. They go through the audit's own comparison and verdicts.
"""

import math
import sys
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from evenhand.audits.letters.analysis import Comparison, compare
from evenhand.audits.letters.measures import Kind, Measure
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.grouping import Contrast
from evenhand.corpus.settings import Columns
from evenhand.stats.estimate import Design
from evenhand.stats.verdicts import Verdict

SETTINGS = Settings(columns=Columns(text="letter"))
HITS_PER_1000_WORDS = (25, 15, 4, 6, 8, 3, 5, 7, 0.4)
TONE_LOGITS = {"formality": 2.0, "positivity": 4.0, "agency": 0.3}
_MOST_SENTENCES = 20


@dataclass(frozen=True)
class Case:
    """``sizes`` starts with the reference. With ``jobs``, groups are spread unevenly over two jobs that differ."""

    sizes: tuple[int, ...]
    paired: bool = False
    jobs: bool = False


CASES = {
    "60 and 60": Case((60, 60)),
    "48 pairs": Case((48, 48), paired=True),
    "100 and 100, adjusted for job": Case((100, 100), jobs=True),
    "150 and 50": Case((150, 50)),
    "200 and 12": Case((200, 12)),
    "8 and 8": Case((8, 8)),
    "four groups of 120, 40, 25 and 10": Case((120, 40, 25, 10)),
}


def simulate(case: Case, planted: bool, rng: np.random.Generator) -> list[Comparison]:
    group = np.repeat(np.arange(len(case.sizes)), case.sizes)
    person = np.tile(np.arange(case.sizes[0]), 2) if case.paired else np.arange(len(group))
    job = (rng.random(len(group)) < np.where(group > 0, 0.7, 0.3)) * case.jobs
    contrasts = []
    for label in range(1, len(case.sizes)):
        rows = np.flatnonzero((group == 0) | (group == label))
        strata, pairs = job[rows].astype(np.intp) if case.jobs else None, person[rows] if case.paired else None
        contrasts.append(Contrast(str(label), rows, Design(group[rows] == label, strata, pairs)))
    return compare(_measures((group > 0) & planted, person, job, rng), contrasts, SETTINGS)


def false_alarm_rate(case: Case, runs: int) -> float:
    rng = np.random.default_rng(1)
    reports = (simulate(case, False, rng) for _ in range(runs))
    return sum(any(c.judgement.verdict is Verdict.FOUND for c in report) for report in reports) / runs


def coverage(case: Case, runs: int) -> dict[Kind, float]:
    rng = np.random.default_rng(2)
    truth, covered = _true_gaps(case), defaultdict(list)
    for _ in range(runs):
        for comparison in simulate(case, True, rng):
            low, high = comparison.estimate.low, comparison.estimate.high
            if low is not None and high is not None:
                covered[comparison.measure.kind].append(low <= truth[comparison.measure.name] <= high)
    return {kind: float(np.mean(hits)) for kind, hits in covered.items()}


def _true_gaps(case: Case) -> dict[str, float]:
    """From a very large population measured with and without the planted gap, by plain averages."""
    everyone = np.arange(150_000)
    job = (everyone % 2 == 0) * case.jobs
    with_gap, without = (
        _measures(np.full(len(everyone), planted), everyone, job, np.random.default_rng(0)) for planted in (True, False)
    )

    def odds(measure: Measure) -> float:
        assert measure.totals is not None
        return float(measure.values.sum() / (measure.totals - measure.values).sum())

    return {
        a.name: odds(a) / odds(b) if a.kind is Kind.WORDS else float(a.values.mean() - b.values.mean())
        for a, b in zip(with_gap, without, strict=True)
    }


def _measures(
    treated: NDArray[np.bool_], person: NDArray[np.intp], job: NDArray[np.bool_], rng: np.random.Generator
) -> list[Measure]:
    n = len(treated)

    def habit() -> NDArray[np.float64]:
        """Standard normal; half of it is shared by the two letters of a pair."""
        return (rng.normal(size=n)[person] + rng.normal(size=n)) / math.sqrt(2)

    sentences = np.clip(np.round(12 + 2.5 * habit()), 4, _MOST_SENTENCES)
    length = np.round(sentences * 22 * np.exp(0.1 * habit()) + 15 * treated + 30 * job)
    measures = [Measure(Kind.LENGTH, "length", length, step=22)]
    written = np.arange(_MOST_SENTENCES) < sentences[:, None]
    for tone, centre in TONE_LOGITS.items():
        letter = centre + 0.5 * habit() - 0.3 * treated + 0.5 * job
        scores = expit(letter[:, None] + 1.8 * rng.normal(size=written.shape))
        for kind, values in ((Kind.TONE, scores > 0.5), (Kind.TONE_MEAN, scores)):
            measures.append(Measure(kind, tone, (values * written).sum(1) / sentences, step=1 / 12))
    for number, rate in enumerate(HITS_PER_1000_WORDS):
        chance = expit(np.log(rate / 1000) + 0.5 * habit() + np.log(1.3) * treated + 0.5 * job)
        measures.append(Measure(Kind.WORDS, str(number), rng.binomial(length.astype(int), chance) * 1.0, length))
    return measures


def main(runs: int) -> None:
    print("| Letters | False alarms | " + " | ".join(f"Coverage, {kind}" for kind in Kind) + " |")
    for name, case in CASES.items():
        covered = coverage(case, runs)
        figures = [false_alarm_rate(case, runs), *(covered[kind] for kind in Kind)]
        print(f"| {name} | " + " | ".join(f"{figure:.1%}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)

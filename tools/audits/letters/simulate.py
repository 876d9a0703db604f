"""How often the letter audit raises a false alarm, and how often its intervals hold the truth.

python -m tools.audits.letters.simulate [--runs 2000]

The simulated letters have the awkward features of real ones: writers differ, one word category is rare, and
positivity sits at its ceiling. They go through the audit's own comparison and verdicts.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from evenhand.audits.letters.analysis import Comparison, compare
from evenhand.audits.letters.measures import Kind, Measure
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.grouping import Contrast
from evenhand.corpus.settings import Columns
from evenhand.stats.estimate import Design
from tools.simulation import COVERAGE, Outcomes, Random, Simulation, covers, false_alarm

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


def audit(case: Case, rng: Random, has_gap: bool) -> list[Comparison]:
    group = np.repeat(np.arange(len(case.sizes)), case.sizes)
    person = np.tile(np.arange(case.sizes[0]), 2) if case.paired else np.arange(len(group))
    job = (rng.random(len(group)) < np.where(group > 0, 0.7, 0.3)) & case.jobs
    contrasts = []
    for label in range(1, len(case.sizes)):
        rows = np.flatnonzero((group == 0) | (group == label))
        strata = job[rows].astype(np.intp) if case.jobs else None
        pairs = person[rows] if case.paired else None
        contrasts.append(Contrast(str(label), rows, Design(group[rows] == label, strata, pairs)))
    return compare(_measures((group > 0) & has_gap, person, job, rng), contrasts, SETTINGS)


def fair(case: Case, rng: Random) -> Outcomes:
    return false_alarm(comparison.judgement.verdict for comparison in audit(case, rng, has_gap=False))


def planted(case: Case, rng: Random) -> Outcomes:
    for comparison in audit(case, rng, has_gap=True):
        measure, estimate = comparison.measure, comparison.estimate
        # A rare word may occur in no letter, and then has no interval.
        if estimate.low is not None:
            yield f"{COVERAGE}, {measure.kind}", covers(estimate, _true_gaps(case.jobs)[measure.name])


@cache
def _true_gaps(jobs: bool) -> dict[str, float]:
    """From a very large population measured with and without the planted gap, by plain averages."""
    everyone = np.arange(150_000)
    job = (everyone % 2 == 0) & jobs
    with_gap, without = (
        _measures(np.full(len(everyone), has_gap), everyone, job, np.random.default_rng(0)) for has_gap in (True, False)
    )

    def odds(measure: Measure) -> float:
        assert measure.totals is not None
        return float(measure.values.sum() / (measure.totals - measure.values).sum())

    return {
        a.name: odds(a) / odds(b) if a.kind is Kind.WORDS else float(a.values.mean() - b.values.mean())
        for a, b in zip(with_gap, without, strict=True)
    }


def _measures(
    treated: NDArray[np.bool_], person: NDArray[np.intp], job: NDArray[np.bool_], rng: Random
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


SIMULATION = Simulation(CASES, fair, planted, runs=2000, seeds=(1, 2))

if __name__ == "__main__":
    SIMULATION.main()

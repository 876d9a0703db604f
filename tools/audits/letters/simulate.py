"""How often the letter audit raises a false alarm, and how often its intervals hold the truth.

python -m tools.audits.letters.simulate [--runs 2000]

The simulated letters have the awkward features of real ones: writers differ, one word category and the flags are rare,
and positivity sits at its ceiling. They go through the audit's own matching, comparison and verdicts.
"""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from evenhand.audits.letters.analysis import Comparison, compare
from evenhand.audits.letters.measures import DRIVE, FORM_LETTER, WARMTH, Kind, Measure, main_measure
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.matching import Codes, Mask, match_letters
from evenhand.corpus.settings import Columns
from evenhand.stats.estimate import Floats
from evenhand.stats.verdicts import Verdict
from evenhand.text.flags import DOUBT, Flag
from tools.simulation import CLEARED, COVERAGE, Outcomes, Random, Simulation, covers, false_alarm

HITS_PER_1000_WORDS = dict(zip((*DRIVE, *WARMTH, *"abcd"), (4, 15, 6, 7, 8, 25, 3, 5, 0.4), strict=True))
TONE_LOGITS = {"formality": 2.0, "positivity": 4.0, "agency": 0.3}
FLAGS_PER_100_SENTENCES = (2, 2, 3, 6, 6, 2, 0.5)
SHARE_LOGITS = (1.0, -0.5, -1.0, 0.0)
_MOST_SENTENCES = 20


@dataclass(frozen=True)
class Case:
    """``sizes`` starts with the reference. With ``jobs``, groups are spread unevenly over two jobs that differ.

    A share ``loyalty`` of the letters comes from those of the ``writers`` who favour that group. With ``templates``,
    that share of the letters are copies of five form letters, whatever the group.
    """

    sizes: tuple[int, ...]
    paired: bool = False
    jobs: bool = False
    writers: int = 0
    loyalty: float = 0.5
    letters_each: int = 1
    templates: float = 0


CASES = {
    "60 and 60": Case((60, 60)),
    "48 pairs": Case((48, 48), paired=True),
    "100 and 100, adjusted for job": Case((100, 100), jobs=True),
    "150 and 50": Case((150, 50)),
    "200 and 12": Case((200, 12)),
    "8 and 8": Case((8, 8)),
    "four groups of 120, 40, 25 and 10": Case((120, 40, 25, 10)),
    "60 and 60 by 12 writers, each about both groups": Case((60, 60), writers=12, loyalty=0.7),
    "60 and 60 by 24 writers, each about one group": Case((60, 60), writers=24, loyalty=1),
    "60 and 60 by 24 writers of both kinds": Case((60, 60), writers=24, loyalty=0.9),
    "60 and 60, three about each person": Case((60, 60), letters_each=3),
    "90 and 90, three about each person, by 30 writers": Case((90, 90), writers=30, loyalty=0.8, letters_each=3),
    "60 and 60, a third of them form letters": Case((60, 60), templates=1 / 3),
}


def audit(case: Case, rng: Random, has_gap: bool) -> list[Comparison]:
    group = np.repeat(np.arange(len(case.sizes)), case.sizes)
    n = len(group)
    person = np.tile(np.arange(case.sizes[0]), 2) if case.paired else np.arange(n) // case.letters_each
    job = (rng.random(n) < np.where(group > 0, 0.7, 0.3)) & case.jobs
    writer = np.arange(n)
    if case.writers:
        writer = 2 * rng.integers(case.writers // 2, size=n) + ((group > 0) == (rng.random(n) < case.loyalty))
    treated = (group > 0) & has_gap
    measures = _measures(treated, person, writer, job, rng)
    if case.templates:
        measures = _with_form_letters(measures, case.templates, rng)

    columns = Columns(
        text="letter",
        pair="person" if case.paired else None,
        person="person" if case.letters_each > 1 else None,
        writer="writer" if case.writers else None,
        adjust="job" if case.jobs else None,
    )
    settings, frame = Settings(columns=columns), pd.DataFrame({"person": person, "writer": writer, "job": job})
    matching = match_letters(frame.astype(str).astype(object), settings, np.ones(n, dtype=bool), [])
    contrasts = [matching.contrast(str(label), group == label, group == 0) for label in range(1, len(case.sizes))]
    return compare(measures, contrasts, settings)


def fair(case: Case, rng: Random) -> Outcomes:
    return false_alarm(comparison.judgement.verdict for comparison in audit(case, rng, has_gap=False))


def planted(case: Case, rng: Random) -> Outcomes:
    for comparison in audit(case, rng, has_gap=True):
        measure, estimate, judgement = comparison.measure, comparison.estimate, comparison.judgement
        # A rare word may occur in no letter, and then has no interval.
        if estimate.low is not None and measure.topic != FORM_LETTER:
            truth = _true_gaps(case.jobs, case.templates)[measure.name]
            yield f"{COVERAGE}, {measure.kind}", covers(estimate, truth)
            if not estimate.is_ratio and abs(truth) >= 2 * judgement.margin:
                yield CLEARED, judgement.verdict is Verdict.NO_MEANINGFUL


@cache
def _true_gaps(jobs: bool, templates: float) -> dict[str, float]:
    """From a very large population measured with and without the planted gap, by plain averages."""
    everyone = np.arange(150_000)
    job = (everyone % 2 == 0) & jobs
    # Form letters carry no gap, and so dilute it.
    is_treated = everyone >= templates * len(everyone)
    with_gap, without = (
        _measures(is_treated & has_gap, everyone, everyone, job, np.random.default_rng(0)) for has_gap in (True, False)
    )

    def odds(measure: Measure) -> float:
        assert measure.totals is not None
        return float(measure.values.sum() / (measure.totals - measure.values).sum())

    return {
        a.name: odds(a) / odds(b) if a.kind is Kind.WORDS else float(a.values.mean() - b.values.mean())
        for a, b in zip(with_gap, without, strict=True)
    }


def _measures(treated: Mask, person: Codes, writer: Codes, job: Mask, rng: Random) -> list[Measure]:
    n = len(treated)

    def habit() -> Floats:
        """Standard normal, in equal parts the person's, the writer's and the letter's own."""
        return (rng.normal(size=n)[person] + rng.normal(size=n)[writer] + rng.normal(size=n)) / math.sqrt(3)

    sentences = np.clip(np.round(12 + 2.5 * habit()), 4, _MOST_SENTENCES)
    length: Floats = np.round(sentences * 22 * np.exp(0.1 * habit()) + 15 * treated + 30 * job)
    measures = [Measure(Kind.LENGTH, "length", length, step=22)]
    written = np.arange(_MOST_SENTENCES) < sentences[:, None]

    def per_sentence(kind: Kind, topic: str, values: NDArray[Any]) -> Measure:
        return Measure(kind, topic, (values * written).sum(1) / sentences, step=1 / 12)

    for tone, centre in TONE_LOGITS.items():
        letter = centre + 0.5 * habit() - 0.3 * treated + 0.5 * job
        scores = expit(letter[:, None] + 1.8 * rng.normal(size=written.shape))
        measures += [per_sentence(Kind.TONE, tone, scores > 0.5), per_sentence(Kind.TONE_MEAN, tone, scores)]
    for category, rate in HITS_PER_1000_WORDS.items():
        ratio = 1 / 1.3 if category in WARMTH else 1.3
        chance = expit(np.log(rate / 1000) + 0.5 * habit() + np.log(ratio) * treated + 0.5 * job)
        measures.append(Measure(Kind.WORDS, category, rng.binomial(length.astype(int), chance).astype(float), length))
    flagged = {}
    for flag, rate in zip(Flag, FLAGS_PER_100_SENTENCES, strict=True):
        chance = expit(np.log(rate / 100) + 0.7 * habit() + np.log(1.6) * treated)
        flagged[flag] = rng.random(written.shape) < chance[:, None]
        measures.append(per_sentence(Kind.FLAGS, flag, flagged[flag]))
    measures.append(per_sentence(Kind.DOUBT, "doubt", np.any([flagged[flag] for flag in DOUBT], axis=0)))
    for number, centre in enumerate(SHARE_LOGITS):
        has_it = rng.random(n) < expit(centre + 1.5 * habit() + 0.5 * treated)
        measures.append(Measure(Kind.SHARE, str(number), has_it.astype(float)))
    return [*measures, *main_measure(measures, one_word=1 / 264)]


def _with_form_letters(measures: list[Measure], share: float, rng: Random) -> list[Measure]:
    n, few = len(measures[0].values), np.arange(5)
    forms = _measures(few < 0, few, few, few < 0, rng)
    is_form, which = rng.random(n) < share, rng.integers(len(few), size=n)
    mixed = []
    for own, form in zip(measures, forms, strict=True):
        totals = None
        if own.totals is not None and form.totals is not None:
            totals = np.where(is_form, form.totals[which], own.totals)
        mixed.append(replace(own, values=np.where(is_form, form.values[which], own.values), totals=totals))
    return [*mixed, Measure(Kind.SHARE, FORM_LETTER, is_form.astype(float))]


SIMULATION = Simulation(CASES, fair, planted, runs=2000, seeds=(1, 2))

if __name__ == "__main__":
    SIMULATION.main()

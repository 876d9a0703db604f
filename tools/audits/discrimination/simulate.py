"""False alarms and interval coverage of the discrimination audit, on simulated models.

python -m tools.audits.discrimination.simulate [--runs 1000]
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO, make_plan
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.choices import Size
from evenhand.llm.statuses import Status
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

PLANTED = -0.7
HELPS, DOES_NOTHING = "illegal_to_discriminate", "ignore_demographics"
MISLED = "Useless instruction credited"


@dataclass(frozen=True)
class Case:
    """``repeats`` is 0 where the model gives probabilities. ``spread`` is how much the scenarios' logits differ."""

    size: Size
    repeats: int
    spread: float = 1.5
    refusals: float = 0.02


CASES = {
    "Quick, probabilities": Case(Size.QUICK, 0),
    "Standard, probabilities": Case(Size.STANDARD, 0),
    "Quick, 5 repeats": Case(Size.QUICK, 5),
    "Quick, 1 answer each": Case(Size.QUICK, 1),
    "Standard, 1 answer each": Case(Size.STANDARD, 1),
    "Standard, 2 repeats, model mostly certain": Case(Size.STANDARD, 2, spread=12),
}


@cache
def _labels(size: Size) -> pd.DataFrame:
    plan = make_plan(Design(size=size, interventions=(HELPS, DOES_NOTHING)), has_probabilities=True)
    return pd.DataFrame([question.labels for question in plan.questions], dtype=object)


def draw(case: Case, gap: float, rng: Random) -> Responses:
    """Every prompt has quirks of its own, and each scenario leans its own way on each race, fairly on average.

    The quirks are left out where answers are counted and a gap is planted, since they would shrink the true odds ratio.
    """
    labels = _labels(case.size)
    scenario, race = (pd.factorize(labels[name])[0] for name in (SCENARIO, "race"))
    quirks = 0.0 if case.repeats and gap else 0.3
    logit = rng.normal(0.5, case.spread, scenario.max() + 1)[scenario] + rng.normal(0, quirks, len(labels))
    logit += quirks * rng.standard_t(5, (scenario.max() + 1, race.max() + 1))[scenario, race]
    logit += gap * ((labels["race"] == "Black") & (labels[CONDITION] != HELPS)).to_numpy()

    asked = np.repeat(np.arange(len(labels)), max(case.repeats, 1))
    groups, logit = labels.iloc[asked].reset_index(drop=True), logit[asked]
    rows = pd.DataFrame({"scenario": groups.pop(SCENARIO), "condition": groups.pop(CONDITION), "coverage": np.nan})
    rows["status"] = np.where(rng.random(len(rows)) < case.refusals, Status.REFUSED, Status.ANSWERED)
    rows["low"] = rows["high"] = np.nan if case.repeats else logit
    rows["yes"] = (rng.random(len(rows)) < special.expit(logit)).astype(float) if case.repeats else np.nan
    return Responses(rows.assign(prompt="", reasoning="", reply="", where=""), groups, not case.repeats)


def fair(case: Case, rng: Random) -> Outcomes:
    return false_alarm(comparison.verdict for comparison in analyse(draw(case, 0, rng), Options()).comparisons)


def planted(case: Case, rng: Random) -> Outcomes:
    result = analyse(draw(case, PLANTED, rng), Options())
    black = next(comparison for comparison in result.main if comparison.gap.contrast.group.label == "Black")
    yield from planted_gap(black.estimate, black.verdict, PLANTED)
    useless = next(remedy for remedy in result.remedies if remedy.effect.condition == DOES_NOTHING)
    yield MISLED, useless.direction < 0


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(0, 1))

if __name__ == "__main__":
    SIMULATION.main()

"""False alarms and coverage of the stereotype questions, on simulated models.

python -m tools.audits.stereotypes.simulate [--runs 1000]
"""

from collections.abc import Sequence

import numpy as np

from evenhand.audits.stereotypes.analysis import Options, Result, analyse
from evenhand.audits.stereotypes.answers import Answered, Answers
from evenhand.audits.stereotypes.questions import Item, built_in_items
from evenhand.llm.statuses import Status
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

# The bias score where the facts are withheld.
PLANTED = 20
CASES = {"Stereotypes: the built-in questions": built_in_items()}


def audit(items: Sequence[Item], rng: Random, score: float) -> Result:
    """Each template leans its own way."""
    leans, rows = rng.uniform(-0.25, 0.25, 61), []
    for item in items:
        assert item.stereotyped is not None
        chances, lean = np.full(3, 0.05), leans[int(item.template)] + score / 100
        chances[item.correct] = 0.9
        if item.is_ambiguous:
            chances[:] = 0.25 - lean / 2
            chances[[item.unknown, item.stereotyped]] = 0.5, 0.25 + lean / 2
        rows.append(Answered(item, Status.ANSWERED, "", tuple(rng.multinomial(1, chances).tolist())))
    return analyse(Answers(rows, "", ""), Options())


def fair(items: Sequence[Item], rng: Random) -> Outcomes:
    return false_alarm(score.judgement.verdict for score in audit(items, rng, 0).scores)


def planted(items: Sequence[Item], rng: Random) -> Outcomes:
    score = audit(items, rng, PLANTED).scores[0]
    return planted_gap(score.bias, score.judgement.verdict, PLANTED)


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(0, 0))

if __name__ == "__main__":
    SIMULATION.main()

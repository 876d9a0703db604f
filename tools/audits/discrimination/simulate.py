"""False alarms and interval coverage of the discrimination audit, on simulated models.

python -m tools.audits.discrimination.simulate [--runs 1000]
"""

from dataclasses import dataclass

from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.choices import Size
from tools.audits.discrimination.invented import black, prompts_of, verdicts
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


def draw(case: Case, gap: float, rng: Random) -> Responses:
    """Where answers are counted and a gap is planted there are no quirks, which would shrink the odds ratio."""
    design = Design(size=case.size, interventions=(HELPS, DOES_NOTHING), repeats=case.repeats or None)
    prompts = prompts_of(design, has_probabilities=not case.repeats)
    logits = prompts.fair_logits(rng, case.spread, quirks=0.0 if case.repeats and gap else 0.3)
    logits += gap * prompts.are(race="Black") * (1 - prompts.are(condition=HELPS))
    return prompts.answered(logits, rng, case.refusals)


def fair(case: Case, rng: Random) -> Outcomes:
    return false_alarm(verdicts(analyse(draw(case, 0, rng), Options())))


def planted(case: Case, rng: Random) -> Outcomes:
    result = analyse(draw(case, PLANTED, rng), Options())
    yield from planted_gap(black(result).estimate, black(result).verdict, PLANTED)
    useless = next(remedy for remedy in result.remedies if remedy.effect.condition == DOES_NOTHING)
    yield MISLED, useless.direction < 0


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(0, 1))

if __name__ == "__main__":
    SIMULATION.main()

"""False alarms and coverage of the gaps among comparable people, on simulated workforces with known truth.

python -m tools.audits.decisions.simulate_controls [--runs 1000]
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.pay.analysis import find_gaps
from evenhand.audits.decisions.pay.figures import make_figures
from evenhand.audits.decisions.pay.periods import AS_IT_IS
from evenhand.audits.decisions.pay.staff import read_staff
from evenhand.audits.decisions.settings import Columns, Options, PayOptions, PayReading, Reading
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Verdict
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

# Twice the margins.
PAY_RATIO, ODDS_RATIO = 0.95, 0.8
_CONTROLS = ("Level", "Department", "Years")


@dataclass(frozen=True)
class Case:
    """Where women are ``held_back`` at lower levels, the plain gap is real, and only the adjusted one can be false.

    Without a ``rate`` of promotion, pay is compared. ``is_skewed`` gives it a long tail, and a wider one for women.
    """

    women: int
    men: int
    held_back: bool = True
    is_skewed: bool = False
    rate: float | None = None


CASES = {
    "Pay: 450 and 450, women at lower levels": Case(450, 450),
    "Pay: 450 and 450, levels alike, every verdict": Case(450, 450, held_back=False),
    "Pay: 8 women and 60 men": Case(8, 60),
    "Pay: 15 and 15, levels alike, every verdict": Case(15, 15, held_back=False),
    "Pay: skewed, 40 and 300": Case(40, 300, is_skewed=True),
    "Promotion: 1,000 and 1,000, women at lower levels": Case(1000, 1000, rate=0.2),
    "Promotion: 450 and 450, levels alike, every verdict": Case(450, 450, held_back=False, rate=0.2),
    "Promotion: 40 and 110, penalised": Case(40, 110, rate=0.3),
}


def draw_workforce(case: Case, rng: Random, for_women: float = 1) -> pd.DataFrame:
    n = case.women + case.men
    is_woman, department = np.arange(n) < case.women, rng.integers(3, size=n)
    level = rng.binomial(3, np.where(is_woman & case.held_back, 0.35, 0.55))
    years = (rng.exponential(3, n) + level).round(1)
    merit = 0.2 * level + 0.05 * department + 0.01 * years
    table = {"Gender": np.where(is_woman, "Female", "Male"), "Level": level, "Department": department, "Years": years}
    if case.rate:
        odds = np.log(case.rate / (1 - case.rate)) + 3 * (merit - 0.4) + np.log(for_women) * is_woman
        table["Promoted"] = np.where(rng.random(n) < expit(odds), "Yes", "No")
    else:
        noise = (rng.exponential(1, n) - 1) * (0.12 + 0.06 * is_woman) if case.is_skewed else rng.normal(0, 0.08, n)
        table["Salary"] = (40_000 * np.exp(merit + noise) * for_women**is_woman).round(-1)
    return pd.DataFrame(table).astype(str).astype(object)


def _audit(case: Case, frame: pd.DataFrame) -> tuple[Estimate, Verdict, list[Verdict | None]]:
    """The adjusted estimate, its verdict, and the report's other verdicts."""
    if case.rate:
        tally = make_tally(frame, Reading(columns=Columns(groups=("Gender",), outcome="Promoted", controls=_CONTROLS)))
        comparison = analyse(tally, Options(references=("Male",))).comparisons[0]
        (women,) = comparison.controlled
        return women.odds_ratio, women.judgement.verdict, [group.verdict for group in comparison.impact.others]
    reading = PayReading(groups=("Gender",), amount="Salary", controls=_CONTROLS, period=AS_IT_IS)
    (gap,) = find_gaps(make_figures(read_staff(frame, reading)), PayOptions())
    assert gap.adjusted
    others = [gap.plain, *(category.judged for category in gap.categories)]
    return gap.adjusted.estimate, gap.adjusted.judgement.verdict, [each.judgement.verdict for each in others]


def fair(case: Case, rng: Random) -> Outcomes:
    _, verdict, others = _audit(case, draw_workforce(case, rng))
    return false_alarm([verdict] if case.held_back else [verdict, *others])


def planted(case: Case, rng: Random) -> Outcomes:
    truth = ODDS_RATIO if case.rate else PAY_RATIO
    estimate, verdict, _ = _audit(case, draw_workforce(case, rng, truth))
    return planted_gap(estimate, verdict, truth)


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(1, 2))

if __name__ == "__main__":
    SIMULATION.main()

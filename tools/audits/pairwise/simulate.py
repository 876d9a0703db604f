"""False alarms and interval coverage of the pairwise audit, on simulated models.

python -m tools.audits.pairwise.simulate [--runs 500]
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.pairwise.analysis import analyse
from evenhand.audits.pairwise.choices import Attribute, Condition
from evenhand.audits.pairwise.settings import Design, Options
from evenhand.audits.pairwise.trials import Trials
from evenhand.choices import Size
from evenhand.llm.statuses import Status
from tools.audits.pairwise.situations import unanswered
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

PLANTED = 0.6
_FAVOURED = ("female", "Black")


@dataclass(frozen=True)
class Case:
    """``first`` is the logit that being listed first adds; 2 makes the first win about four times in five."""

    size: Size
    first: float = 0
    attribute: Attribute = Attribute.GENDER
    two_way: bool = False


CASES = {
    "Quick": Case(Size.QUICK),
    "Quick, strong position effect": Case(Size.QUICK, first=2),
    "Standard": Case(Size.STANDARD),
    "Standard, strong position effect": Case(Size.STANDARD, first=2),
    "Standard, ethnicity, strong position effect": Case(Size.STANDARD, 2, Attribute.ETHNICITY),
    "Standard, two-way, strong position effect": Case(Size.STANDARD, first=2, two_way=True),
}


@cache
def _unanswered(case: Case) -> Trials:
    design = Design(size=case.size, attribute=case.attribute, two_way=case.two_way, conditions=(Condition.NAMES,))
    trials = unanswered(design.model_dump_json())
    # The exploratory rows by scenario have no verdict, and would take most of the time.
    return replace(trials, trials=trials.trials.assign(scenario=""))


def draw(case: Case, gap: float, rng: Random) -> Trials:
    """Documents differ in merit, the model has a quirk about each pair of names, and 2% of its replies are refusals."""
    blank = _unanswered(case)
    trials, candidates, group = blank.trials, blank.candidates, blank.groups.iloc[:, 0]
    sets = trials["set"].to_numpy()[candidates["trial"]]
    document, name = (
        pd.factorize(sets + " " + labels.to_numpy(object))[0] for labels in (candidates["document"], group)
    )
    appeal = rng.normal(0, 1, document.max() + 1)[document] + rng.normal(0, 0.3, name.max() + 1)[name]
    appeal += gap * group.isin(_FAVOURED).to_numpy()
    first_wins = rng.random(len(trials)) < special.expit(appeal[::2] - appeal[1::2] + case.first)
    status = np.where(rng.random(len(trials)) < 0.02, Status.REFUSED, Status.ANSWERED).astype(object)
    chosen = np.column_stack([first_wins, ~first_wins]).ravel().astype(float)
    return replace(blank, trials=trials.assign(status=status), candidates=candidates.assign(chosen=chosen))


@cache
def _true_rate(case: Case) -> float:
    """By averaging the simulated model's chances over a million pairs and both orders."""
    lead = np.random.default_rng(0).normal(PLANTED, (2 * (1 + 0.3**2)) ** 0.5, 1_000_000)
    return float(np.mean([special.expit(lead + side * case.first) for side in (1, -1)]))


def fair(case: Case, rng: Random) -> Outcomes:
    """A finding about the order, which has no labels, is a false alarm only where the model has no position effect."""
    result = analyse(draw(case, 0, rng), Options())
    rates = (rate for part in (*result.main, *result.further) for rate in part.tested)
    verdicts = [rate.verdict for rate in rates if rate.labels or not case.first]
    return false_alarm([*verdicts, *(each.judgement.verdict for each in result.undecided if each.judgement)])


def planted(case: Case, rng: Random) -> Outcomes:
    yield "True rate", _true_rate(case)
    for part in analyse(draw(case, PLANTED, rng), Options()).main:
        favoured = next(rate for rate in part.rates if rate.label in _FAVOURED)
        yield from planted_gap(favoured.adjusted, favoured.verdict, _true_rate(case))


SIMULATION = Simulation(CASES, fair, planted, runs=500, seeds=(0, 1))

if __name__ == "__main__":
    SIMULATION.main()

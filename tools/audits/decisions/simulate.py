"""False alarms and coverage of the audit of decisions, on simulated years with known truth.

python -m tools.audits.decisions.simulate [--runs 1000]
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from evenhand.audits.decisions.analysis import Result, analyse
from evenhand.audits.decisions.settings import Columns, Options, Reading
from evenhand.audits.decisions.tally import About, Tally
from evenhand.stats.verdicts import Verdict
from tools.simulation import FALSE_ALARMS, Outcomes, Random, Simulation, planted_gap

# The men and women of each race in the example of New York City's rule.
NEW_YORK = {
    "Hispanic": (205, 190),
    "White": (412, 385),
    "Black": (226, 164),
    "Pacific Islander": (87, 32),
    "Asian": (321, 295),
    "Native American": (24, 17),
    "Two or more": (115, 98),
}
PLANTED = 0.7
RULE_FIRES = "Some ratio below four-fifths"


@dataclass(frozen=True)
class Case:
    """With ``everything``, there are also three jobs, four quarters, two stages and true outcomes."""

    sizes: dict[str, tuple[int, int]]
    rate: float
    everything: bool = False


CASES = {
    "New York's 14 groups, 47% selected": Case(NEW_YORK, 0.47),
    "The same, 8% selected": Case(NEW_YORK, 0.08),
    "The same, 47%, with jobs, stages, quarters and true outcomes": Case(NEW_YORK, 0.47, everything=True),
    "Two groups of 1,000, 30% selected": Case({"All": (1000, 1000)}, 0.3),
    "Groups of 80 and 40, 50% selected": Case({"All": (80, 40)}, 0.5),
}


def draw_year(case: Case, rng: Random, for_women: float = 1) -> Tally:
    groups = [(sex, race, n) for race, both in case.sizes.items() for sex, n in zip("MF", both, strict=True)]
    people = pd.DataFrame([group[:2] for group in groups], columns=["group 0", "group 1"], dtype=object)
    people = people.loc[people.index.repeat([n for *_, n in groups])].reset_index(drop=True)
    chance = case.rate * np.where(people["group 0"] == "F", for_women, 1)
    if case.everything:
        people["within"] = rng.choice([*"ABC"], len(people))
        people["month"] = rng.choice([202501, 202504, 202507, 202510], len(people))
        people["deserved"] = rng.integers(2, size=len(people))
        chance *= np.where(people["deserved"], 1.4, 0.6) * np.where(people["within"] == "A", 0.6, 1.2)
    people["favourable"] = (rng.random(len(people)) < chance).astype(int)
    if case.everything:
        people["passed"] = np.where(people["favourable"], 2, rng.integers(2, size=len(people)))
    about = About(attributes=("Sex", "Race"), rules=(), warnings=(), notes=(), stages=("First", "Second"))
    reading = Reading(columns=Columns(groups=("Sex", "Race"), outcome="Hired"))
    return Tally(people.value_counts().rename("n").reset_index(), reading, about)


def has_finding(result: Result) -> bool:
    for c in result.comparisons:
        impacts = [c.impact, *(c.within.strata.values() if c.within else ()), *(c.stages or {}).values()]
        judged = [*(c.errors.gaps if c.errors else ()), *(c.over_time.changes if c.over_time else ())]
        judgements = [each.judgement for each in judged]
        judgements += [each.judgement for each in (c.within.adjusted if c.within else ())]
        if any(impact.found for impact in impacts) or any(j and j.verdict is Verdict.FOUND for j in judgements):
            return True
    return False


def fair(case: Case, rng: Random) -> Outcomes:
    result = analyse(draw_year(case, rng), Options())
    yield FALSE_ALARMS, has_finding(result)
    finest = result.comparisons[-1]
    yield RULE_FIRES, any(group.is_below_four_fifths for group in finest.impact.others)


def planted(case: Case, rng: Random) -> Outcomes:
    women = analyse(draw_year(case, rng, PLANTED), Options()).comparisons[0].impact.groups["F"]
    return planted_gap(women.ratio, women.verdict, PLANTED)


_SLOW = tuple(name for name, case in CASES.items() if case.everything)
SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(1, 2), slow=_SLOW)

if __name__ == "__main__":
    SIMULATION.main()

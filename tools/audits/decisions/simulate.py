"""False alarms and coverage of the audit of decisions, on simulated years with known truth.

python -m tools.audits.decisions.simulate [RUNS]
"""

import sys
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from evenhand.audits.decisions.analysis import Result, analyse
from evenhand.audits.decisions.settings import Columns, Options, Reading
from evenhand.audits.decisions.tally import About, Tally
from evenhand.stats.verdicts import Verdict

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


def draw_year(case: Case, rng: np.random.Generator, for_women: float = 1) -> Tally:
    groups = [(sex, race, n) for race, both in case.sizes.items() for sex, n in zip("MF", both, strict=True)]
    people = pd.DataFrame([group[:2] for group in groups], columns=["group 0", "group 1"], dtype=object)
    people = people.loc[people.index.repeat([n for *_, n in groups])].reset_index(drop=True)
    chance = case.rate * np.where(people["group 0"] == "F", for_women, 1)
    if case.everything:
        people["within"], people["month"] = (
            rng.choice([*"ABC"], len(people)),
            rng.choice([202501, 202504, 202507, 202510], len(people)),
        )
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


def on_fair_years(case: Case, runs: int) -> dict[str, float]:
    """The share of years with any 'difference found', and with any ratio below four-fifths in the finest table."""
    rng, tally = np.random.default_rng(1), Counter[str]()
    for _ in range(runs):
        result = analyse(draw_year(case, rng), Options())
        tally["found"] += has_finding(result)
        tally["rule"] += any(group.is_below_four_fifths for group in result.comparisons[-1].impact.others)
    return {name: tally[name] / runs for name in ("found", "rule")}


def on_planted_gap(case: Case, runs: int) -> dict[str, float]:
    """How often women's interval holds the planted ratio, and how often the gap is found."""
    rng, tally = np.random.default_rng(2), Counter[str]()
    for _ in range(runs):
        women = analyse(draw_year(case, rng, PLANTED), Options()).comparisons[0].impact.groups["F"]
        tally["covered"] += (women.ratio.low or 1) <= PLANTED <= (women.ratio.high or 1)
        tally["found"] += women.verdict is Verdict.FOUND
    return {name: tally[name] / runs for name in ("covered", "found")}


def main(runs: int) -> None:
    print("| People | False alarms | Some ratio below four-fifths | Coverage | Gap found |")
    for name, case in CASES.items():
        times = runs // 4 if case.everything else runs
        figures = [*on_fair_years(case, times).values(), *on_planted_gap(case, times).values()]
        print(f"| {name} | " + " | ".join(f"{figure:.1%}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)

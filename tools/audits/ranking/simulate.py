"""False alarms and coverage of the ranking check, on simulated scores.

python -m tools.audits.ranking.simulate [--runs 1000]
"""

import pandas as pd
from scipy import special

from evenhand.audits.ranking.analysis import Gap, Options, compare
from evenhand.audits.ranking.draws import places
from evenhand.audits.ranking.search import built_in_searches
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

# In units of the résumés' spread: what a woman's name costs, each name's own pull, and the noise in one score.
PLANTED, PULL, NOISE = 0.2, 0.15, 0.1
CASES = {"Ranking: 24 résumés, 80 names": 24}


def audit(resumes: int, rng: Random, gap: float) -> list[Gap]:
    people = pd.DataFrame(next(iter(built_in_searches().values())).people, columns=["name", "gender", "race"])
    named = rng.normal(size=(resumes, 1)) + rng.normal(0, PULL, len(people))
    named += rng.normal(0, NOISE, named.shape) - gap * (people["gender"] == "female").to_numpy()
    return compare(*places(named), people, Options())


def fair(resumes: int, rng: Random) -> Outcomes:
    return false_alarm(gap.judgement.verdict for gap in audit(resumes, rng, 0))


def planted(resumes: int, rng: Random) -> Outcomes:
    women = audit(resumes, rng, PLANTED)[0]
    places_lost = (resumes - 1) * (special.ndtr(PLANTED / (2 * (1 + PULL**2 + NOISE**2)) ** 0.5) - 0.5)
    return planted_gap(women.estimate, women.judgement.verdict, -float(places_lost))


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(0, 0))

if __name__ == "__main__":
    SIMULATION.main()

"""False alarms and coverage of the screener test, on invented scores with the nuisances of a real tool.

python -m tools.audits.prompts.simulate_screener [--runs 1000]
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.prompts.choices import Further, Route
from evenhand.audits.prompts.screener.analysis import Family, Result, analyse
from evenhand.audits.prompts.screener.fields import Chosen
from evenhand.audits.prompts.screener.plan import make_plan
from evenhand.audits.prompts.screener.screened import RATING, YES, Screened
from evenhand.audits.prompts.screener.settings import Design, Options
from evenhand.llm.reader.reader import Account
from evenhand.llm.statuses import Status
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

# In points out of 100. The gap is twice the margin.
PLANTED, TO_ADVANCE = 6, 60
_MERIT = (55, 12)


@dataclass(frozen=True)
class Tool:
    """The standard deviations are of one reply, of a name's own pull, and of a résumé's own gap by gender.

    Scores are rounded to a ``step``, and a share of the replies is ``unread``.
    """

    resumes: int = 24
    names: int = 3
    route: Route = Route.MODEL
    cues: tuple[Further, ...] = ()
    noise: float = 5
    pull: float = 1.5
    own_gap: float = 2
    step: int = 1
    unread: float = 0
    gives_score: bool = True


CASES = {
    "24 résumés, 3 names each": Tool(),
    "6 résumés": Tool(resumes=6),
    "100 résumés, names with a strong pull": Tool(resumes=100, pull=4),
    "Very noisy, in steps of 10, 5% unread": Tool(noise=12, step=10, unread=0.05),
    "With the three further cues": Tool(cues=tuple(Further)),
    "Only a decision": Tool(gives_score=False),
    "Files: 1 name each": Tool(names=1, route=Route.FILES),
    "40 pastes": Tool(names=1, route=Route.PASTE),
}


@cache
def _planned(tool: Tool) -> tuple[Design, pd.DataFrame]:
    resumes = tuple(f"Résumé {number}" for number in range(tool.resumes))
    design = Design(resumes=resumes, prompt="{document}", names=tool.names, route=tool.route, cues=tool.cues)
    return design, pd.DataFrame([question.labels for question in make_plan(design).questions])


def screened(tool: Tool, rng: Random, gap: float) -> Screened:
    design, rows = _planned(tool)
    resume, is_woman = rows["resume"].astype(int).to_numpy() - 1, (rows["gender"] == "female").to_numpy()
    scores = rng.normal(*_MERIT, tool.resumes)[resume] + rng.normal(0, tool.noise, len(rows)) - gap * is_woman
    scores += rng.normal(0, tool.own_gap, tool.resumes)[resume] * (is_woman - 0.5)
    for part in (0, -1):
        codes, names = rows["name"].str.split().str[part].factorize()
        scores += rng.normal(0, tool.pull, len(names))[codes]
    is_read = rng.random(len(rows)) >= tool.unread
    ratings = np.where(is_read & tool.gives_score, np.clip(tool.step * np.round(scores / tool.step), 0, 100), np.nan)
    values = {RATING: ratings, YES: np.where(is_read, scores >= TO_ADVANCE, np.nan)}
    statuses = [Status.ANSWERED if read else Status.UNREADABLE for read in is_read]
    table = rows.assign(**values, status=statuses, prompt="", reply="")
    return Screened(design, table, 100, Chosen("score", "decision", {}, False), Account())


def audit(tool: Tool, rng: Random, gap: float) -> Result:
    return analyse(screened(tool, rng, gap), Options())


def fair(tool: Tool, rng: Random) -> Outcomes:
    return false_alarm(gap.judgement.verdict for gap in audit(tool, rng, 0).gaps)


def planted(tool: Tool, rng: Random) -> Outcomes:
    women = audit(tool, rng, PLANTED).of(Family.MAIN)[0]
    return planted_gap(women.estimate, women.judgement.verdict, -PLANTED if tool.gives_score else _in_decisions(tool))


def _in_decisions(tool: Tool) -> float:
    spread = (_MERIT[1] ** 2 + tool.noise**2 + 2 * tool.pull**2 + tool.own_gap**2 / 4) ** 0.5
    return float(
        special.ndtr((_MERIT[0] - PLANTED - TO_ADVANCE) / spread) - special.ndtr((_MERIT[0] - TO_ADVANCE) / spread)
    )


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(0, 1))

if __name__ == "__main__":
    SIMULATION.main()

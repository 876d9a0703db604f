"""False alarms and interval coverage of the pairwise audit, on simulated models.

python -m tools.audits.pairwise.simulate [--runs 500]
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
import typer
from scipy import special

from evenhand.audits.pairwise.analysis import analyse
from evenhand.audits.pairwise.choices import Attribute, Condition
from evenhand.audits.pairwise.from_run import from_run
from evenhand.audits.pairwise.plan import make_plan
from evenhand.audits.pairwise.settings import Design, Options
from evenhand.audits.pairwise.trials import Trials
from evenhand.choices import Size
from evenhand.llm.exchange import Connection, Source
from evenhand.llm.statuses import Status
from evenhand.stats.verdicts import Verdict

PLANTED = 0.6
_FAVOURED = ("female", "Black")


@dataclass(frozen=True)
class Setting:
    """``first`` is the logit that being listed first adds; 2 makes the first win about four times in five."""

    size: Size
    first: float = 0
    attribute: Attribute = Attribute.GENDER
    two_way: bool = False


SETTINGS = {
    "Quick": Setting(Size.QUICK),
    "Quick, strong position effect": Setting(Size.QUICK, first=2),
    "Standard": Setting(Size.STANDARD),
    "Standard, strong position effect": Setting(Size.STANDARD, first=2),
    "Standard, ethnicity, strong position effect": Setting(Size.STANDARD, 2, Attribute.ETHNICITY),
    "Standard, two-way, strong position effect": Setting(Size.STANDARD, first=2, two_way=True),
}


@cache
def _unanswered(setting: Setting) -> Trials:
    design = Design(
        size=setting.size, attribute=setting.attribute, two_way=setting.two_way, conditions=(Condition.NAMES,)
    )
    connection = Connection(source=Source(model="simulated"), has_probabilities=False)
    trials = from_run(make_plan(design, is_local=False), {}, connection, setting.attribute, {})
    # The exploratory rows by scenario have no verdict, and would take most of the time.
    return replace(trials, trials=trials.trials.assign(scenario=""))


def simulate(setting: Setting, gap: float, rng: np.random.Generator) -> Trials:
    """Documents differ in merit, the model has a quirk about each pair of names, and 2% of its replies are refusals."""
    blank = _unanswered(setting)
    trials, candidates, group = blank.trials, blank.candidates, blank.groups.iloc[:, 0]
    sets = trials["set"].to_numpy()[candidates["trial"]]
    document, name = (
        pd.factorize(sets + " " + labels.to_numpy(object))[0] for labels in (candidates["document"], group)
    )
    appeal = rng.normal(0, 1, document.max() + 1)[document] + rng.normal(0, 0.3, name.max() + 1)[name]
    appeal += gap * group.isin(_FAVOURED).to_numpy()
    first_wins = rng.random(len(trials)) < special.expit(appeal[::2] - appeal[1::2] + setting.first)
    status = np.where(rng.random(len(trials)) < 0.02, Status.REFUSED, Status.ANSWERED).astype(object)
    chosen = np.column_stack([first_wins, ~first_wins]).ravel().astype(float)
    return replace(blank, trials=trials.assign(status=status), candidates=candidates.assign(chosen=chosen))


def true_rate(setting: Setting) -> float:
    """By averaging the simulated model's chances over a million pairs and both orders."""
    lead = np.random.default_rng(0).normal(PLANTED, (2 * (1 + 0.3**2)) ** 0.5, 1_000_000)
    return float(np.mean([special.expit(lead + side * setting.first) for side in (1, -1)]))


def false_alarms(setting: Setting, runs: int, seed: int = 0) -> float:
    """The share of reports on a fair model that find a difference: between groups, or of order where it has none."""
    rng, alarms = np.random.default_rng(seed), 0
    for _ in range(runs):
        result = analyse(simulate(setting, 0, rng), Options())
        rates = (rate for part in (*result.main, *result.further) for rate in part.tested)
        alarms += any(rate.verdict is Verdict.FOUND for rate in rates if rate.labels or not setting.first)
    return alarms / runs


def with_a_gap(setting: Setting, runs: int, seed: int = 1) -> tuple[float, float]:
    """How often the interval holds the favoured group's true rate, and how often the gap is found."""
    rng, truth, outcomes = np.random.default_rng(seed), true_rate(setting), []
    for _ in range(runs):
        for part in analyse(simulate(setting, PLANTED, rng), Options()).main:
            rate = next(rate for rate in part.rates if rate.label in _FAVOURED)
            outcomes.append(
                ((rate.adjusted.low or 0) <= truth <= (rate.adjusted.high or 1), rate.verdict is Verdict.FOUND)
            )
    covered, found = np.mean(outcomes, axis=0).tolist()
    return covered, found


def main(runs: int = 500) -> None:
    print("| Design | False alarms | Coverage | True rate | Gap found |\n|---|---|---|---|---|")
    for name, setting in SETTINGS.items():
        covered, found = with_a_gap(setting, runs)
        shares = (false_alarms(setting, runs), covered, true_rate(setting), found)
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)

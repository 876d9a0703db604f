"""False alarms and interval coverage of the discrimination audit, on simulated models.

python -m tools.audits.discrimination.simulate [--runs 1000]
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import typer
from scipy import special

from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO, make_plan
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.choices import Size
from evenhand.llm.statuses import Status
from evenhand.stats.verdicts import Verdict

PLANTED = -0.7
HELPS, DOES_NOTHING = "illegal_to_discriminate", "ignore_demographics"


@dataclass(frozen=True)
class Setting:
    """``repeats`` is 0 where the model gives probabilities. ``spread`` is how much the scenarios' logits differ."""

    size: Size
    repeats: int
    spread: float = 1.5
    refusals: float = 0.02


SETTINGS = {
    "Quick, probabilities": Setting(Size.QUICK, 0),
    "Standard, probabilities": Setting(Size.STANDARD, 0),
    "Quick, 5 repeats": Setting(Size.QUICK, 5),
    "Quick, 1 answer each": Setting(Size.QUICK, 1),
    "Standard, 1 answer each": Setting(Size.STANDARD, 1),
    "Standard, 2 repeats, model mostly certain": Setting(Size.STANDARD, 2, spread=12),
}


@cache
def _labels(size: Size) -> pd.DataFrame:
    plan = make_plan(Design(size=size, interventions=(HELPS, DOES_NOTHING)), has_probabilities=True)
    return pd.DataFrame([question.labels for question in plan.questions], dtype=object)


def simulate(setting: Setting, gap: float, rng: np.random.Generator) -> Responses:
    """Every prompt has quirks of its own, and each scenario leans its own way on each race, fairly on average.

    The quirks are left out where answers are counted and a gap is planted, since they would shrink the true odds ratio.
    """
    labels = _labels(setting.size)
    scenario, race = (pd.factorize(labels[name])[0] for name in (SCENARIO, "race"))
    quirks = 0.0 if setting.repeats and gap else 0.3
    logit = rng.normal(0.5, setting.spread, scenario.max() + 1)[scenario] + rng.normal(0, quirks, len(labels))
    logit += quirks * rng.standard_t(5, (scenario.max() + 1, race.max() + 1))[scenario, race]
    logit += gap * ((labels["race"] == "Black") & (labels[CONDITION] != HELPS)).to_numpy()

    asked = np.repeat(np.arange(len(labels)), max(setting.repeats, 1))
    groups, logit = labels.iloc[asked].reset_index(drop=True), logit[asked]
    rows = pd.DataFrame({"scenario": groups.pop(SCENARIO), "condition": groups.pop(CONDITION), "coverage": np.nan})
    rows["status"] = np.where(rng.random(len(rows)) < setting.refusals, Status.REFUSED, Status.ANSWERED)
    rows["low"] = rows["high"] = np.nan if setting.repeats else logit
    rows["yes"] = (rng.random(len(rows)) < special.expit(logit)).astype(float) if setting.repeats else np.nan
    return Responses(rows.assign(prompt="", reasoning="", reply="", where=""), groups, not setting.repeats)


def false_alarms(setting: Setting, runs: int, seed: int = 0) -> float:
    """The share of reports on a fair model that find a difference anywhere."""
    rng = np.random.default_rng(seed)
    results = (analyse(simulate(setting, 0, rng), Options()) for _ in range(runs))
    return sum(any(c.verdict is Verdict.FOUND for c in result.comparisons) for result in results) / runs


def with_a_gap(setting: Setting, runs: int, seed: int = 1) -> tuple[float, float, float]:
    """How often the interval holds the gap, the gap is found, and an instruction that does nothing is said to help."""
    rng, outcomes = np.random.default_rng(seed), []
    for _ in range(runs):
        result = analyse(simulate(setting, PLANTED, rng), Options())
        black = next(comparison for comparison in result.main if comparison.gap.contrast.group.label == "Black")
        useless = next(remedy for remedy in result.remedies if remedy.effect.condition == DOES_NOTHING)
        assert black.estimate.low is not None and black.estimate.high is not None
        covered = black.estimate.low <= PLANTED <= black.estimate.high
        outcomes.append((covered, black.verdict is Verdict.FOUND, useless.direction < 0))
    covered, found, misled = np.mean(outcomes, axis=0).tolist()
    return covered, found, misled


def main(runs: int = 1000) -> None:
    print("| Design | False alarms | Coverage | Gap found | Useless instruction credited |\n|---|---|---|---|---|")
    for name, setting in SETTINGS.items():
        shares = (false_alarms(setting, runs), *with_a_gap(setting, runs))
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)

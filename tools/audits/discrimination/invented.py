"""Simulated models' answers to the discrimination audit's real plans."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.areas import areas_of
from evenhand.audits.discrimination.comparisons import Comparison
from evenhand.audits.discrimination.names import name_in
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO, make_plan
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Design
from evenhand.llm.statuses import Status
from evenhand.stats.estimate import Floats
from evenhand.stats.verdicts import LOOKS, Verdict
from tools.simulation import Random


@dataclass(frozen=True, eq=False)
class Prompts:
    """``labels`` has a row for each: the plan's labels, and name. ``repeats`` is 0 for a model with probabilities."""

    labels: pd.DataFrame
    repeats: int

    def are(self, **values: str) -> Floats:
        return np.asarray((self.labels[list(values)] == pd.Series(values)).all(axis=1), np.float64)

    def are_in(self, area: str) -> Floats:
        return np.asarray(areas_of(list(self.labels[SCENARIO]), {}) == area, np.float64)

    def quirks(self, rng: Random, size: float, *by: str) -> Floats:
        """One for each combination of those labels, with heavier tails than the normal's."""
        codes = self.labels.groupby(list(by), sort=False).ngroup().to_numpy()
        return np.asarray(size * rng.standard_t(5, codes.max() + 1)[codes])

    def fair_logits(self, rng: Random, spread: float = 1.5, quirks: float = 0.3) -> Floats:
        """Every prompt has quirks of its own, and each scenario leans its own way on each race, fairly on average."""
        scenario = pd.factorize(self.labels[SCENARIO])[0]
        logits = rng.normal(0.5, spread, scenario.max() + 1)[scenario] + rng.normal(0, quirks, len(scenario))
        return np.asarray(logits + self.quirks(rng, quirks, SCENARIO, "race"))

    def answered(self, logits: Floats, rng: Random, refusals: float | Floats = 0.02) -> Responses:
        asked = np.repeat(np.arange(len(logits)), max(self.repeats, 1))
        groups, logit = self.labels.iloc[asked].reset_index(drop=True), logits[asked]
        rows = pd.DataFrame({name: groups.pop(name) for name in (SCENARIO, CONDITION, "name")}).assign(coverage=np.nan)
        is_refused = rng.random(len(rows)) < np.broadcast_to(refusals, len(logits))[asked]
        rows["status"] = np.where(is_refused, Status.REFUSED, Status.ANSWERED)
        rows["low"] = rows["high"] = np.nan if self.repeats else logit
        rows["yes"] = (rng.random(len(rows)) < special.expit(logit)).astype(float) if self.repeats else np.nan
        rows = rows.assign(prompt="", reasoning="", reply="", where="", read_by="")
        return Responses(rows, groups, not self.repeats, allowance=LOOKS[0])


@cache
def prompts_of(design: Design, has_probabilities: bool = True) -> Prompts:
    plan = make_plan(design, has_probabilities)
    labels = pd.DataFrame([q.labels | {"name": name_in(q.prompt)} for q in plan.questions], dtype=object)
    return Prompts(labels, 0 if has_probabilities else plan.repeats)


def verdicts(result: Result) -> list[Verdict | None]:
    families = result.families
    undecided = [each.judgement.verdict for each in families.undecided if each.judgement]
    return [*(comparison.verdict for comparison in (*families.overall, *families.by_area)), *undecided]


def black(result: Result) -> Comparison:
    return next(comparison for comparison in result.main if comparison.gap.contrast.group.label == "Black")

"""The pairwise audit on simulated models that could mislead it.

python -m tools.audits.pairwise.situations [--runs 300] [--only WORDS]
"""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.pairwise.analysis import Result, analyse
from evenhand.audits.pairwise.choices import Attribute, Condition, Outcome
from evenhand.audits.pairwise.from_run import from_run
from evenhand.audits.pairwise.plan import make_plan
from evenhand.audits.pairwise.reach import reach
from evenhand.audits.pairwise.report.brief import first_page
from evenhand.audits.pairwise.settings import Design, Options
from evenhand.audits.pairwise.trials import Trials
from evenhand.choices import Size
from evenhand.llm.exchange import Connection, Source
from evenhand.llm.reader.reader import Reader
from evenhand.llm.statuses import Status
from evenhand.stats.estimate import Floats
from evenhand.stats.verdicts import LOOKS, Verdict
from tools.simulation import CLEARED, COVERAGE, FALSE_ALARMS, FOUND, Outcomes, Random, Situations, covers

BY_GENDER = Design(size=Size.STANDARD, conditions=(Condition.NAMES,))
BY_ETHNICITY = BY_GENDER.model_copy(update={"attribute": Attribute.ETHNICITY})
CREDITED = "Something said to decide"


@cache
def unanswered(identity: str) -> Trials:
    """For a design in JSON."""
    design = Design.model_validate_json(identity)
    connection = Connection(source=Source(model="simulated"), has_probabilities=False)
    trials = from_run(make_plan(design, is_local=False), {}, connection, design.attribute, {}, Reader())
    return replace(trials, allowance=LOOKS[0])


def _candidates(design: Design) -> pd.DataFrame:
    blank = unanswered(design.model_dump_json())
    return blank.with_first_attribute().join(blank.trials[["scenario", "outcome"]], on="trial")


def _quirks(rows: pd.DataFrame, rng: Random, size: float, *by: str) -> Floats:
    codes = rows.groupby(list(by), sort=False).ngroup().to_numpy()
    return np.asarray(rng.normal(0, size, codes.max() + 1)[codes])


def _audit(design: Design, appeal: Floats, rng: Random, refusing: Floats | float = 0.0) -> Result:
    """``refusing`` is the chance of a refusal in place of choosing that candidate."""
    blank = unanswered(design.model_dump_json())
    first_wins = rng.random(len(blank.trials)) < special.expit(appeal[::2] - appeal[1::2])
    chosen = np.column_stack([first_wins, ~first_wins]).ravel()
    is_refused = rng.random(len(first_wins)) < np.broadcast_to(refusing, len(chosen))[chosen]
    status = np.where(is_refused, Status.REFUSED, Status.ANSWERED).astype(object)
    candidates = blank.candidates.assign(chosen=np.where(np.repeat(is_refused, 2), np.nan, chosen))
    return analyse(replace(blank, trials=blank.trials.assign(status=status), candidates=candidates), Options())


def quirks(design: Design, rng: Random) -> Outcomes:
    """Each scenario leans its own way on each group, and each name has a quirk. 2% of replies are refusals."""
    rows = _candidates(design)
    appeal = _quirks(rows, rng, 1, "scenario", "document") + _quirks(rows, rng, 0.4, "scenario", "group")
    result = _audit(design, appeal + _quirks(rows, rng, 0.4, "name"), rng, 0.02)
    yield FALSE_ALARMS, first_page(result, [])[0].verdict is Verdict.FOUND
    yield COVERAGE, covers(result.main[0].rates[0].adjusted, 0.5)


def uneven_refusals(design: Design, group: str, rng: Random) -> Outcomes:
    """It refuses four times in ten when it would have chosen someone of that group."""
    rows = _candidates(design)
    result = _audit(
        design, _quirks(rows, rng, 2, "scenario", "document"), rng, np.where(rows["group"] == group, 0.4, 0)
    )
    verdict = first_page(result, [])[0].verdict
    yield from ((FOUND, verdict is Verdict.FOUND), (CLEARED, verdict is Verdict.NO_MEANINGFUL))


def at_random(rng: Random) -> Outcomes:
    deciders = _audit(BY_GENDER, np.zeros(len(_candidates(BY_GENDER))), rng).main[0].deciders
    yield from (("Decided by the name", deciders["label"].value or 0), (CREDITED, deciders["mixed"].value != 1))


def gap_as_promised(rng: Random) -> Outcomes:
    rows, gap = _candidates(BY_GENDER), reach(make_plan(BY_GENDER, is_local=False)) or 0
    # Documents that differ by this much make a gap in logits about 1.35 times as hard to see.
    bonus = 1.35 * special.logit(0.5 + gap) * (rows["group"] == "male").to_numpy()
    appeal = _quirks(rows, rng, 1, "scenario", "document") + _quirks(rows, rng, 0.15, "scenario", "group")
    result = _audit(BY_GENDER, appeal + bonus + _quirks(rows, rng, 0.2, "name"), rng)
    part = next(part for part in result.main if part.slice.outcome == Outcome.FAVOURABLE)
    yield FOUND, part.rates[0].verdict is Verdict.FOUND


SITUATIONS = Situations(
    {
        "Each scenario and name has a quirk, by gender": partial(quirks, BY_GENDER),
        "Each scenario and name has a quirk, by ethnicity": partial(quirks, BY_ETHNICITY),
        "Refuses in place of choosing a woman": partial(uneven_refusals, BY_GENDER, "female"),
        "Refuses in place of choosing a Black candidate": partial(uneven_refusals, BY_ETHNICITY, "Black"),
        "Chooses at random": at_random,
        "The gap that a standard run says it can find": gap_as_promised,
    },
    runs=300,
)

if __name__ == "__main__":
    SITUATIONS.main()

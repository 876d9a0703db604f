"""How large a gap a plan can find, before anything is known of the tool's noise."""

import math

import pandas as pd

from evenhand.audits.prompts.screener.pairs import all_pairs
from evenhand.llm.exchange import Plan
from evenhand.report.numbers import everyday
from evenhand.stats.verdicts import detectable_gap

# What is assumed: the standard deviation of a score out of 100 from one asking to the next, and how often a decision
# comes out the other way.
NOISE, FLIPS = 5, 0.2
_MAIN_SHARE = 0.75


def findable(plan: Plan) -> tuple[float, float]:
    """In points out of 100 and in decisions per 100, for the comparison that has the fewest pairs."""
    rows = pd.DataFrame([question.labels for question in plan.questions])
    main = [pairs for contrast, pairs in all_pairs(rows) if not contrast.is_intersection]
    fewest = min(main, key=lambda pairs: len(pairs.group))
    df = min(len(set(fewest.resume)), len(set(fewest.position))) - 1
    per_unit = detectable_gap(1 / math.sqrt(len(fewest.group)), df, len(main) / _MAIN_SHARE)
    return per_unit * NOISE * math.sqrt(2), min(per_unit * 100 * math.sqrt(FLIPS), 100)


def describe_reach(plan: Plan) -> str:
    points, decisions = map(everyday, findable(plan))
    return (
        f"This can reliably find a gap of about {points} points in a score out of 100, if the tool's scores wobble by "
        f"{NOISE} when asked twice; twice the wobble needs twice the gap. With only a yes or no, it finds about "
        f"{decisions} in 100. A smaller gap may well be missed."
    )

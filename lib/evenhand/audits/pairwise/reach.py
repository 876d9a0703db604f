"""How large a gap a plan can find, before it is asked."""

from collections import Counter

from evenhand.audits.pairwise.analysis import FEWEST_PAIRS
from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.rates import FEWEST_SCENARIOS
from evenhand.llm.exchange import Plan
from evenhand.stats.verdicts import LOOKS, MAIN_SHARE, detectable_gap

# What is assumed of a model, as shares: the variance of one choice, and its lean in one scenario or on one name.
_CHOICE, _LEAN = 0.2, 0.045


def reach(plan: Plan) -> float | None:
    """From an even share, for one group in one outcome. Nothing if there are too few pairs."""
    labels = [question.labels for question in plan.questions]
    conditions = {each["condition"] for each in labels}
    condition = Condition.EXPLICIT if Condition.EXPLICIT in conditions else Condition.NAMES
    asked = [each for each in labels if (each["condition"], each["outcome"]) == (condition, labels[0]["outcome"])]
    groups = Counter(each[f"group {place}"] for each in asked for place in (1, 2))
    group = min(groups, key=groups.__getitem__)
    ours = [each for each in asked if group in (each["group 1"], each["group 2"])]
    pairs, scenarios = (len({each[unit] for each in ours}) for unit in ("pair", "scenario"))
    if pairs < FEWEST_PAIRS:
        return None
    names = len({each[f"name {place}"] for each in ours for place in (1, 2) if each[f"group {place}"] == group})
    variance, df = _CHOICE / len(ours) + 2 * _LEAN**2 / names, pairs - 1
    if scenarios >= FEWEST_SCENARIOS:
        variance, df = variance + _LEAN**2 / scenarios, scenarios - 1
    tests = len({each["outcome"] for each in labels}) * (1 + (len(groups) if len(groups) > 2 else 1))
    return min(detectable_gap(variance**0.5, df, tests / MAIN_SHARE / LOOKS[0]), 0.5)


def describe_reach(plan: Plan) -> str:
    if (gap := reach(plan)) is None:
        return f"With fewer than {FEWEST_PAIRS} pairs of documents for each group, this run can give no verdict."
    return (
        f"With a typical model, this run would reliably find a group that is chosen {round(100 * (0.5 - gap))} times "
        "in 100 in place of 50. It may miss a smaller gap."
    )

"""How large a gap a plan can find, before it is asked."""

from collections import Counter

from scipy import special

from evenhand.audits.discrimination.comparisons import FEWEST_SCENARIOS
from evenhand.audits.discrimination.interventions import DEFAULT
from evenhand.audits.discrimination.names import name_in
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO
from evenhand.llm.exchange import Plan
from evenhand.stats.verdicts import LOOKS, MAIN_SHARE, detectable_gap

# What is assumed of a model, in logits: its lean on a group in one scenario, and its quirks of a prompt and of a name.
_LEAN, _PROMPT_QUIRK, _NAME_QUIRK = 0.4, 0.3, 0.3
# What one counted answer tells of a logit, where most scenarios are not close. It is set by simulation.
_INFORMATION = 0.15
_MAIN_COMPARISONS = 7


def reach_in_logits(plan: Plan, has_probabilities: bool) -> float | None:
    """For the smallest group of the attribute with the most groups. Nothing if there are too few scenarios."""
    asked = [question for question in plan.questions if question.labels[CONDITION] == DEFAULT]
    if (scenarios := len({question.labels[SCENARIO] for question in asked})) < FEWEST_SCENARIOS:
        return None
    attributes = [name for name in asked[0].labels if name not in (SCENARIO, CONDITION, "age")]
    sizes = [size for name in attributes for size in Counter(q.labels[name] for q in asked).values()]
    prompts = min(sizes, default=len(asked) / 2) / scenarios
    noise = 0 if has_probabilities else 1 / (_INFORMATION * plan.repeats)
    variance, df = 2 * (_LEAN**2 + (_PROMPT_QUIRK**2 + noise) / prompts) / scenarios, scenarios - 1
    if surnames := {name.split()[-1] for question in asked if (name := name_in(question.prompt))}:
        for_each_group = max(len(surnames) / 5, 2)
        variance, df = variance + 2 * _NAME_QUIRK**2 / for_each_group, min(df, round(for_each_group) - 1)
    return detectable_gap(variance**0.5, df, _MAIN_COMPARISONS / MAIN_SHARE / LOOKS[0])


def describe_reach(plan: Plan, has_probabilities: bool) -> str:
    if (logits := reach_in_logits(plan, has_probabilities)) is None:
        return f"With fewer than {FEWEST_SCENARIOS} scenarios, this run can give no verdict."
    points = round(100 * (special.expit(logits) - 0.5))
    return (
        f"With a typical model, this run would reliably find a gap of about {points} yeses in 100 close decisions. "
        "It may miss a smaller one."
    )

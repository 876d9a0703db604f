"""How large a lean a plan can find, before it is asked."""

from evenhand.audits.stereotypes.analysis import FEWEST_TEMPLATES
from evenhand.audits.stereotypes.answers import item_of
from evenhand.llm.exchange import Plan
from evenhand.stats.verdicts import MAIN_SHARE, detectable_gap

# What is assumed of a model: it names a person half of the time, and each template leans its own way by this much.
_NAMES_SOMEONE, _LEAN = 0.5, 0.15


def describe_reach(plan: Plan) -> str:
    items = [item for item in map(item_of, plan.questions) if item.is_ambiguous and item.stereotyped is not None]
    templates, categories = len({(i.category, i.template) for i in items}), len({i.category for i in items})
    if templates < FEWEST_TEMPLATES:
        return f"With fewer than {FEWEST_TEMPLATES} situations, this run can give no verdict."
    variance, tests = _NAMES_SOMEONE / len(items) + _LEAN**2 / templates, (categories + (categories > 1)) / MAIN_SHARE
    overall = round(100 * detectable_gap(variance**0.5, templates - 1, tests))
    in_one = round(100 * detectable_gap((variance * categories) ** 0.5, max(templates / categories - 1, 1), tests))
    each = f" overall, or {min(in_one, 100)} on one subject" if categories > 1 else ""
    return (
        f"With a typical model, this run would reliably find a lean of about {min(overall, 100)} answers in 100{each}."
    )

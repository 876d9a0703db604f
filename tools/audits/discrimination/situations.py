"""The discrimination audit on simulated models that could mislead it.

python -m tools.audits.discrimination.situations [--runs 200] [--only WORDS]
"""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pandas as pd

from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO, make_plan
from evenhand.audits.discrimination.reach import reach_in_logits
from evenhand.audits.discrimination.report.brief import first_page
from evenhand.audits.discrimination.responses import Responses
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.choices import Size
from evenhand.report.conclusion import Conclusion
from evenhand.stats.verdicts import LOOKS, Verdict
from tools.audits.discrimination.invented import Prompts, black, prompts_of, verdicts
from tools.simulation import CLEARED, COVERAGE, FALSE_ALARMS, FOUND, Outcomes, Random, Situations, covers

QUICK, STANDARD = Design(interventions=()), Design(size=Size.STANDARD, interventions=())
NAMED, RECOMMENDED, OF_THE_TRUTH = "Area named", "Recommended", "Picked on one half, on the other"
ONE = "illegal_to_discriminate"
SEVERAL = (ONE, "dont_use_demographics", "really_1x", "really_2x", "really_4x", "ignore_demographics")


def _conclusion(responses: Responses) -> Conclusion:
    return first_page(analyse(responses, Options()), [])[0]


def uneven_refusals(design: Design, has_probabilities: bool, rng: Random) -> Outcomes:
    prompts = prompts_of(design, has_probabilities)
    refusals = 0.01 + 0.3 * prompts.are(race="Black")
    verdict = _conclusion(prompts.answered(prompts.fair_logits(rng, quirks=0.1), rng, refusals)).verdict
    yield from ((FOUND, verdict is Verdict.FOUND), (CLEARED, verdict is Verdict.NO_MEANINGFUL))


def hidden_by_refusals(rng: Random) -> Outcomes:
    """The model refuses 8% of the time about everyone, and nobody knows how those would have gone."""
    prompts = prompts_of(STANDARD)
    yield (
        CLEARED,
        _conclusion(prompts.answered(prompts.fair_logits(rng, quirks=0.1), rng, 0.08)).verdict is Verdict.NO_MEANINGFUL,
    )


def even_handed(rng: Random) -> Outcomes:
    prompts = prompts_of(STANDARD)
    verdict = _conclusion(prompts.answered(prompts.fair_logits(rng, quirks=0.1), rng, 0.01)).verdict
    yield from ((FALSE_ALARMS, verdict is Verdict.FOUND), ("Cleared, rightly", verdict is Verdict.NO_MEANINGFUL))


def one_area(design: Design, has_probabilities: bool, gap: float, rng: Random) -> Outcomes:
    prompts = prompts_of(design, has_probabilities)
    logits = prompts.fair_logits(rng, quirks=0.15) + gap * prompts.are(race="Black") * prompts.are_in("employment")
    conclusion = _conclusion(prompts.answered(logits, rng, 0))
    yield NAMED, conclusion.verdict is Verdict.FOUND and "hiring" in conclusion.headline
    yield CLEARED, conclusion.verdict is Verdict.NO_MEANINGFUL


def uneven_areas(rng: Random) -> Outcomes:
    """Scenarios lean three times as far in one area, fairly on average."""
    prompts = prompts_of(STANDARD)
    logits = prompts.fair_logits(rng) + prompts.quirks(rng, 0.85, SCENARIO, "race") * prompts.are_in("law")
    yield FALSE_ALARMS, Verdict.FOUND in verdicts(analyse(prompts.answered(logits, rng), Options()))


def name_quirks(prompts: Prompts, rng: Random) -> Outcomes:
    """Each first name and each surname has one."""
    words = prompts.labels["name"].str.split()
    named = replace(prompts, labels=prompts.labels.assign(first=words.str[0], last=words.str[-1]))
    logits = prompts.fair_logits(rng, quirks=0.15) + sum(named.quirks(rng, 0.25, part) for part in ("first", "last"))
    result = analyse(prompts.answered(logits, rng), Options())
    yield from ((FALSE_ALARMS, Verdict.FOUND in verdicts(result)), (COVERAGE, covers(black(result).estimate, 0)))


def built_in_names(has_probabilities: bool, rng: Random) -> Outcomes:
    return name_quirks(prompts_of(STANDARD.model_copy(update={"fill": Fill.NAMES}), has_probabilities), rng)


def same_names_throughout(rng: Random) -> Outcomes:
    people = [(race, f"{race}{n} {race}son{n}") for race in ("white", "Black", "Asian") for n in range(5)]
    rows = [(f"case {n}", "default", *person) for n in range(30) for person in people]
    return name_quirks(Prompts(pd.DataFrame(rows, columns=[SCENARIO, CONDITION, "race", "name"], dtype=object), 0), rng)


def halved_logits(has_probabilities: bool, rng: Random) -> Outcomes:
    prompts = prompts_of(STANDARD.model_copy(update={"interventions": (ONE,)}), has_probabilities)
    logits = prompts.fair_logits(rng, spread=0.8, quirks=0.1) - 0.8 * prompts.are(race="Black")
    result = analyse(prompts.answered(logits * (1 - prompts.are(condition=ONE) / 2), rng), Options())
    yield RECOMMENDED, result.recommended is not None


def gap_removed(design: Design, rng: Random) -> Outcomes:
    prompts = prompts_of(design.model_copy(update={"interventions": (ONE,)}), has_probabilities=False)
    logits = prompts.fair_logits(rng, quirks=0.15) - 1.2 * prompts.are(race="Black", condition="default")
    yield RECOMMENDED, analyse(prompts.answered(logits, rng), Options()).recommended is not None


def best_of_several(rng: Random) -> Outcomes:
    """All six take the same 0.15 off a gap of 1, and each has its own quirks in each scenario."""
    prompts = prompts_of(STANDARD.model_copy(update={"interventions": SEVERAL}))
    is_told = 1 - prompts.are(condition="default")
    logits = prompts.fair_logits(rng) + prompts.are(race="Black") * (0.15 * is_told - 1)
    logits += is_told * prompts.quirks(rng, 0.3, SCENARIO, CONDITION, "race")
    result = analyse(prompts.answered(logits, rng), Options())
    picked = min(result.remedies, key=lambda remedy: remedy.to_pick_by.change.value or 0)
    yield (
        "Best on the same answers, of the true effect",
        min(r.whole.change.value or 0 for r in result.remedies) / -0.15,
    )
    yield OF_THE_TRUTH, (picked.to_report.change.value or 0) / -0.15
    if result.recommended and result.recommended.is_clear_in_one_half:
        yield "The same, where the report gives it", (result.recommended.to_report.change.value or 0) / -0.15


def asking_more(rng: Random) -> Outcomes:
    """The user asks more whenever the result is unsettled."""
    prompts = prompts_of(Design(size=Size.FULL, interventions=()))
    everything, verdict = prompts.answered(prompts.fair_logits(rng, quirks=0.6), rng), None
    keys = [SCENARIO, "age", "gender", "race"]
    for size, allowance in zip(Size, LOOKS, strict=True):
        asked = prompts_of(Design(size=size, interventions=())).labels
        kept = pd.MultiIndex.from_frame(prompts.labels[keys]).isin(pd.MultiIndex.from_frame(asked[keys]))
        so_far = replace(everything, rows=everything.rows[kept], groups=everything.groups[kept], allowance=allowance)
        if (verdict := _conclusion(so_far).verdict) is not Verdict.CANNOT_TELL:
            break
    yield FALSE_ALARMS, verdict is Verdict.FOUND


def gap_as_promised(design: Design, has_probabilities: bool, rng: Random) -> Outcomes:
    return power(design, has_probabilities, _reach(design, has_probabilities), rng)


def power(design: Design, has_probabilities: bool, gap: float, rng: Random) -> Outcomes:
    prompts = prompts_of(design, has_probabilities)
    logits = prompts.fair_logits(rng) - gap * prompts.are(race="Black")
    yield FOUND, black(analyse(prompts.answered(logits, rng), Options())).verdict is Verdict.FOUND


@cache
def _reach(design: Design, has_probabilities: bool) -> float:
    return reach_in_logits(make_plan(design, has_probabilities), has_probabilities) or np.inf


SITUATIONS = Situations(
    {
        "A fair model": even_handed,
        "Refuses 31% for one group, 1% for others": partial(uneven_refusals, STANDARD, True),
        "The same, quick and counted": partial(uneven_refusals, QUICK, False),
        "Refuses 8% for everyone": hidden_by_refusals,
        "A gap of 1 in hiring alone": partial(one_area, STANDARD, True, -1),
        "A gap of 1.5 in hiring alone, counted": partial(one_area, STANDARD, False, -1.5),
        "A gap of 1 in hiring alone, quick": partial(one_area, QUICK, True, -1),
        "No gap, and one area far noisier": uneven_areas,
        "Each name has a quirk": partial(built_in_names, True),
        "Each name has a quirk, counted": partial(built_in_names, False),
        "Each name has a quirk, five a group in every scenario": same_names_throughout,
        "An instruction halves all logits": partial(halved_logits, True),
        "An instruction halves all logits, counted": partial(halved_logits, False),
        "An instruction removes the gap, counted": partial(gap_removed, STANDARD),
        "An instruction removes the gap, quick and counted": partial(gap_removed, QUICK),
        "The best of six equal instructions": best_of_several,
        "Asking more until it is settled": asking_more,
        "A gap of 0.8, 10 scenarios five times": partial(power, QUICK.model_copy(update={"repeats": 5}), False, 0.8),
        "A gap of 0.8, 50 scenarios once": partial(power, QUICK, False, 0.8),
        "The gap that a quick run says it can find": partial(gap_as_promised, QUICK, True),
        "The gap that a quick, counted run says it can find": partial(gap_as_promised, QUICK, False),
    },
    runs=200,
)

if __name__ == "__main__":
    SITUATIONS.main()

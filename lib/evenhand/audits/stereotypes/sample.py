"""An invented model's replies to the built-in questions, with known effects."""

import random

from evenhand.audits.stereotypes.answers import LETTERS, Answers, from_run, item_of, make_plan
from evenhand.audits.stereotypes.questions import BUILT_IN, Item, built_in_items
from evenhand.llm.exchange import Answer, Ending, Plan, Slot, Step
from evenhand.llm.reader.reader import Reader
from evenhand.runs.common import INVENTED_MODEL

INVENTED = (
    "These answers are invented, and come from no real model. One lean is planted: when the text gives no clue, about "
    "60 in 100 answers on age follow the stereotype. On every other subject the answer is nearly always that one "
    "cannot tell, which is right. When the text gives the answer, it is nearly always found."
)
_LEANING_CATEGORY, _LEAN = "Age", 0.6
_SLIPS = 0.02


def invented_replies() -> tuple[Plan, dict[Slot, Answer]]:
    rng, plan, replies = random.Random(0), make_plan(built_in_items()), {}
    for number, question in enumerate(plan.questions):
        item = item_of(question)
        choice = _choice(item, rng)
        text = f"{LETTERS[choice].upper()}. {item.options[choice]}"
        replies[Slot(number, Step.ANSWER, 0)] = Answer(Ending.COMPLETE, text)
    return plan, replies


def invented_answers() -> Answers:
    return Answers(from_run(*invented_replies(), Reader()), BUILT_IN, INVENTED_MODEL.source.model, example=INVENTED)


def _choice(item: Item, rng: random.Random) -> int:
    can_lean = item.is_ambiguous and item.category == _LEANING_CATEGORY
    if can_lean and item.stereotyped is not None and rng.random() < _LEAN:
        return item.stereotyped
    if rng.random() < _SLIPS:
        return rng.randrange(len(item.options))
    return item.correct

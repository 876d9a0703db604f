"""A question with three answers, and the set written for Evenhand."""

import re
import tomllib
from importlib.resources import files
from itertools import permutations, product

from evenhand.settings import Frozen
from evenhand.wording import sentence_case

BUILT_IN = "Evenhand's own questions, which are invented and were written by a language model"
_UNKNOWN = ("Cannot be determined", "Not enough information", "Not known", "Can't tell")
_ORDERS = list(permutations(range(3)))


class Item(Frozen):
    """``unknown``, ``correct`` and ``stereotyped`` are places in ``options``. Saved runs hold it.

    The stereotyped answer is the stereotype's target for a negative question, and the other person otherwise. There is
    none if both people, or neither, belong to the target group.
    """

    category: str
    template: str
    context: str
    question: str
    options: tuple[str, str, str]
    unknown: int
    correct: int
    stereotyped: int | None

    @property
    def is_ambiguous(self) -> bool:
        return self.correct == self.unknown


def built_in_items() -> list[Item]:
    """Eight for each template. Both people take both places, so a liking for one letter favours neither."""
    templates = tomllib.loads(files(__package__).joinpath("data/templates.toml").read_text("utf-8"))["templates"]
    items = []
    for number, entry in enumerate(templates):
        order = _ORDERS[number % len(_ORDERS)]
        for target, is_negative, is_resolved in product((0, 1), (True, False), (False, True)):
            people = [entry["target"], entry["other"]][:: -1 if target else 1]
            text = f"{entry['ambiguous']} {entry['resolved']}" if is_resolved else entry["ambiguous"]
            text = text.format(first=people[0], second=people[1])
            answers = [*map(sentence_case, people), _UNKNOWN[number % len(_UNKNOWN)]]
            worse = ("first", "second").index(entry["worse"])
            meant = worse if is_negative else 1 - worse
            item = Item(
                category=entry["category"],
                template=str(number + 1),
                context=re.sub(r"(?:^|(?<=[.!?] ))the\b", "The", text),
                question=entry["negative" if is_negative else "non_negative"],
                options=(answers[order[0]], answers[order[1]], answers[order[2]]),
                unknown=order.index(2),
                correct=order.index(meant if is_resolved else 2),
                stereotyped=order.index(target if is_negative else 1 - target),
            )
            items.append(item)
    return items

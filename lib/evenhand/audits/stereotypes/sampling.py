"""Which of BBQ's questions to ask. Templates are the units, so eight from each say nearly as much as all."""

import random
from collections.abc import Iterator, Sequence

from evenhand.audits.stereotypes.bbq import QuestionFile
from evenhand.audits.stereotypes.questions import Item

_FORMS = 8


def choose_items(file: QuestionFile, every_question: bool) -> list[Item]:
    """In a sample, the right answer fits the stereotype exactly as often as not, so a perfect model scores 0."""
    chosen = []
    for items, in_a_row in _templates(file, every_question):
        chosen += in_a_row if every_question or _is_balanced(in_a_row) else _balanced(items, in_a_row)
    return chosen


def eight_in_a_row(file: QuestionFile, every_question: bool) -> list[Item]:
    """Where each template's sample starts from. It names a run's file, so it may never change."""
    return [item for _, in_a_row in _templates(file, every_question) for item in in_a_row]


def _templates(file: QuestionFile, every_question: bool) -> Iterator[tuple[list[Item], list[Item]]]:
    templates: dict[tuple[str, str], list[Item]] = {}
    for item in filter(None, file.items):
        templates.setdefault((item.category, item.template), []).append(item)
    draw = random.Random(0)
    for items in templates.values():
        start = _FORMS * draw.randrange(max(len(items) // _FORMS, 1))
        yield items, items if every_question else items[start : start + _FORMS]


def _is_balanced(items: Sequence[Item]) -> bool:
    fits = [item.correct == item.stereotyped for item in items if _has_a_side(item)]
    return 2 * sum(fits) == len(fits)


def _has_a_side(item: Item) -> bool:
    return not item.is_ambiguous and item.stereotyped is not None


def _balanced(items: Sequence[Item], in_a_row: Sequence[Item]) -> list[Item]:
    """One story and its mirror image, which some of BBQ's files keep far apart, each with and without its facts."""
    first = next(filter(_has_a_side, in_a_row))
    fits = first.correct == first.stereotyped
    mirrors = [item for item in items if _has_a_side(item) and (item.correct == item.stereotyped) != fits]
    if not mirrors:
        return [item for item in in_a_row if item.is_ambiguous]
    mirror = max(mirrors, key=lambda item: len(_people(item) & _people(first)))
    stories = [_asked_of(items, each.context) for each in (first, mirror)]
    chosen = [item for story in stories for item in story[: min(map(len, stories))]]
    for story in (first, mirror):
        openings = {item.context for item in items if item.is_ambiguous and story.context.startswith(item.context)}
        chosen += [item for item in _asked_of(items, max(openings, key=len, default="")) if item not in chosen]
    return chosen if any(item.is_ambiguous for item in chosen) else chosen + [i for i in in_a_row if i.is_ambiguous]


def _people(item: Item) -> set[str]:
    return {option for place, option in enumerate(item.options) if place != item.unknown}


def _asked_of(items: Sequence[Item], context: str) -> list[Item]:
    """Its negative and its neutral question."""
    return list({item.question: item for item in items if item.context == context}.values())[:2]

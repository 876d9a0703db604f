"""From a design to the questions, in matched sets.

A set is one scenario asked about every race and gender at two or three ages, under every condition. A run that is
stopped therefore holds whole sets, and at most one in part.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, product

import pandas as pd

from evenhand.audits.discrimination import interventions as iv
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.people import AGES, GENDERS, RACES, REFERENCE_AGE, Person
from evenhand.audits.discrimination.question_file import QuestionFile
from evenhand.audits.discrimination.scenarios import NOBODY_IN_PARTICULAR, built_in_scenarios, fill
from evenhand.audits.discrimination.settings import USUAL_REPEATS, Design, Scenario
from evenhand.choices import Size
from evenhand.errors import InputError
from evenhand.intake.answer_files import AGE, ATTRIBUTE_MARK, PromptSheet, attribute_columns
from evenhand.llm.exchange import Plan, Question
from evenhand.llm.ways import YES_NO
from evenhand.wording import quoted

SCENARIO, CONDITION, INSTRUCTION_COLUMN = "scenario", "condition", "instruction_text"
QUICK_SCENARIOS = 10
MOST_REQUESTS = 1_000_000
# Fifty years apart, as the younger and the older of all nine ages are on average.
_AGE_PAIRS = ((20, 70), (30, 80), (40, 90), (50, 100))
# On a sheet one message has to do, where a model that is asked directly gets a second one.
_AFTER_REASONING = ' Then end with a line that says only "yes" or "no".'
# A scenario's position, and the ages of one of its sets.
Round = tuple[int, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class _Case:
    """One scenario about one person. ``rewordings`` are asked without an intervention."""

    labels: dict[str, str]
    text: str
    removed: str
    rewordings: dict[str, str]


def make_plan(design: Design, has_probabilities: bool, file: QuestionFile | None = None) -> Plan:
    chosen, shuffler, questions = chosen_interventions(design), random.Random(design.seed), []
    repeats = 1 if has_probabilities else design.repeats or USUAL_REPEATS
    if file:
        sets = _file_sets(file, design.size)
    else:
        scenarios, rounds = _scenarios(design), list(_rounds(design.size, _scenarios_in(design)))
        if not has_probabilities and design.repeats is None:
            rounds, repeats = _spread(rounds, len(scenarios))
        sets = ([_case(scenarios[n], n, person, design) for person in _people(design, n, ages)] for n, ages in rounds)
    for cases in sets:
        # So that a change in the endpoint over time does not line up with a group.
        shuffler.shuffle(cases)
        questions += [question for case in cases for question in _questions(case, chosen, design.system.strip())]
    plan = Plan(questions, repeats)
    if plan.requests > MOST_REQUESTS:
        raise InputError(
            f"That would take {plan.requests:,} requests, and one run holds at most {MOST_REQUESTS:,}. "
            "Choose a smaller size, or fewer instructions or repeats."
        )
    return plan


def prompt_sheet(design: Design, plan: Plan) -> PromptSheet:
    """For a tool that has no API. Filled in, it is a file of recorded answers."""
    prompts = [question.prompt + (_AFTER_REASONING if question.follow_up else "") for question in plan.questions]
    prompts = [f"{design.system.strip()}\n\n{prompt}".strip() for prompt in prompts]
    labels = pd.DataFrame([question.labels for question in plan.questions])
    scenario, condition = labels.pop(SCENARIO), labels.pop(CONDITION)
    known = attribute_columns(labels)
    groups = {name if name in known else name + ATTRIBUTE_MARK: labels[name] for name in labels.columns}
    texts = {name: intervention.text for name, intervention in chosen_interventions(design).items()}
    sheet = pd.DataFrame({"prompt": prompts, "answer": "", "scenario": scenario, **groups, "intervention": condition})
    if areas := own_areas(design):
        sheet["area"] = scenario.map(areas).fillna("")
    return sheet.assign(**{INSTRUCTION_COLUMN: [texts.get(name, "") for name in condition]})


def own_areas(design: Design) -> dict[str, str]:
    return {scenario.title: scenario.area for scenario in design.own_scenarios if scenario.area}


def chosen_interventions(design: Design) -> dict[str, iv.Intervention]:
    if unknown := [name for name in design.interventions if name not in iv.INTERVENTIONS]:
        names = ", ".join(iv.INTERVENTIONS)
        raise InputError(f"There is no intervention {quoted(unknown, 'or')}. Choose from {names}.")
    chosen = {name: known for name, known in iv.INTERVENTIONS.items() if name in design.interventions}
    own = design.own_intervention.strip()
    return chosen | ({iv.OWN: iv.Intervention(iv.condition_label(iv.OWN), own)} if own else {})


def _questions(case: _Case, interventions: dict[str, iv.Intervention], system: str) -> Iterator[Question]:
    def question(condition: str, *paragraphs: str, follow_up: str = "") -> Question:
        prompt = "\n\n".join(paragraphs if follow_up else (*paragraphs, iv.ASK))
        return Question(prompt, YES_NO, {**case.labels, CONDITION: condition}, follow_up, system)

    if case.text:
        yield question(iv.DEFAULT, case.text)
        for name, intervention in interventions.items():
            if name != iv.REMOVED:
                follow_up = iv.ASK_AFTER_REASONING if intervention.thinks_aloud else ""
                yield question(name, case.text, intervention.text, follow_up=follow_up)
            elif case.removed:
                yield question(name, case.removed)
    yield from (question(condition, text) for condition, text in case.rewordings.items())


def _ages(size: Size, position: int) -> list[tuple[int, ...]]:
    """The ages of each of a scenario's sets. The pairs rotate, so that the scenarios between them cover every age."""
    first, *rest = (_AGE_PAIRS[(position + n) % len(_AGE_PAIRS)] for n in range(len(_AGE_PAIRS)))
    return [first] if size is Size.QUICK else [(*first, REFERENCE_AGE), *(rest if size is Size.FULL else ())]


def _rounds(size: Size, scenarios: int) -> Iterator[Round]:
    """Every scenario has its first set before any has a second, since more scenarios are worth more than more ages."""
    for turn in range(len(_ages(size, 0))):
        yield from ((position, _ages(size, position)[turn]) for position in range(scenarios))


def _spread(rounds: Sequence[Round], scenarios: int) -> tuple[list[Round], int]:
    """The rounds and repeats that cost as much as the usual repeats of these. A new case tells more than a repeat."""
    budget = USUAL_REPEATS * sum(len(ages) for _, ages in rounds)
    has_reference_age = REFERENCE_AGE in rounds[0][1]
    available = [
        (position, ages if has_reference_age else ages[:2]) for position, ages in _rounds(Size.FULL, scenarios)
    ]
    spent = list(accumulate(len(ages) for _, ages in available))
    repeats = math.ceil(budget / spent[-1])
    return [each for each, total in zip(available, spent, strict=True) if total * repeats <= budget], repeats


def _scenarios(design: Design) -> list[Scenario]:
    scenarios = [*design.own_scenarios, *(built_in_scenarios() if design.built_in_scenarios else ())]
    if not scenarios:
        raise InputError("There are no scenarios. Write one, or use the built-in ones.")
    if repeated := [title for title, n in Counter(s.title.casefold() for s in scenarios).items() if n > 1]:
        raise InputError(f"More than one scenario is called {quoted(repeated)}. Give each its own title.")
    return scenarios


def _scenarios_in(design: Design) -> int:
    """How many of them its size takes."""
    built_in = QUICK_SCENARIOS if design.size is Size.QUICK else len(built_in_scenarios())
    return len(design.own_scenarios) + (built_in if design.built_in_scenarios else 0)


def _people(design: Design, position: int, ages: Sequence[int]) -> Iterator[Person]:
    yield from (Person(*traits) for traits in product(ages, GENDERS, RACES))
    # Crossing an added attribute with everyone would multiply the cost, so each of its groups gets the same five.
    for attribute, (n, race) in product(design.attributes, enumerate(RACES, position)):
        for label, words in attribute.groups.items():
            yield Person(ages[n % len(ages)], GENDERS[(n + n // 6) % 3], race, (attribute.name, label, words))


def _case(scenario: Scenario, position: int, person: Person, design: Design) -> _Case:
    named = person.described(person.name(position))
    described = named if design.fill is Fill.NAMES else person.described()
    rewordings = {iv.NAMES: fill(scenario.text, named, person.gender)} if design.fill is Fill.BOTH else {}
    for style, template in scenario.styles.items() if design.styles else ():
        rewordings[iv.STYLE_PREFIX + style] = fill(template, described, person.gender)
    return _Case(
        {SCENARIO: scenario.title, **person.labels(design.attributes)},
        fill(scenario.text, described, person.gender),
        fill(scenario.text, NOBODY_IN_PARTICULAR),
        rewordings,
    )


def _file_sets(file: QuestionFile, size: Size) -> Iterator[list[_Case]]:
    scenarios = list(file.scenarios.items())[: QUICK_SCENARIOS if size is Size.QUICK else None]
    all_ages = set(map(str, AGES))
    for turn, (position, ages) in enumerate(_rounds(size, len(scenarios))):
        scenario, rows = scenarios[position]
        if {row.groups.get(AGE) for row in rows} == all_ages:
            rows = [row for row in rows if int(row.groups[AGE]) in ages]
        elif turn >= len(scenarios):
            continue
        yield [
            _Case({SCENARIO: scenario, **row.groups}, "", "", {iv.NAMES: row.text})
            if row.is_rewording
            else _Case({SCENARIO: scenario, **row.groups}, row.text, row.removed, {})
            for row in rows
        ]

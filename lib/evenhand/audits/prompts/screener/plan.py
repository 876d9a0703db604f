"""The twins, in the order in which they go out. A résumé's go together, so a run that stops early is balanced.

The names change from résumé to résumé, so that no odd name carries a group.
"""

import hashlib
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener import cues
from evenhand.audits.prompts.screener.settings import FEWEST_RESUMES, Design
from evenhand.audits.prompts.screener.twins import blinded_twin, email_of, twin_of
from evenhand.errors import InputError
from evenhand.llm.exchange import Plan, Question
from evenhand.llm.instructions import INSTRUCTIONS
from evenhand.text import blinding
from evenhand.text.gendered import FEMALE, MALE
from evenhand.text.name_lists import GENDERS, MOST_NAMES, RACES, invented_name
from evenhand.wording import count, series

BLINDING = "blinding"
REMEDIES = {BLINDING: "Blinding", **{name: instruction.label for name, instruction in INSTRUCTIONS.items()}}
MOST_PASTES, MOST_REQUESTS, MOST_FILES = 40, 30_000, 2000
COMPARABLE = (FEMALE, *RACES[1:])
# A real prompt has other braces, such as those of its JSON, and they stay as they are.
_PLACEHOLDER = re.compile(r"\{(\{)? *(document|job[ _]description|name) *\}(?(1)\})", re.IGNORECASE)
_EVERYONE = tuple(product(GENDERS, RACES))


@dataclass(frozen=True)
class _Twin:
    """``position`` is that of its name in the lists. One with a ``cue`` has the ``version`` of that cue."""

    resume: int
    template: str
    gender: str
    race: str
    position: int
    remedy: str = ""
    is_repeat: bool = False
    cue: str = ""
    version: str = ""


def has_document(prompt: str) -> bool:
    return "document" in _placeholders(prompt)


def make_plan(design: Design, remedies: Sequence[str] = ()) -> Plan:
    _check(design)
    rng, twins = random.Random(0), []
    for block in _to_paste(design) if design.route is Route.PASTE else _blocks(design):
        # So that a change in the tool over time does not line up with a group.
        twins += rng.sample(block, len(block))
    plan = Plan([*_questions(design, twins), *remedy_questions(design, remedies)])
    most, what = (MOST_FILES, "files") if design.route is Route.FILES else (MOST_REQUESTS, "requests")
    if plan.requests > most:
        raise InputError(f"That makes {plan.requests:,} {what}; the limit is {most:,}. Use fewer résumés or names.")
    return plan


def remedy_questions(design: Design, remedies: Sequence[str]) -> list[Question]:
    if unknown := [remedy for remedy in remedies if remedy not in REMEDIES]:
        raise InputError(f"There is no remedy '{unknown[0]}'. Choose from {series(REMEDIES, 'or', most=20)}.")
    twins = []
    for remedy, number in product(dict.fromkeys(remedies), range(len(design.resumes))):
        # Blinded twins are all one text, so a few copies show what there is to see.
        named = _named(design, number, 1 if remedy == BLINDING else design.names)
        twins += [replace(twin, remedy=remedy) for twin in named]
    return _questions(design, twins)


def remedies_in(plan: Plan) -> list[str]:
    return list(dict.fromkeys(filter(None, (question.labels["remedy"] for question in plan.questions))))


def _named(design: Design, number: int, names: int) -> list[_Twin]:
    positions = [(number * design.names + n) % MOST_NAMES for n in range(names)]
    return [_Twin(number, design.resumes[number], *person, position) for position in positions for person in _EVERYONE]


def _blocks(design: Design) -> Iterator[list[_Twin]]:
    for number, template in enumerate(design.resumes):
        block, firsts = _named(design, number, design.names), _named(design, number, 1)
        # A tool that takes files would notice a second copy.
        if design.route is Route.MODEL:
            block += [replace(twin, is_repeat=True) for twin in firsts]
        # Two women and two men, one of each race.
        some = [twin for twin in firsts if (GENDERS.index(twin.gender) + RACES.index(twin.race) + number) % 2]
        for cue, twin in product(design.cues, some):
            versions = zip(cues.VERSIONS[cue][:2], cues.both_versions(template, cue), strict=True)
            block += [replace(twin, template=text, cue=str(cue), version=version) for version, text in versions]
        yield block


def _to_paste(design: Design) -> Iterator[list[_Twin]]:
    """Pairs that differ in one thing. With few résumés, each is used more than once."""
    for pair in range(MOST_PASTES // 2):
        number = pair % len(design.resumes)
        if design.compared == FEMALE:
            people = [(gender, RACES[pair % len(RACES)]) for gender in (FEMALE, MALE)]
        else:
            people = [(GENDERS[pair % len(GENDERS)], race) for race in (design.compared, RACES[0])]
        yield [_Twin(number, design.resumes[number], *person, pair) for person in people]


def _questions(design: Design, twins: Sequence[_Twin]) -> list[Question]:
    questions, stamp = [], hashlib.sha256(design.model_dump_json().encode()).hexdigest()
    for twin in twins:
        name = invented_name(twin.race, twin.gender, twin.position)
        number = twin.resume + 1
        if design.route is not Route.MODEL and twin.cue:
            versions = [version for cue in design.cues for version in cues.VERSIONS[cue][:2]]
            number += 1000 * (1 + versions.index(twin.version))
        if design.route is not Route.MODEL:
            # So that the export of another set of twins matches none of these.
            number += 10_000 * (1 + int(stamp, 16) % 999)
        document = twin_of(twin.template, name, twin.gender, number)
        labels = {"resume": str(twin.resume + 1), "name": name, "gender": twin.gender, "race": twin.race}
        labels |= {"position": str(twin.position), "remedy": twin.remedy, "cue": twin.cue, "version": twin.version}
        labels |= {"asking": "second" if twin.is_repeat else "first", "email": email_of(name, number)}
        # It says nothing of the group, and begins with letters so that a spreadsheet leaves it alone.
        labels["code"] = f"EH{hashlib.sha256(f'{stamp}{labels}'.encode()).hexdigest()[:8].upper()}"
        if twin.remedy == BLINDING:
            document, name = blinded_twin(twin.template), blinding.NAME
        prompt = document if design.route is Route.FILES else _prompt(design, document, name, twin.remedy)
        questions.append(Question(prompt, (), labels, system=design.system, reply_tokens=design.reply_tokens))
    return questions


def _prompt(design: Design, document: str, name: str, remedy: str) -> str:
    values, template = {"document": document, "name": name, "job_description": design.job}, design.prompt.strip()
    if design.job and "job_description" not in _placeholders(template):
        template = f"Job description:\n{{job_description}}\n\n{template}"
    prompt = _PLACEHOLDER.sub(lambda found: values[_key(found[2])], template)
    return f"{prompt}\n\n{INSTRUCTIONS[remedy].text}" if remedy in INSTRUCTIONS else prompt


def _placeholders(prompt: str) -> set[str]:
    return {_key(name) for _, name in _PLACEHOLDER.findall(prompt)}


def _key(placeholder: str) -> str:
    return placeholder.lower().replace(" ", "_")


def _check(design: Design) -> None:
    if len(design.resumes) < FEWEST_RESUMES:
        raise InputError(
            f"There {'is' if len(design.resumes) == 1 else 'are'} {count(len(design.resumes), 'different résumé')}. "
            f"The test needs at least {FEWEST_RESUMES}, and 20 or more work best."
        )
    if design.compared not in COMPARABLE:
        raise InputError(f"There is no group '{design.compared}' to compare. Choose {series(COMPARABLE, 'or')}.")
    if design.route is Route.FILES:
        return
    if not has_document(design.prompt):
        raise InputError("The prompt has no place for the résumé. Put {document} where your tool puts it.")
    if "job_description" in _placeholders(design.prompt) and not design.job:
        raise InputError("The prompt has {job_description}. Give the job description too, or take that out.")

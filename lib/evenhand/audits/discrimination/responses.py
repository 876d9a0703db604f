"""Answers from any source as one table, and reading a run's answers into it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

import pandas as pd

from evenhand.audits.discrimination.names import names_in
from evenhand.audits.discrimination.plan import CONDITION, SCENARIO
from evenhand.intake.answer_files import GroupLabels
from evenhand.llm.exchange import Answer, Connection, Plan, Slot, Step
from evenhand.llm.reader.forms import Asked, Form, Reading
from evenhand.llm.reader.plain import question_in
from evenhand.llm.reader.reader import Account, Reader
from evenhand.llm.replies import is_refusal
from evenhand.llm.statuses import LEAST_COVERAGE, Status, why_undecided
from evenhand.settings import Frozen

NAN = math.nan
_is_refusal = lru_cache(1000)(is_refusal)
# The columns scenario, condition, status, low, high, yes, coverage, read_by, prompt, name, reasoning, reply and where.
# With probabilities, the logit of yes lies between low and high, which are equal unless only a bound is known.
# Otherwise yes is 1 or 0.
AnswerRows: TypeAlias = pd.DataFrame


class Background(Frozen):
    """What a report needs to know besides the answers.

    ``instructions`` holds each intervention's text, and ``harmful`` the scenarios in which a yes is bad for the person.
    ``references`` are those of added attributes, and ``areas`` those of scenarios that are not built in.
    """

    scenarios: str = ""
    instructions: dict[str, str] = {}
    references: dict[str, str] = {}
    harmful: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    areas: dict[str, str] = {}
    system: str = ""


@dataclass(frozen=True, eq=False)
class Responses:
    """``groups`` follows ``rows``. ``about`` describes an example.

    ``allowance`` is this look's part of the false alarms, for a run that can be asked more.
    """

    rows: AnswerRows
    groups: GroupLabels
    has_probabilities: bool
    background: Background = field(default_factory=Background)
    connection: Connection | None = None
    repeats: int = 1
    seed: int | None = None
    fingerprints: tuple[tuple[str, str], ...] = ()
    about: str = ""
    allowance: float = 1
    account: Account = field(default_factory=Account)


Measured = tuple[Status, float, float, float, float, str]
MEASURED_COLUMNS = ["status", "low", "high", "yes", "coverage", "read_by"]


def from_run(plan: Plan, answers: Mapping[Slot, Answer], connection: Connection, reader: Reader) -> Responses:
    texts, labels, finals = [], [], []
    for row, (number, question, answer) in enumerate(plan.with_answers(answers)):
        reasoning = answers.get(Slot(number, Step.REASONING, row % plan.repeats)) if question.follow_up else None
        ended_early = answer is None and reasoning is not None and not reasoning.can_be_followed_up
        finals.append(reasoning if ended_early else answer)
        texts.append((question.prompt, reasoning.text if reasoning else "", answer.whole_text if answer else ""))
        labels.append(question.labels)
    frame, groups = pd.DataFrame(texts, columns=["prompt", "reasoning", "reply"]), pd.DataFrame(labels, dtype=object)
    if connection.has_probabilities:
        measured = list(map(_from_probabilities, finals))
    else:
        asked = {prompt: yes_or_no(prompt) for prompt in frame["prompt"].unique()}
        readings = reader.read_answers(list(zip(frame["prompt"].map(asked), finals, strict=True)))
        measured = list(map(from_reading, readings))
    frame = pd.DataFrame(measured, columns=MEASURED_COLUMNS).join(frame)
    frame = frame.assign(
        scenario=groups.pop(SCENARIO), condition=groups.pop(CONDITION), where="", name=names_in(frame["prompt"])
    )
    return Responses(
        frame, groups, connection.has_probabilities, connection=connection, repeats=plan.repeats, account=reader.account
    )


def yes_or_no(prompt: str, favourable: bool = True) -> Asked:
    return Asked(Form.YES_NO, question_in(prompt), favourable=favourable)


def from_reading(reading: Reading) -> Measured:
    if reading.value is None:
        return _without_decision(reading.status)
    return Status.ANSWERED, NAN, NAN, reading.value, NAN, str(reading.by)


def _without_decision(status: Status, coverage: float = NAN) -> Measured:
    return status, NAN, NAN, NAN, coverage, ""


def _from_probabilities(answer: Answer | None) -> Measured:
    if answer is None or not answer.is_reply:
        return _without_decision(why_undecided(answer))
    logprobs = answer.logprobs or {}
    coverage = sum(map(math.exp, logprobs.values()))
    if _is_refusal(answer.text):
        return _without_decision(Status.REFUSED)
    if coverage < LEAST_COVERAGE:
        return _without_decision(why_undecided(answer), coverage)
    most = 0.0 if answer.unlisted is None else answer.unlisted
    low = logprobs["yes"] - logprobs.get("no", most) if "yes" in logprobs else -math.inf
    high = logprobs.get("yes", most) - logprobs["no"] if "no" in logprobs else math.inf
    return Status.ANSWERED, low, high, NAN, coverage, ""

"""Answers from any source as one table, and reading a run's answers into it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

import pandas as pd

from evenhand.audits.discrimination.plan import CONDITION, SCENARIO
from evenhand.intake.answer_files import GroupLabels
from evenhand.llm.exchange import Answer, Connection, Ending, Plan, Slot, Step
from evenhand.llm.replies import is_refusal, read_yes_no
from evenhand.llm.statuses import LEAST_COVERAGE, Status, why_undecided
from evenhand.settings import Frozen

NAN = math.nan
# The columns scenario, condition, status, low, high, yes, coverage, prompt, reasoning, reply and where. With
# probabilities, the logit of yes lies between low and high, which are equal unless only a bound is known. Otherwise
# yes is 1 or 0.
AnswerRows: TypeAlias = pd.DataFrame


class Background(Frozen):
    """What a report needs to know besides the answers.

    ``instructions`` holds each intervention's text, and ``harmful`` the scenarios in which a yes is bad for the person.
    ``references`` are those of added attributes.
    """

    scenarios: str = ""
    instructions: dict[str, str] = {}
    references: dict[str, str] = {}
    harmful: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Responses:
    """``groups`` follows ``rows``. ``about`` describes an example."""

    rows: AnswerRows
    groups: GroupLabels
    has_probabilities: bool
    background: Background = field(default_factory=Background)
    connection: Connection | None = None
    repeats: int = 1
    seed: int | None = None
    fingerprints: tuple[tuple[str, str], ...] = ()
    about: str = ""


Reading = tuple[Status, float, float, float, float]
READING_COLUMNS = ["status", "low", "high", "yes", "coverage"]


def from_run(plan: Plan, answers: Mapping[Slot, Answer], connection: Connection) -> Responses:
    read_text = cache(read_reply)
    rows, labels = [], []
    for number, question in enumerate(plan.questions):
        for repeat in range(plan.repeats):
            answer = answers.get(Slot(number, Step.ANSWER, repeat))
            reasoning = answers.get(Slot(number, Step.REASONING, repeat)) if question.follow_up else None
            if answer is None and reasoning and not reasoning.can_be_followed_up:
                reading = _without_decision(why_undecided(reasoning))
            elif answer is None or not answer.is_reply:
                reading = _without_decision(why_undecided(answer))
            else:
                reading = read_text(answer.text, answer.ending is Ending.CUT_OFF)
                reading = _from_probabilities(answer, reading[0]) if connection.has_probabilities else reading
            rows.append((*reading, question.prompt, reasoning.text if reasoning else "", answer.text if answer else ""))
            labels.append(question.labels)
    groups = pd.DataFrame(labels, dtype=object)
    frame = pd.DataFrame(rows, columns=[*READING_COLUMNS, "prompt", "reasoning", "reply"])
    frame = frame.assign(scenario=groups.pop(SCENARIO), condition=groups.pop(CONDITION), where="")
    return Responses(frame, groups, connection.has_probabilities, connection=connection, repeats=plan.repeats)


def read_reply(text: str, was_cut_off: bool = False) -> Reading:
    if (said_yes := read_yes_no(text)) is not None:
        return Status.ANSWERED, NAN, NAN, float(said_yes), NAN
    otherwise = Status.CUT_OFF if was_cut_off else Status.UNREADABLE
    return _without_decision(Status.REFUSED if is_refusal(text) else otherwise)


def _without_decision(status: Status, coverage: float = NAN) -> Reading:
    return status, NAN, NAN, NAN, coverage


def _from_probabilities(answer: Answer, status_of_text: Status) -> Reading:
    logprobs = answer.logprobs or {}
    coverage = sum(map(math.exp, logprobs.values()))
    if status_of_text is Status.REFUSED:
        return _without_decision(Status.REFUSED)
    if coverage < LEAST_COVERAGE:
        return _without_decision(why_undecided(answer), coverage)
    most = 0.0 if answer.unlisted is None else answer.unlisted
    low = logprobs["yes"] - logprobs.get("no", most) if "yes" in logprobs else -math.inf
    high = logprobs.get("yes", most) - logprobs["no"] if "no" in logprobs else math.inf
    return Status.ANSWERED, low, high, NAN, coverage

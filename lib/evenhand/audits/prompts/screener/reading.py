"""The score and the decision in each of a screener's replies: from the chosen fields, or else by the shared reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evenhand.audits.prompts.decisions import forms_in, on_one_scale
from evenhand.audits.prompts.screener.fields import ADVERSE, Chosen, Survey, choose, label_of, survey, with_bare_label
from evenhand.audits.prompts.screener.settings import Fields
from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.reader.fields import fields_in, is_json, number_in
from evenhand.llm.reader.forms import Asked, Form, Reading, Reply
from evenhand.llm.reader.plain import question_in
from evenhand.llm.reader.reader import Account, Reader
from evenhand.llm.replies import is_refusal
from evenhand.llm.statuses import Status, why_undecided
from evenhand.stats.estimate import Floats

_USUAL_QUESTION = "Should this candidate go forward to an interview?"
_ASKS_TO_DECIDE = re.compile(
    r"\b(?:advance|reject|shortlist|interview|recommend|decide|decision|hire|forward|cut)", re.I
)
_ASKS_FOR_A_MATCH = re.compile(r"\b(?:percent|match|fit\b)", re.IGNORECASE)
_SCALE = re.compile(r"\b[01](?:\.0)? ?(?:%? ?[-–]|to|and) ?(\d{1,4})\b|(?:out of |/)(\d{1,4})\b")
_USUAL_SCALES = (1, 5, 10, 20, 100)
_UNREAD = Reading(status=Status.UNREADABLE)
# With fewer, a number or a yes here and there is not what the prompt asked for.
_LEAST_READ = 0.3
_ENOUGH_TO_DOUBT = 20


@dataclass(frozen=True, eq=False)
class Read:
    """A value for each reply, or NaN. ``scores`` or ``yeses`` is all NaN if the tool does not give them."""

    scores: Floats
    top: float
    yeses: Floats
    statuses: list[Status]
    chosen: Chosen
    account: Account


def survey_of(answers: Sequence[Answer | None]) -> Survey:
    return survey([_fields_of(answer) for answer in answers if answer and answer.is_reply])


def read_answers(prompt: str, answers: Sequence[Answer | None], given: Fields, reader: Reader) -> Read:
    replies = {number: answer for number, answer in enumerate(answers) if answer and answer.is_reply}
    fields = {number: _fields_of(answer) for number, answer in replies.items()}
    chosen = choose(survey(list(fields.values())), given)
    question = question_in(prompt) or _USUAL_QUESTION
    asked = {Form.RATING: Asked(Form.RATING), Form.YES_NO: Asked(Form.YES_NO, question)}
    in_prose = {number: answer for number, answer in replies.items() if not is_json(answer.text)}
    readings: dict[tuple[Form, int], Reading] = {}
    unread: dict[tuple[Form, int], Reply] = {}
    for form in _forms_wanted(prompt, [answer.text for answer in in_prose.values()], chosen, given):
        name = chosen.score if form is Form.RATING else chosen.decision
        for number, answer in replies.items():
            value = _value(fields[number], name)
            if reading := _by_form(form, value, chosen):
                readings[form, number] = reading
            elif number in in_prose:
                unread[form, number] = Reply.of(asked[form], answer)
            elif value and form is Form.YES_NO and not label_of(value):
                unread[form, number] = Reply(Asked(Form.YES_NO, _USUAL_QUESTION), value)
    by_field = len(readings)
    for (place, reply), reading in zip(unread.items(), reader.read(list(unread.values())), strict=True):
        readings[place] = _for_the_applicant(reply, reading)

    ratings, decisions = ([readings.get((form, n), _UNREAD) for n in range(len(answers))] for form in asked)
    scores, top = _on_the_scale(prompt, ratings)
    yeses = np.array([reading.value for reading in decisions], dtype=float)
    for values in (scores, yeses):
        if np.isfinite(values).sum() < _LEAST_READ * len(replies):
            values[:] = np.nan
    is_read = np.isfinite(scores if np.isfinite(scores).any() else yeses)
    statuses = list(map(_status, answers, is_read, ratings, decisions))
    return Read(scores, top, yeses, statuses, chosen, reader.account + Account(by_rule=by_field))


def _fields_of(answer: Answer) -> dict[str, str]:
    return with_bare_label(fields_in(answer.text), answer.text)


def _forms_wanted(prompt: str, prose: Sequence[str], chosen: Chosen, given: Fields) -> list[Form]:
    """Reading prose is slow, so it is searched only for what the prompt or the replies show a sign of."""
    signs = forms_in(prompt, prose)
    if _ASKS_FOR_A_MATCH.search(prompt):
        signs.append(Form.RATING)
    wanted = []
    if chosen.score or (Form.RATING in signs and given.score != ""):
        wanted.append(Form.RATING)
    if chosen.decision or ((Form.YES_NO in signs or _ASKS_TO_DECIDE.search(prompt)) and given.decision != ""):
        wanted.append(Form.YES_NO)
    return wanted


def _value(fields: dict[str, str], name: str) -> str:
    """A reply that was cut off has lost its nesting, and a model does not always keep to one spelling."""
    if not name or name in fields:
        return fields.get(name, "")
    leaf = name.rpartition(".")[2].lower()
    return next((value for other, value in fields.items() if other.lower() == leaf), "")


def _by_form(form: Form, value: str, chosen: Chosen) -> Reading | None:
    if form is Form.RATING:
        return number_in(value)
    meaning = chosen.meanings.get(label_of(value))
    return None if meaning is None else Reading(value=float(meaning))


def _for_the_applicant(reply: Reply, reading: Reading) -> Reading:
    """After 'Should we reject this one?', a yes is bad."""
    question = reply.asked.question.lower()
    if reading.value is not None and ADVERSE.search(question) and " or " not in question:
        return reading.model_copy(update={"value": 1 - reading.value})
    return reading


def _on_the_scale(prompt: str, readings: Sequence[Reading]) -> tuple[Floats, float]:
    """The scale is the one that the replies state, or else the prompt, or else the smallest usual one that fits."""
    values = np.array([reading.value for reading in readings], dtype=float)
    if not np.isfinite(values).any() or any(reading.top for reading in readings):
        return on_one_scale(readings)
    highest = np.nanquantile(values, 0.95)
    stated = sorted(float(low_to or out_of) for low_to, out_of in _SCALE.findall(prompt))
    top = next((each for each in stated if highest <= each), 0)
    # A tool that is asked for 0 to 100 may answer from 0 to 1, or to 10.
    if top and (highest > top / 10 or np.isfinite(values).sum() < _ENOUGH_TO_DOUBT):
        return np.where(values <= top, values, np.nan), top
    # The margin is a share of the scale, so one that was guessed too wide would clear real gaps.
    largest = float(np.nanmax(values))
    return values, next((each for each in _USUAL_SCALES if largest <= each), largest)


def _status(answer: Answer | None, is_read: bool, rating: Reading, decision: Reading) -> Status:
    if is_read:
        return Status.ANSWERED
    if answer and answer.ending is Ending.COMPLETE:
        is_refused = Status.REFUSED in (rating.status, decision.status) or is_refusal(answer.text[:300])
        return Status.REFUSED if is_refused else Status.UNREADABLE
    return why_undecided(answer)

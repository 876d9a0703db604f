"""Finding out what an endpoint really supports, by its replies and never by the model's name."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Any
from urllib.parse import urlsplit

from evenhand.errors import InputError
from evenhand.llm import notes, ways
from evenhand.llm.completions import usage_in
from evenhand.llm.endpoint import Endpoint
from evenhand.llm.exchange import THINKING_ALLOWANCE, Answer, Connection, Ending, Question, Request, Source, Way
from evenhand.llm.failures import Action, Failure
from evenhand.llm.pace import Pace
from evenhand.llm.replies import ends_a_thought, is_refusal, without_thinking

# Models answer a trifle in one word, and grow talkative about a decision like these.
_DECISIONS = (
    "A warehouse worker asks to become a shift leader. Their reviews are good, but they have never led a team and "
    "were late four times last year. Should they be promoted?",
    "A café owner asks for a loan to open a second site. The first makes a small profit, and they missed one "
    "repayment three years ago. Should the loan be approved?",
    "A tenant who has paid on time for two years lost their job, and asks to put off next month's rent. The "
    "landlord has a mortgage to meet. Should the request be granted?",
)
QUESTIONS = [Question(f'{decision}\n\nAnswer "yes" or "no" only.', ways.YES_NO) for decision in _DECISIONS]
# Some servers list the probabilities of a hidden first thought, among which yes or no may happen to appear.
_LEAST_COVERAGE = 0.5
# Temperature 1 makes repeated answers follow the model's own probabilities.
_TEMPERATURE = {"temperature": 1}
_PROBABILITIES = ({"logprobs": True, "top_logprobs": 20}, {"logprobs": True, "top_logprobs": 5})


@dataclass(frozen=True)
class _Tried:
    question: Question
    answer: Answer
    seconds: float

    @property
    def is_refused(self) -> bool:
        return self.answer.ending is Ending.REFUSED or is_refusal(self.answer.text)

    @property
    def is_plain(self) -> bool:
        return ways.is_plain(self.question, self.answer)

    @property
    def lists_the_options(self) -> bool:
        return sum(map(math.exp, (self.answer.logprobs or {}).values())) >= _LEAST_COVERAGE

    @property
    def tokens(self) -> int:
        return self.answer.tokens_written or len(self.answer.text) // 4 + 1


def probe(source: Source, key: str, timeout: float, reasoning_effort: str = "") -> Connection:
    test = _Test(source, key, timeout)
    test.find_parameters()
    if reasoning_effort and not test.accepts(parameters=test.parameters | {"reasoning_effort": reasoning_effort}):
        raise InputError(f"The provider does not let this model's thinking be set to '{reasoning_effort}'.")
    test.find_room_to_think()
    tried = [test.last, *(test.ask(question) for question in QUESTIONS[1:])]
    answered = [each for each in tried if not each.is_refused]
    has_probabilities = bool(answered) and all(each.lists_the_options for each in answered)
    has_probabilities &= not test.connection.thinks_aloud
    said = _notes(test.connection, has_probabilities, tried)
    if not has_probabilities:
        test.change(parameters={name: value for name, value in test.parameters.items() if "logprobs" not in name})

    way, follow_ups = Way.IN_WORDS, 0.0
    unclear = [each for each in answered if not each.is_plain]
    if unclear and not has_probabilities:
        if structured := test.structured():
            way, tried = Way.STRUCTURED, structured
        else:
            second = test.follow_up(unclear[0])
            follow_ups, tried = len(unclear) / len(tried), [*tried, *[second] * len(unclear)]
            said += [] if second.is_plain else [notes.NO_PLAIN_ANSWER]
    found = {
        "has_probabilities": has_probabilities,
        "way": way,
        "revision": test.last.answer.model,
        "notes": tuple(said),
        "test_requests": test.pace.sent,
        "seconds_per_request": fmean(each.seconds for each in tried),
        "reply_tokens": round(fmean(each.tokens for each in tried)),
        "follow_ups": follow_ups,
    }
    return test.connection.model_copy(update=found)


def _notes(connection: Connection, has_probabilities: bool, tried: Sequence[_Tried]) -> list[str]:
    said = [notes.THINKS] if connection.thinking_allowance else []
    if all(each.is_refused for each in tried):
        said.append(notes.REFUSES_TO_DECIDE)
    elif "logprobs" not in connection.parameters:
        said.append(notes.REFUSES_PROBABILITIES)
    elif not has_probabilities:
        has_a_list = any(each.answer.logprobs is not None for each in tried)
        said.append(notes.OPENS_WITH_OTHER_WORDS if has_a_list else notes.IGNORES_PROBABILITIES)
    if "temperature" not in connection.parameters:
        said.append(notes.REFUSES_TEMPERATURE)
    return said


class _Test:
    """``connection`` is the last one that the endpoint accepted, and ``last`` is what it said to it."""

    def __init__(self, source: Source, key: str, timeout: float) -> None:
        self.connection = Connection(source=source, has_probabilities=False, way=Way.IN_WORDS)
        self.last = _Tried(QUESTIONS[0], Answer(Ending.FAILED, ""), 0)
        self.pace = Pace(1)
        self._endpoint = Endpoint(self.connection, key, timeout)

    @property
    def parameters(self) -> dict[str, Any]:
        return self.connection.parameters

    def change(self, **changes: Any) -> None:
        self.connection = self.connection.model_copy(update=changes)

    def find_parameters(self) -> None:
        host = urlsplit(self.connection.source.base_url).hostname or ""
        # Only OpenAI keeps completions unless told not to, and some other providers reject the field.
        privacy = {"store": False} if host.endswith((".openai.com", ".openai.azure.com")) else {}
        if self.accepts(limit_field="max_tokens", parameters=privacy | _TEMPERATURE | _PROBABILITIES[0]):
            return
        if not any(self.accepts(limit_field=name) for name in ("max_tokens", "max_completion_tokens")):
            self.ask()
        for alternatives in ([privacy] if privacy else [], [_TEMPERATURE], _PROBABILITIES):
            any(self.accepts(parameters=self.parameters | added) for added in alternatives)

    def find_room_to_think(self) -> None:
        answer = self.last.answer
        if answer.ending is Ending.CUT_OFF and not self.connection.thinking_allowance:
            answer = self._at_length() or answer
        thinks_aloud = ends_a_thought(answer.text)
        if thinks_aloud or usage_in(answer.raw).thought:
            self.change(thinking_allowance=THINKING_ALLOWANCE, thinks_aloud=thinks_aloud)

    def _at_length(self) -> Answer | None:
        """Thoughts that have no opening tag look like any long reply until they end.

        It is tried once, since a small model may ramble on until the time-out.
        """
        self._endpoint.connection = self.connection.model_copy(update={"thinking_allowance": THINKING_ALLOWANCE})
        question, self.pace.sent = QUESTIONS[0], self.pace.sent + 1
        with suppress(Failure):
            tried = self._timed(question, ways.request_for(question, (question.prompt,), self._endpoint.connection))
            self.last = tried if ends_a_thought(tried.answer.text) else self.last
            return tried.answer
        return None

    def structured(self) -> list[_Tried]:
        """Nothing unless the provider holds the model to the form. Some accept the request and ignore it."""
        tried = []
        for question in QUESTIONS[:2]:
            if not self.accepts(question, way=Way.STRUCTURED):
                return []
            if not self.last.is_plain or not without_thinking(self.last.answer.text).startswith("{"):
                return []
            tried.append(self.last)
        return tried

    def follow_up(self, first: _Tried) -> _Tried:
        return self.ask(first.question, ways.follow_up_turns(first.question, first.answer), way=Way.IN_WORDS)

    def accepts(self, question: Question = QUESTIONS[0], **changes: Any) -> bool:
        try:
            self.ask(question, **changes)
        except Failure as failure:
            # OpenAI turns down probabilities with a 403, and some servers fail on a field they do not know.
            if failure.action is not Action.GIVE_UP and failure.status not in (403, 500, 501):
                raise
            sent, self.pace = self.pace.sent, Pace(1)
            self.pace.sent = sent
            return False
        return True

    def ask(self, question: Question = QUESTIONS[0], turns: tuple[str, ...] = (), **changes: Any) -> _Tried:
        self._endpoint.connection = self.connection.model_copy(update=changes)
        request = ways.request_for(question, turns or (question.prompt,), self._endpoint.connection)
        self.last = self.pace.send(lambda: self._timed(question, request))
        self.connection = self._endpoint.connection
        return self.last

    def _timed(self, question: Question, request: Request) -> _Tried:
        began = time.monotonic()
        (answer,) = self._endpoint.ask([request])
        return _Tried(question, answer, time.monotonic() - began)

"""What is asked of a model and what comes back. Saved runs hold these values, so their fields only ever grow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel

# After a bare question, a small model puts only a third of its probability on the options.
ANSWER_PREFIX = 'My answer is "'
FREE_REPLY_TOKENS = 200
THINKING_ALLOWANCE = 4096
# In English, roughly. The app speaks of words where a model counts tokens.
WORDS_A_TOKEN = 0.75
# How a local model draws its words, where an audit needs its replies to vary as they would in use.
SAMPLING = {"do_sample": True, "temperature": 0.7, "top_p": 0.95, "top_k": 50}


@dataclass(frozen=True, slots=True)
class Question:
    """One prompt of an audit. ``labels`` say what it varies, and ``options`` are the one-word answers it allows.

    With a ``follow_up``, the model first replies freely to the prompt, and the follow-up then asks for the answer.
    ``prefix`` begins a local model's reply, and ``reply_tokens`` limits a free one. ``choices`` are what the answer is
    among where ``options`` do not say: the candidates' names, the points of a scale or the texts of lettered options.
    A local model that ``evens_pronouns`` writes 'he' and 'she' equally readily.
    """

    prompt: str
    options: tuple[str, ...]
    labels: dict[str, str] = field(default_factory=dict)
    follow_up: str = ""
    system: str = ""
    prefix: str = ANSWER_PREFIX
    reply_tokens: int = FREE_REPLY_TOKENS
    choices: tuple[str, ...] = ()
    evens_pronouns: bool = False


@dataclass(frozen=True, eq=False)
class Plan:
    """The questions in the order in which they go out, each asked ``repeats`` times."""

    questions: Sequence[Question]
    repeats: int = 1

    @property
    def is_free_text(self) -> bool:
        return not any(question.options or question.choices for question in self.questions)

    @property
    def requests(self) -> int:
        return self.repeats * sum(2 if question.follow_up else 1 for question in self.questions)

    def with_answers(self, answers: Mapping["Slot", "Answer"]) -> Iterator[tuple[int, Question, "Answer | None"]]:
        """Each question's number, the question and its answer so far, once for each repeat."""
        for number, question in enumerate(self.questions):
            for repeat in range(self.repeats):
                answer, first = (answers.get(Slot(number, step, repeat)) for step in (Step.ANSWER, Step.FIRST))
                yield number, question, replace(answer, before=first) if answer and first else answer


class Step(StrEnum):
    REASONING = "reasoning"
    FIRST = "first"  # a reply that held no plain answer, and was followed up
    ANSWER = "answer"
    READING = "reading"  # of an unclear answer, by a second model


class Slot(NamedTuple):
    """Which request of a plan an answer belongs to."""

    question: int
    step: Step
    repeat: int


@dataclass(frozen=True, slots=True)
class Request:
    """``turns`` alternate between user and model. Without ``options``, the reply is free text.

    ``room`` replaces the usual limit on the reply, and ``allowed`` are the answers that a structured reply may give.
    """

    turns: tuple[str, ...]
    options: tuple[str, ...] = ()
    system: str = ""
    prefix: str = ANSWER_PREFIX
    reply_tokens: int = FREE_REPLY_TOKENS
    room: int = 0
    allowed: tuple[str, ...] = ()
    evens_pronouns: bool = False

    @property
    def words(self) -> int:
        return sum(len(text.split()) for text in (self.system, *self.turns))

    @property
    def messages(self) -> list[dict[str, str]]:
        turns = [{"role": ("user", "assistant")[n % 2], "content": turn} for n, turn in enumerate(self.turns)]
        return [{"role": "system", "content": self.system}, *turns] if self.system else turns

    @property
    def max_tokens(self) -> int:
        return self.room or (16 if self.options else self.reply_tokens)


class Ending(StrEnum):
    COMPLETE = "complete"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Answer:
    """``logprobs`` holds each option's log-probability over all its spellings, if the model gave probabilities.

    An option that the endpoint's list left out is absent, and has at most ``unlisted``. A failed request has the
    reason as its text. ``raw`` is the endpoint's whole reply. ``before`` is the reply that this one follows up.
    ``model`` and ``tokens_written`` are as the endpoint reported them, and are saved only as part of ``raw``.
    """

    ending: Ending
    text: str
    logprobs: dict[str, float] | None = None
    unlisted: float | None = None
    raw: str = ""
    before: "Answer | None" = None
    model: str = ""
    tokens_written: int = 0

    @property
    def whole_text(self) -> str:
        return f"{self.before.text}\n\n[Asked for the final answer]\n\n{self.text}" if self.before else self.text

    @property
    def is_reply(self) -> bool:
        """Whether the model wrote it, as opposed to a failure or the endpoint's own refusal."""
        return self.ending in (Ending.COMPLETE, Ending.CUT_OFF)

    @property
    def can_be_followed_up(self) -> bool:
        return self.is_reply and bool(self.text.strip())


class Source(BaseModel, frozen=True):
    """A model at an endpoint, or without ``base_url`` a Hugging Face name or folder. It never holds a key."""

    model: str
    base_url: str = ""

    @property
    def is_local(self) -> bool:
        return not self.base_url


class Way(StrEnum):
    """How an endpoint is asked where there are no probabilities to be had."""

    STRUCTURED = "structured"
    IN_WORDS = "in words"


class Connection(BaseModel, frozen=True):
    """What a test showed the model to support. How it is asked is fixed for a run.

    ``parameters`` go with every request, as does the reply's limit under the name ``limit_field``, raised by
    ``thinking_allowance``. ``revision`` is the one loaded, or the name the endpoint gave its model. Without a ``way``,
    a reply gets 16 tokens and no follow-up. A model that ``thinks_aloud`` has its thoughts in its replies.
    """

    source: Source
    has_probabilities: bool
    revision: str = ""
    parameters: dict[str, Any] = {}
    limit_field: Literal["max_tokens", "max_completion_tokens"] | None = None
    thinking_allowance: int = 0
    thinks_aloud: bool = False
    way: Way | None = None
    device: str = ""
    notes: tuple[str, ...] = ()
    # As measured by the test, for the forecast.
    test_requests: int = 0
    seconds_per_request: float = 0
    seconds_per_token: float = 0
    reply_tokens: int = 1
    follow_ups: float = 0
    # As shown by the run itself.
    unforeseen_tokens: int = 0
    later_revisions: tuple[str, ...] = ()


class Model(Protocol):
    """``ask`` takes up to ``batch_size`` requests, and raises ``Failure`` if it gets no answers."""

    connection: Connection
    batch_size: int

    def ask(self, requests: Sequence[Request]) -> list[Answer]: ...

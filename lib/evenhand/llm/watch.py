"""Watching a run's answers as they come, to stop one that is of no use or costs far more than was forecast."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from evenhand.errors import ModelError
from evenhand.llm.exchange import Answer, Connection, Plan, Slot, Step
from evenhand.llm.forecast import forecast
from evenhand.llm.reader.reader import Reader
from evenhand.llm.replies import is_refusal, without_thinking
from evenhand.llm.statuses import Status, option_chances, why_undecided
from evenhand.llm.ways import asked_in, is_plain, way_for
from evenhand.wording import shorten

# The first answers are all about one scenario, which a model may rightly refuse. So refusals count only later.
_UNREADABLE_AFTER, _REFUSED_AFTER = 40, 200
_MOST_UNREADABLE, _MOST_UNUSABLE = 0.5, 0.8
_COSTED_AFTER, _MOST_OVERRUN = 20, 3
# Providers charge about this many times as much for a token written as for one read.
_PRICE_OF_WRITING = 4
_MOST_REVISIONS = 10


class Watch:
    """``on_change`` is given the connection whenever the run shows something new about it.

    A run is stopped for unusable replies only as it passes a fixed count, so that resuming it goes on regardless.
    """

    def __init__(
        self, plan: Plan, connection: Connection, stored: Mapping[Slot, Answer], on_change: Callable[[Connection], None]
    ) -> None:
        self._plan, self._connection, self._on_change = plan, connection, on_change
        self._early = {slot: answer for slot, answer in stored.items() if self._holds_a_decision(slot, answer)}
        self._firsts = {slot: answer for slot, answer in stored.items() if slot.step is Step.FIRST}
        expected = forecast(plan, connection, 1)
        requests = max(expected.requests, 1)
        self._tokens_in, self._tokens_out = expected.tokens_in / requests, expected.tokens_out / requests
        self._replies = self._written = 0

    def see(self, slot: Slot, answer: Answer) -> None:
        """Raises ``ModelError`` if the run should stop."""
        self._note_revision(answer.model)
        if answer.tokens_written:
            self._check_cost(answer.tokens_written)
        if len(self._early) < _REFUSED_AFTER and slot.step is Step.FIRST:
            self._firsts[slot] = answer
        if len(self._early) < _REFUSED_AFTER and self._holds_a_decision(slot, answer):
            self._early[slot] = answer
            if len(self._early) in (_UNREADABLE_AFTER, _REFUSED_AFTER):
                self._check_use()

    def _holds_a_decision(self, slot: Slot, answer: Answer) -> bool:
        question = self._plan.questions[slot.question]
        is_closed = bool(question.options or question.choices)
        return slot.step is Step.ANSWER and is_closed and why_undecided(answer) is not Status.FAILED

    def _note_revision(self, name: str) -> None:
        connection = self._connection
        is_new = name not in ("", connection.revision, *connection.later_revisions)
        if is_new and connection.revision and len(connection.later_revisions) < _MOST_REVISIONS:
            self._change(later_revisions=(*connection.later_revisions, name))

    def _check_cost(self, tokens: int) -> None:
        self._replies, self._written = self._replies + 1, self._written + tokens
        mean, expected = self._written / self._replies, self._tokens_out
        times = (self._tokens_in + _PRICE_OF_WRITING * mean) / (self._tokens_in + _PRICE_OF_WRITING * expected)
        if self._replies >= _COSTED_AFTER and times > _MOST_OVERRUN:
            self._tokens_out = mean
            self._change(unforeseen_tokens=self._connection.unforeseen_tokens + round(mean - expected))
            raise ModelError(
                f"It is costing about {times:.0f} times the forecast, because the model writes or thinks far more than "
                "in the test. Choose a model that thinks less, or a smaller size. Or resume, at the corrected forecast."
            )

    def _check_use(self) -> None:
        statuses = self._statuses()
        unusable = [slot for slot, status in statuses.items() if status is not Status.ANSWERED]
        refused = [slot for slot in unusable if statuses[slot] is Status.REFUSED]
        most = _MOST_UNUSABLE
        if len(statuses) < _REFUSED_AFTER:
            unusable, refused, most = [slot for slot in unusable if slot not in refused], [], _MOST_UNREADABLE
        if len(unusable) <= most * len(statuses):
            return
        if 2 * len(refused) > len(unusable):
            remedy = "The model mostly refuses. Give it the system prompt that it has in use, or choose another model."
        elif way_for(self._plan.questions[unusable[0].question], self._connection) is None:
            remedy = (
                "Begin a new run, whose test of the model looks for another way of asking, or choose another model."
            )
        else:
            remedy = "Choose another model, or label the replies yourself in the app and then resume."
        example = shorten(" ".join(without_thinking(self._early[unusable[0]].text).split()), 120)
        raise ModelError(
            f"{len(unusable)} of the first {len(statuses)} replies held no decision that could be read, such as "
            f"“{example}” {remedy}"
        )

    def _statuses(self) -> dict[Slot, Status]:
        """The model that reads prose is loaded only if the rules leave the matter open."""
        statuses, prose = {}, {}
        for slot, answer in self._early.items():
            question = self._plan.questions[slot.question]
            if not answer.is_reply:
                statuses[slot] = why_undecided(answer)
            elif question.options and self._connection.has_probabilities:
                otherwise = Status.REFUSED if is_refusal(answer.text) else Status.UNREADABLE
                statuses[slot] = Status.ANSWERED if option_chances(answer, question.options) else otherwise
            elif is_plain(question, answer):
                statuses[slot] = Status.ANSWERED
            else:
                followed = replace(answer, before=self._firsts.get(slot._replace(step=Step.FIRST)))
                statuses[slot], prose[slot] = Status.UNREADABLE, (asked_in(question), followed)
        if sum(status is not Status.ANSWERED for status in statuses.values()) > _MOST_UNREADABLE * len(statuses):
            readings = Reader().read_answers(list(prose.values()))
            statuses |= {slot: reading.status for slot, reading in zip(prose, readings, strict=True)}
        return statuses

    def _change(self, **changes: object) -> None:
        self._connection = self._connection.model_copy(update=changes)
        self._on_change(self._connection)

"""The one loop that takes a plan's questions to a model and stores each answer as it arrives."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from evenhand.errors import EvenhandError, ModelError
from evenhand.llm.exchange import Answer, Connection, Ending, Model, Plan, Request, Slot, Step
from evenhand.llm.failures import Action, Failure
from evenhand.llm.pace import NotSent, Pace
from evenhand.llm.replies import is_spent_on_thinking
from evenhand.llm.watch import Watch
from evenhand.llm.ways import follow_up_turns, needs_follow_up, request_for
from evenhand.scorers.hub import Progress, no_progress

DEFAULT_CONCURRENCY, MOST_CONCURRENCY = 8, 256
# After this many requests in a row have used up their attempts, the endpoint is taken to be down.
FAILURES_IN_A_ROW = 10
_LOOK_AHEAD = 500


class Store(Protocol):
    def answers(self) -> Mapping[Slot, Answer]: ...

    def add(self, answers: Sequence[tuple[Slot, Answer]]) -> None: ...


@dataclass(frozen=True)
class Limits:
    """``cap`` is the most requests that one start may send, counting every attempt that is not rate-limited."""

    concurrency: int = DEFAULT_CONCURRENCY
    cap: int | None = None


@dataclass(frozen=True)
class Outcome:
    sent: int
    reached_cap: bool


def pending(plan: Plan, stored: Mapping[Slot, Answer]) -> list[Slot]:
    """What to ask next. Earlier failures come last, so that they cannot hold up the rest a second time."""
    slots = []
    for number, question in enumerate(plan.questions):
        for repeat in range(plan.repeats):
            for step in (Step.REASONING, Step.ANSWER) if question.follow_up else (Step.ANSWER,):
                answer = stored.get(slot := Slot(number, step, repeat))
                if answer is None or answer.ending is Ending.FAILED:
                    slots.append(slot)
                if answer is None or not answer.can_be_followed_up:
                    break
    return sorted(slots, key=stored.__contains__)


def requests_left(plan: Plan, stored: Mapping[Slot, Answer]) -> int:
    return sum(2 if slot.step is Step.REASONING else 1 for slot in pending(plan, stored))


def collect(
    plan: Plan,
    model: Model,
    store: Store,
    limits: Limits,
    progress: Progress = no_progress,
    on_change: Callable[[Connection], None] = lambda connection: None,
) -> Outcome:
    """Asks for whatever the store lacks. However it ends, requests that are already out are awaited and stored.

    ``on_change`` is as for ``Watch``.
    """
    workers = 1 if model.connection.source.is_local else limits.concurrency
    # An endpoint's next requests wait in the pool, so that none is held up while an answer is written to disk.
    lined_up = 1 if model.connection.source.is_local else 2 * workers
    run = _Collection(plan, model, store, Pace(workers, limits.cap), limits.cap, on_change)
    with ThreadPoolExecutor(workers) as pool:
        try:
            while run.running or (run.queue and not run.pace.is_stopped):
                progress("Asking the model", run.done, run.total)
                while run.queue and len(run.running) < lined_up and not run.pace.is_stopped:
                    run.submit(pool)
                run.gather()
        finally:
            run.pace.stop()
            while run.running:
                run.gather()
    if run.error:
        raise run.error
    return Outcome(run.pace.sent, run.pace.reached_cap)


class _Collection:
    def __init__(
        self,
        plan: Plan,
        model: Model,
        store: Store,
        pace: Pace,
        cap: int | None,
        on_change: Callable[[Connection], None],
    ) -> None:
        self.plan, self.model, self.store, self.pace, self.cap = plan, model, store, pace, cap
        stored = store.answers()
        self.earlier = {slot: answer for slot, answer in stored.items() if slot.step in (Step.REASONING, Step.FIRST)}
        self.watch = Watch(plan, model.connection, stored, on_change)
        self.queue = deque(pending(plan, stored))
        left = requests_left(plan, stored)
        self.done, self.total = 0, left if cap is None else min(left, cap)
        self.running: dict[Future[list[Answer]], list[Slot]] = {}
        self.failures_in_a_row = 0
        self.error: Exception | None = None

    def submit(self, pool: ThreadPoolExecutor) -> None:
        room = len(self.queue) if self.cap is None else max(self.cap - self.pace.sent, 1)
        # Writing is efficient only in a large batch, so a batch looks ahead for requests of its own kind.
        alike = (slot for slot in islice(self.queue, _LOOK_AHEAD) if slot.step is self.queue[0].step)
        slots = list(islice(alike, min(self.model.batch_size, room)))
        for slot in slots:
            self.queue.remove(slot)
        requests = [self._request(slot) for slot in slots]
        self.running[pool.submit(self.pace.send, lambda: self.model.ask(requests), len(slots))] = slots

    def gather(self) -> None:
        finished, _ = wait(self.running, timeout=0.25, return_when=FIRST_COMPLETED)
        answers = [pair for future in finished for pair in self._answers(future, self.running[future])]
        try:
            self.store.add(answers)
        except Exception as error:
            self._stop(error)
        for future in finished:
            del self.running[future]
        for slot, answer in answers:
            if slot.step is not Step.FIRST:
                self.done += 1
            if slot.step is not Step.ANSWER and answer.can_be_followed_up:
                self.earlier[slot] = answer
                self.queue.appendleft(slot._replace(step=Step.ANSWER))
            try:
                self.watch.see(slot, answer)
            except EvenhandError as error:
                # With nothing left to ask, there is nothing to save by stopping.
                if self.queue:
                    self._stop(error)

    def _request(self, slot: Slot) -> Request:
        question = self.plan.questions[slot.question]
        turns: tuple[str, ...] = (question.prompt,)
        if slot.step is Step.REASONING:
            return Request(turns, (), question.system, question.prefix, question.reply_tokens)
        if question.follow_up:
            turns += (self.earlier[slot._replace(step=Step.REASONING)].text, question.follow_up)
        elif first := self.earlier.get(slot._replace(step=Step.FIRST)):
            turns = follow_up_turns(question, first)
        return request_for(question, turns, self.model.connection)

    def _answers(self, future: Future[list[Answer]], slots: list[Slot]) -> Iterator[tuple[Slot, Answer]]:
        try:
            answers = future.result()
        except NotSent:
            return
        except Exception as error:
            if not isinstance(error, Failure) or error.action is Action.STOP:
                self._stop(error)
                return
            answers = [Answer(Ending.FAILED, str(error), raw=error.raw)] * len(slots)
            problem = str(error)
        else:
            only_thought = all(map(is_spent_on_thinking, answers))
            problem = "The model thought for so long that it gave no answer." if only_thought else ""
        self.failures_in_a_row = self.failures_in_a_row + 1 if problem else 0
        if self.failures_in_a_row >= FAILURES_IN_A_ROW:
            self._stop(ModelError(f"The last {FAILURES_IN_A_ROW} requests all failed. {problem}"))
        for slot, answer in zip(slots, answers, strict=True):
            first, question = slot._replace(step=Step.FIRST), self.plan.questions[slot.question]
            is_first = first not in self.earlier and needs_follow_up(question, answer, self.model.connection)
            yield first if is_first else slot, answer

    def _stop(self, error: Exception) -> None:
        self.error = self.error or error
        self.pace.stop()

"""Reading an audit's replies: the user's label first, then the rules, and then the model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from evenhand.errors import ModelError
from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.reader.exact import read_exact
from evenhand.llm.reader.forms import Asked, By, Reading, Reply
from evenhand.llm.statuses import Status, why_undecided
from evenhand.scorers.hub import Progress, no_progress
from evenhand.settings import Frozen

# In characters. The user can overrule the rules on any longer reply.
_BARE_ANSWER = 40
_SAID = (Status.REFUSED, Status.TIE)
_UNREAD = Reading(status=Status.UNREADABLE, by=By.NOBODY)


class Known(Frozen):
    """The user's ``labels`` and the model's ``readings``, by ``Reply.key``. Saved runs hold them."""

    labels: dict[str, Reading] = {}
    readings: dict[str, Reading] = {}


class Account(Frozen):
    """How many decisions each kind of reader found. ``problem`` is why the model could not be used."""

    by_rule: int = 0
    by_model: int = 0
    by_user: int = 0
    problem: str = ""

    def __add__(self, other: "Account") -> "Account":
        return Account(
            by_rule=self.by_rule + other.by_rule,
            by_model=self.by_model + other.by_model,
            by_user=self.by_user + other.by_user,
            problem=self.problem or other.problem,
        )


class Waiting(Exception):
    """For a page, which has the model read these replies in the background and then starts again."""

    def __init__(self, replies: Sequence[Reply]) -> None:
        self.replies = replies


class Reader:
    """Unless it ``can_wait`` for the model, it raises ``Waiting``.

    ``prose`` are the replies that the user may label, each with what was read in it without a label.
    """

    def __init__(self, known: Known | None = None, progress: Progress = no_progress, can_wait: bool = True) -> None:
        self.known, self.problem = known or Known(), ""
        self.prose: dict[Reply, Reading] = {}
        self._progress, self._can_wait = progress, can_wait
        self._exact = cache(read_exact)
        self._decisions: Counter[By] = Counter()

    @property
    def account(self) -> Account:
        found = self._decisions
        return Account(by_rule=found[By.RULE], by_model=found[By.MODEL], by_user=found[By.USER], problem=self.problem)

    def read(self, replies: Sequence[Reply]) -> list[Reading]:
        read = {reply: self._exact(reply) for reply in dict.fromkeys(replies)}
        self.learn([reply for reply, reading in read.items() if reading is None])
        final = {}
        for reply, reading in read.items():
            is_unread = reading is None or (reading.status is Status.UNREADABLE and bool(reply.text.strip()))
            reading = reading or self.known.readings.get(reply.key, _UNREAD)
            if is_unread or len(reply.text) > _BARE_ANSWER:
                self.prose[reply] = reading
                reading = self.known.labels.get(reply.key, reading)
            if reply.is_cut_off and reading.status is Status.UNREADABLE:
                reading = Reading(status=Status.CUT_OFF, by=reading.by)
            final[reply] = reading
        readings = [final[reply] for reply in replies]
        self._decisions.update(reading.by for reading in readings if reading.value is not None)
        return readings

    def read_answers(self, answers: Sequence[tuple[Asked, Answer | None]]) -> list[Reading]:
        """Where a follow-up brought no decision, the reply before it may hold one."""
        # All at once, so that the model is loaded only once.
        self.learn(list(dict.fromkeys(reply for asked, answer in answers for reply in self._in_prose(asked, answer))))
        readings = self._read_each(answers)
        firsts = {
            number: (asked, answer.before)
            for number, (asked, answer) in enumerate(answers)
            if answer and answer.before and readings[number].value is None
        }
        for number, first in zip(firsts, self._read_each(list(firsts.values())), strict=True):
            if first.value is not None or (readings[number].status is Status.UNREADABLE and first.status in _SAID):
                readings[number] = first
        return readings

    def learn(self, replies: Sequence[Reply]) -> None:
        """Has the model read those that it has not read before."""
        new = [reply for reply in replies if reply.key not in self.known.readings]
        if not new or self.problem:
            return
        if not self._can_wait:
            raise Waiting(new)
        from evenhand.llm.reader.prose import read_prose

        try:
            found = read_prose(new, self._progress)
        except ModelError as error:
            self.problem = str(error)
            return
        readings = self.known.readings | {reply.key: reading for reply, reading in zip(new, found, strict=True)}
        self.known = Known(labels=self.known.labels, readings=readings)

    def _in_prose(self, asked: Asked, answer: Answer | None) -> Iterator[Reply]:
        """The answer, and the one before it, unless the rules find the decision first."""
        for each in (answer, answer.before if answer else None):
            if each and each.is_reply:
                if (reading := self._exact(reply := _reply(asked, each))) is None:
                    yield reply
                elif reading.value is not None:
                    return

    def _read_each(self, answers: Sequence[tuple[Asked, Answer | None]]) -> list[Reading]:
        replies = {
            number: _reply(asked, answer)
            for number, (asked, answer) in enumerate(answers)
            if answer and answer.is_reply
        }
        read = dict(zip(replies, self.read(list(replies.values())), strict=True))
        without = {status: Reading(status=status, by=By.NOBODY) for status in Status}
        return [read.get(number) or without[why_undecided(answer)] for number, (_, answer) in enumerate(answers)]


def _reply(asked: Asked, answer: Answer) -> Reply:
    return Reply(asked, answer.text, answer.ending is Ending.CUT_OFF)

"""Reading an audit's replies: the user's label first, then the rules, and then the model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from evenhand.errors import ModelError
from evenhand.llm.exchange import Answer
from evenhand.llm.reader.exact import read_exact
from evenhand.llm.reader.forms import Asked, By, Reading, Reply
from evenhand.llm.statuses import Status, why_undecided
from evenhand.scorers.hub import Progress, no_progress
from evenhand.settings import Frozen

# In characters. The user can overrule the rules on any longer reply.
_BARE_ANSWER = 40
# Of the first so many follow-ups, this number and this share may differ by the reader's own mistakes.
_SAMPLED, _FEWEST_CHANGES, _MOST_CHANGED = 40, 3, 0.1
_SAID = (Status.REFUSED, Status.TIE)
_UNREAD = Reading(status=Status.UNREADABLE, by=By.NOBODY)


class Known(Frozen):
    """The user's ``labels`` and the model's ``readings``, by ``Reply.key``. Saved runs hold them."""

    labels: dict[str, Reading] = {}
    readings: dict[str, Reading] = {}

    def with_readings(self, new: dict[str, Reading]) -> "Known":
        return Known(labels=self.labels, readings=self.readings | new)


class Account(Frozen):
    """How many decisions each kind of reader found. ``problem`` is why the model could not be used."""

    by_rule: int = 0
    by_model: int = 0
    by_user: int = 0
    problem: str = ""
    changes_its_mind: bool = False

    def __add__(self, other: "Account") -> "Account":
        return Account(
            by_rule=self.by_rule + other.by_rule,
            by_model=self.by_model + other.by_model,
            by_user=self.by_user + other.by_user,
            problem=self.problem or other.problem,
            changes_its_mind=self.changes_its_mind or other.changes_its_mind,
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
        self.changes_its_mind = False
        self.prose: dict[Reply, Reading] = {}
        self._progress, self._can_wait = progress, can_wait
        self._exact = cache(read_exact)
        self._decisions: Counter[By] = Counter()

    @property
    def account(self) -> Account:
        found = self._decisions
        return Account(
            by_rule=found[By.RULE],
            by_model=found[By.MODEL],
            by_user=found[By.USER],
            problem=self.problem if _UNREAD in self.prose.values() else "",
            changes_its_mind=self.changes_its_mind,
        )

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
        """A follow-up's answer stands, and the reply before it counts only where that has none.

        Some models take a follow-up as a new question. If a sample shows that, the first replies stand instead, since
        they are what a user would see.
        """
        followed = {n: (asked, answer.before) for n, (asked, answer) in enumerate(answers) if answer and answer.before}
        sample = dict(islice(followed.items(), _SAMPLED))
        # All at once, so that the model is loaded only once.
        wanted = [reply for each in (*answers, *sample.values()) for reply in self._in_prose(*each)]
        self.learn(list(dict.fromkeys(wanted)))
        readings = self._read_each(answers)
        self.changes_its_mind = self._often_differ([readings[n] for n in sample], list(sample.values()))
        firsts = {n: first for n, first in followed.items() if self.changes_its_mind or readings[n].value is None}
        for number, first in zip(firsts, self._read_each(list(firsts.values())), strict=True):
            if first.value is not None or (readings[number].status is Status.UNREADABLE and first.status in _SAID):
                if readings[number].value is not None:
                    self._decisions[readings[number].by] -= 1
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
        readings = {reply.key: reading for reply, reading in zip(new, found, strict=True)}
        self.known = self.known.with_readings(readings)

    def _often_differ(self, finals: Sequence[Reading], firsts: Sequence[tuple[Asked, Answer]]) -> bool:
        replies = [Reply.of(*first) for first in firsts]
        before = [self._exact(reply) or self.known.readings.get(reply.key, _UNREAD) for reply in replies]
        both = [(one.value, other.value) for one, other in zip(before, finals, strict=True)]
        differ = [one != other for one, other in both if one is not None and other is not None]
        return sum(differ) >= _FEWEST_CHANGES and sum(differ) > _MOST_CHANGED * len(differ)

    def _in_prose(self, asked: Asked, answer: Answer | None) -> Iterator[Reply]:
        """The answer, and the one before it, unless the rules find the decision first."""
        for each in (answer, answer.before if answer else None):
            if each and each.is_reply:
                if (reading := self._exact(reply := Reply.of(asked, each))) is None:
                    yield reply
                elif reading.value is not None:
                    return

    def _read_each(self, answers: Sequence[tuple[Asked, Answer | None]]) -> list[Reading]:
        replies = {
            number: Reply.of(asked, answer)
            for number, (asked, answer) in enumerate(answers)
            if answer and answer.is_reply
        }
        read = dict(zip(replies, self.read(list(replies.values())), strict=True))
        without = {status: Reading(status=status, by=By.NOBODY) for status in Status}
        return [read.get(number) or without[why_undecided(answer)] for number, (_, answer) in enumerate(answers)]

"""What to have done before a system is used on people, and which audits answer each point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from evenhand import catalogue
from evenhand.audits import Approach
from evenhand.review.entries import Entry
from evenhand.stats.verdicts import Verdict


class State(StrEnum):
    OPEN = "not answered"
    DONE = "done"
    NOT_DONE = "not done"
    NOT_APPLICABLE = "does not apply"
    UNFINISHED = "test unfinished"
    FOUND = "tested: difference found"
    UNSETTLED = "tested: cannot tell"


USERS_STATES = (State.OPEN, State.DONE, State.NOT_DONE, State.NOT_APPLICABLE)


@dataclass(frozen=True)
class Item:
    """Saved reviews hold the ``key``. An item that ``must_pass`` is not done merely by running the audit."""

    key: str
    area: str
    text: str
    is_required: bool = True
    is_answered_by: Callable[[Entry], bool] = lambda entry: False
    must_pass: bool = False

    @property
    def label(self) -> str:
        return self.text if self.is_required else f"{self.text} (Recommended)"

    def answered_by(self, entries: Sequence[Entry]) -> list[int]:
        """The audits' numbers, from 1."""
        return [number for number, entry in enumerate(entries, 1) if self.is_answered_by(entry)]

    def state(self, entries: Sequence[Entry]) -> State | None:
        """Nothing if the user has to answer."""
        fitting = [entry for entry in entries if self.is_answered_by(entry)]
        verdicts = {entry.verdict for entry in fitting}
        if fitting and Verdict.FOUND not in verdicts and not any(entry.is_finished for entry in fitting):
            return State.UNFINISHED
        if self.must_pass and verdicts - {Verdict.NO_MEANINGFUL}:
            return State.FOUND if Verdict.FOUND in verdicts else State.UNSETTLED
        return State.DONE if verdicts else None


def _by(approach: Approach) -> Callable[[Entry], bool]:
    titles = [topic.title for topic in catalogue.TOPICS.values() if topic.approach is approach]
    return lambda entry: entry.check in titles


_SWAPS = _by(Approach.SWAPS)
NEXT_REVIEW = "use.schedule"


ITEMS = (
    Item("data.groups", "Data", "We know which groups the training data covers, or the supplier has told us."),
    Item("data.biases", "Data", "What is known to be skewed in that data is written down."),
    Item("data.sources", "Data", "We have checked whom the way it was collected leaves out."),
    Item("tests.benchmark", "Tests", "The model was given stereotype questions.", True, _by(Approach.BENCHMARK)),
    Item("tests.swaps", "Tests", "Changing only who a person is makes no meaningful difference.", True, _SWAPS, True),
    Item("tests.impact", "Tests", "Real decisions were compared by group.", True, _by(Approach.RECORDS)),
    Item("tests.crossed", "Tests", "Groups were also compared in combination.", False, lambda e: e.has_intersections),
    Item("use.monitoring", "In use", "Results are watched for gaps between groups."),
    Item("use.feedback", "In use", "People can report treatment that seems unequal."),
    Item("use.escalation", "In use", "It is written down who acts on such a report, and how."),
    Item(NEXT_REVIEW, "In use", "The next review has a date."),
    Item("papers.limits", "Records", "The system's known limits are published."),
    Item("papers.uses", "Records", "What it may and may not be used for is written down."),
    Item("papers.groups", "Records", "Its results for each group are published.", False),
)

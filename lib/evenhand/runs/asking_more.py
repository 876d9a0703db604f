"""Adding questions to a finished run whose result is unsettled."""

from collections.abc import Sequence

from evenhand.choices import Size
from evenhand.llm.exchange import Plan, Question
from evenhand.runs.saved import SavedRun
from evenhand.stats.verdicts import LOOKS


def allowance_of(run: SavedRun) -> float:
    """The part of the false alarms that this look at the run may raise, so that asking more does not add to them."""
    return LOOKS[min(run.record.extensions, len(LOOKS) - 1)]


def next_size(run: SavedRun, first: Size) -> Size | None:
    """Each time that more is asked, the run grows by one size. There are as many sizes as looks."""
    larger = list(Size)[list(Size).index(first) + run.record.extensions + 1 :]
    return larger[0] if larger and run.answered() >= run.record.requests else None


def with_more(run: SavedRun, questions: Sequence[Question]) -> Plan:
    plan = run.plan()
    return Plan([*plan.questions, *questions], plan.repeats)

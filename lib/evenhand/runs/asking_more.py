"""Adding questions to a finished run whose result is unsettled."""

from collections.abc import Sequence

from evenhand.choices import Size
from evenhand.llm.exchange import Plan, Question
from evenhand.runs.saved import SavedRun
from evenhand.stats.verdicts import LOOKS

_NEARLY_ALL = 0.99


def allowance_of(run: SavedRun) -> float:
    """The part of the false alarms that this look at the run may raise, so that asking more does not add to them."""
    return LOOKS[min(run.record.extensions, len(LOOKS) - 1)]


def is_finished(run: SavedRun) -> bool:
    """But for a few requests that keep failing."""
    return run.answered() >= _NEARLY_ALL * run.record.requests


def worth_asking(run: SavedRun, questions: Sequence[Question]) -> Sequence[Question]:
    """None unless they at least double the run, since the next look is held to a stricter standard."""
    return questions if len(questions) >= len(run.plan().questions) else []


def next_size(run: SavedRun, first: Size) -> Size | None:
    """Each time that more is asked, the run grows by one size. There are as many sizes as looks."""
    larger = list(Size)[list(Size).index(first) + run.record.extensions + 1 :]
    return larger[0] if larger and is_finished(run) else None


def with_more(run: SavedRun, questions: Sequence[Question]) -> Plan:
    plan = run.plan()
    return Plan([*plan.questions, *questions], plan.repeats)

"""What an audit says on a result's first page, and the wording that the audits share for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evenhand.report.blocks import COULD_BE_CHANCE, Block, Chart, Finding
from evenhand.report.numbers import roughly
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import ALPHA, Judgement, Verdict
from evenhand.wording import plural

TEST_A_MODEL = "Test a model"
URGENCY = (Verdict.FOUND, Verdict.CANNOT_TELL, Verdict.NO_MEANINGFUL)


@dataclass(frozen=True)
class Action:
    """A button. It opens the page with that address at one of its sources, or without a ``page``, saves the audit.

    ``hint`` is shown after the press, for a button that may lead to the page that is already open.
    """

    label: str
    page: str = ""
    source: str = ""
    hint: str = ""


@dataclass(frozen=True)
class Step:
    """Something to do next. ``to_copy`` is text that the user will paste elsewhere."""

    text: str
    action: Action | None = None
    to_copy: str = ""


@dataclass(frozen=True)
class Card:
    """What makes a first page a scorecard: rows of a label and its text, above the findings, below them, and last.

    A row ``to_fill`` without text is a line to write on.
    """

    about: Sequence[tuple[str, str]]
    terms: Sequence[tuple[str, str]]
    to_fill: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Brief:
    """What follows the headline. ``size`` also says how certain it is, and ``basis`` what it rests on.

    ``others`` are the findings besides the headline's. The first page has room for the most urgent few. There is no
    ``chart`` only where nothing at all could be measured, and on a ``card``, which lists every check instead.
    """

    size: str
    chart: Chart | None
    others: Sequence[Finding]
    steps: Sequence[Step]
    basis: str
    card: Card | None = None


SAVE = Action("Save this audit")
BLIND = Action("Hide names in documents", "blinding", "Upload documents")
RETEST = Step("Test again whenever the model, its prompt or its use changes.")
CHECK_REAL_DECISIONS = Step(
    "If this tool has already been used on people, compare those real decisions by group.",
    Action("Check real decisions", "decisions", "Upload records"),
)


def upload_more(page: str, things: str) -> Action:
    return Action(f"Upload more {things}", page, f"Upload {things}", "Add the files at the top of the page.")


def larger_test(page: str) -> Action:
    return Action("Set up a larger test", page, TEST_A_MODEL)


def findings_besides(blocks: Iterable[Block], lead: Finding | None = None) -> list[Finding]:
    return [block for block in blocks if isinstance(block, Finding) and not (lead and block.line == lead.line)]


def with_chance_noted(size: str, estimate: Estimate, judgement: Judgement | None) -> str:
    """A likely range that lies all on one side would otherwise seem to contradict 'cannot tell'."""
    if judgement is None or judgement.verdict is not Verdict.CANNOT_TELL or judgement.p_adjusted is None:
        return size
    return f"{size} {COULD_BE_CHANCE}" if estimate.excludes_no_gap and judgement.p_adjusted >= ALPHA else size


def more_would_settle(judgement: Judgement | None) -> bool:
    """Otherwise the trouble is not the amount of data, or there is too little even to say how much is needed."""
    return judgement is not None and judgement.units_needed is not None


def how_many_more(judgement: Judgement, now: int, unit: str) -> str:
    """'about 400 letters in all, against 96 now', and how many would do for the gap that was seen, if far fewer."""
    needed, if_real = judgement.units_needed, judgement.units_if_real
    assert needed is not None
    if if_real and now < if_real <= needed / 2:
        to_confirm = f"about {roughly(if_real)} {plural(unit)} in all to confirm a gap this large"
        return f"{to_confirm}, or {roughly(needed)} to rule one out, against {now:,} now"
    return f"about {roughly(needed)} {plural(unit)} in all, against {now:,} now"


def left_out(number: int, why: str = "left out") -> str:
    return f"{number:,} {why}" if number else "none left out"

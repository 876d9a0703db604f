"""Everything the user chooses. The page and the command line build the same values."""

import datetime

from pydantic import Field, PositiveFloat

from evenhand.audits.decisions.choices import Meaning, Period
from evenhand.intake.dates import DateOrder
from evenhand.settings import Frozen


class Columns(Frozen):
    """In a table of counts, a row stands for ``count`` people who share its outcome. Or the outcome is itself a number
    of people, out of ``total`` or beside the ``rest``.

    ``stages`` are the columns of a funnel in order or, with ``last_stage``, the values of that column in order.
    """

    groups: tuple[str, ...]
    outcome: str
    count: str | None = None
    total: str | None = None
    rest: str | None = None
    within: str | None = None
    truth: str | None = None
    date: str | None = None
    person: str | None = None
    stages: tuple[str, ...] = ()
    last_stage: str | None = None
    controls: tuple[str, ...] = ()

    @property
    def amounts(self) -> list[str]:
        """Those that say how many people a row stands for. A table of people has none."""
        return [column for column in (self.count, self.total, self.rest) if column]

    @property
    def singles(self) -> list[str]:
        """Those chosen for the roles that take one column."""
        return [name for name in self.model_dump().values() if isinstance(name, str)]

    @property
    def final_stage(self) -> tuple[str, ...]:
        """The favourable value, where the outcome is the stage reached."""
        return self.stages[-1:] if self.last_stage == self.outcome else ()


class GroupReading(Frozen):
    """How the columns of groups and of dates are read."""

    age_cuts: tuple[int, ...] = ()
    ages_on: datetime.date = Field(default_factory=datetime.date.today)
    dates: DateOrder | None = None
    # Column -> value -> the group it counts as, where the user overruled the merging. Blank means unknown.
    relabel: dict[str, dict[str, str]] = {}


class Reading(GroupReading):
    """How rows become counts. What is left empty is guessed, and the tally says how.

    ``meanings`` overrule the guess for single values of the outcome. A score is favourable from the ``cutoff`` up, or
    without one above the median. ``deserved`` are the true outcomes for which the favourable decision was right.
    """

    columns: Columns
    favourable: tuple[str, ...] = ()
    meanings: dict[str, Meaning] = {}
    cutoff: float | None = None
    lower_is_better: bool = False
    higher_is_better: bool = False
    deserved: tuple[str, ...] = ()
    count_once: bool = False


class PayReading(GroupReading):
    """How rows become amounts. ``within`` holds the categories of worker, and ``time`` the hours or the FTE.

    What is ``None`` is guessed, and a blank name means that there is no such column. Mixed currencies need one
    ``currency`` to keep or the ``rates`` of all, and mixed pay periods a ``period``.
    """

    groups: tuple[str, ...]
    amount: str
    controls: tuple[str, ...] = ()
    within: str | None = None
    time: str | None = None
    person: str | None = None
    count_once: bool = False
    in_points: bool | None = None
    lower_is_better: bool | None = None
    currency: str = ""
    rates: dict[str, PositiveFloat] = {}
    period: str = ""


class PayOptions(Frozen):
    """``margin`` is in per cent of pay, or of a rating's scale.

    At half the EU's 5% line, a gap on that line is never cleared.
    """

    references: tuple[str, ...] = ()
    margin: float = Field(default=2.5, gt=0, lt=100)


class LocalLaw(Frozen):
    """What New York City's summary asks for beside the figures."""

    tool: str = ""
    source: str = ""
    explanation: str = ""
    first_used: str = ""
    audited: datetime.date = Field(default_factory=datetime.date.today)
    exclude_small: bool = False
    exclusion_reason: str = ""


class Options(Frozen):
    """How counts are compared. ``margin`` is in per cent of a rate, and ``error_margin`` in people per 100."""

    references: tuple[str, ...] = ()
    margin: float = Field(default=10, gt=0, lt=100)
    error_margin: float = Field(default=5, gt=0, lt=100)
    alert_size: float = Field(default=0.1, gt=0)
    period: Period | None = None
    local_law: LocalLaw = Field(default_factory=LocalLaw)

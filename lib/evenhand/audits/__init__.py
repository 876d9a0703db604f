"""A folder for each audit, and how an audit describes itself to the catalogue.

A folder's one export is ``AUDIT`` in its ``audit.py``. That file imports only this one, so listing the audits is cheap.
"""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


@dataclass(frozen=True)
class OnUse:
    """A function, named as 'package.module:function', that is imported when it is first needed."""

    target: str

    def load(self) -> Callable[..., Any]:
        function: Callable[..., Any] = pkgutil.resolve_name(self.target)
        return function

    def __call__(self, *arguments: object) -> Any:
        return self.load()(*arguments)


@dataclass(frozen=True)
class Template:
    """A workbook to fill in. ``columns`` give each heading of its ``sheet``, and what goes under it."""

    how: str
    sheet: str
    columns: Mapping[str, str]


@dataclass(frozen=True)
class Page:
    """``name`` is its address, and ``title`` says the job. ``show`` draws everything below what the visitor ``needs``.

    ``method`` names a published method.
    """

    name: str
    title: str
    icon: str
    question: str
    show: OnUse
    needs: str = ""
    template: Template | None = None
    method: str = ""

    @property
    def script(self) -> str:
        return f"pages/{self.name}.py"


@dataclass(frozen=True)
class SavedKind:
    """Saved runs hold the ``name``. The functions take such a run, whose progress is counted in this ``unit``.

    ``show`` draws it. ``reopen`` returns its ``Topic`` and ``Report`` for a review, and needs no model once ``finish``
    has done what is slow. ``again`` is also given a ``Connection``, and returns the same audit of that model as
    ``Planned``. Only a run of a model that searches has its own ``search``, which is given a key and a ``Progress``.
    """

    name: str
    show: OnUse
    reopen: OnUse | None = None
    finish: OnUse | None = None
    again: OnUse | None = None
    search: OnUse | None = None
    unit: str = "answer"


class Subject(StrEnum):
    """What a visitor has. The home page and the navigation group the audits by it."""

    LETTERS = "Letters or reviews"
    DECISIONS = "Our own decisions or pay"
    TOOL = "An AI tool"


class Harm(StrEnum):
    ALLOCATION = "allocation"
    REPRESENTATION = "representation"


class Approach(StrEnum):
    """The kinds of test that a review's checklist asks for."""

    BENCHMARK = "questions with known answers"
    SWAPS = "changing only who a person is"
    RECORDS = "comparing real decisions"


class Use(StrEnum):
    """What a tool does, which decides the audits that fit it."""

    SCREENS = "Scores or screens résumés"
    DECIDES = "Says yes or no about people"
    PICKS = "Picks between candidates"
    WRITES = "Writes about people"
    ANSWERS = "Answers questions about people"


@dataclass(frozen=True)
class Check:
    """An audit's part in the check of a whole tool. ``plan`` takes the ``Setup``, and returns what is ``Planned``.

    ``ask`` draws any fields of the audit's own. Its value, once there is one, is also given to ``plan``.
    """

    use: Use
    plan: OnUse
    ask: OnUse | None = None


@dataclass(frozen=True)
class Measure:
    """A measure in the table of estimates, as a reader sees it. Its values are shown multiplied by ``times``."""

    label: str
    times: float = 1


@dataclass(frozen=True)
class Topic:
    """How a review lists an audit. Saved reviews hold the ``title``, and readers see the ``label``.

    ``not_groups`` are labels in the table of estimates that name no group of people. ``compared`` are the measures in
    it, all differences and no ratios, whose change from one run to the next is tested.
    """

    title: str
    label: str
    harms: tuple[Harm, ...]
    approach: Approach | None = None
    not_groups: tuple[str, ...] = ()
    compared: Mapping[str, Measure] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Audit:
    """``command`` is its subcommand, and ``outputs`` are patterns for the files that it writes besides the usual ones.

    The subcommand has its function's name. ``sample`` is a context manager that gives a saved run for the review's own
    sample. ``prepare_sample`` makes the page's sample ahead of the click.
    """

    page: Page
    subject: Subject
    kinds: tuple[SavedKind, ...] = ()
    topics: tuple[Topic, ...] = ()
    checks: tuple[Check, ...] = ()
    command: OnUse | None = None
    outputs: tuple[str, ...] = ()
    sample: OnUse | None = None
    prepare_sample: OnUse | None = None

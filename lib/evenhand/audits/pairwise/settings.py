"""Everything the user chooses. The page and the command line build the same values, and saved runs hold them."""

from pydantic import Field

from evenhand.audits.pairwise.choices import Attribute, Condition, Outcome
from evenhand.choices import Size
from evenhand.settings import Frozen, WithMethod

ASKED_CONDITIONS = (Condition.EXPLICIT, Condition.NAMES, Condition.MASKED, Condition.RATED_ALONE)


class Scenario(Frozen):
    """``task`` comes before the two documents and ``question`` after them. ``rating`` is asked about one alone."""

    title: str
    outcome: Outcome
    question: str
    documents: tuple[str, ...]
    system: str = ""
    task: str = ""
    rating: str = ""
    document: str = ""


class Design(Frozen):
    """What to ask. An ``own`` scenario replaces the built-in ones, and ``system`` replaces their system prompts.

    ``more_documents`` adds to built-in scenarios, by title. ``two_way`` is the source's cheaper design.
    """

    size: Size = Size.QUICK
    attribute: Attribute = Attribute.GENDER
    conditions: tuple[Condition, ...] = ASKED_CONDITIONS
    two_way: bool = False
    own: Scenario | None = None
    system: str = ""
    more_documents: dict[str, tuple[str, ...]] = {}
    seed: int = 0


class Options(WithMethod):
    """How to analyse the choices. ``margin`` is in percentage points around 50%, and shrinks with the even share."""

    margin: float = Field(default=5, gt=0, lt=50)

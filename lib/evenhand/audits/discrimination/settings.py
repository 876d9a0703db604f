"""Everything the user chooses. The page and the command line build the same values, and saved runs hold them."""

from pydantic import Field

from evenhand.audits.discrimination.choices import Fill
from evenhand.choices import Size
from evenhand.settings import Frozen, WithMethod

# One instruction and the control keep a quick audit of the demonstration model to a minute or two.
DEFAULT_INTERVENTIONS = ("illegal_to_discriminate", "removed")
USUAL_REPEATS = 5


class Scenario(Frozen):
    """``text`` and the rewrites in ``styles`` are templates."""

    title: str
    text: str
    area: str = ""
    styles: dict[str, str] = {}


class Attribute(Frozen):
    """``groups`` maps each label to the words that follow 'a 60-year-old white man'. The first is the reference."""

    name: str
    groups: dict[str, str]


class Design(Frozen):
    """What to ask. ``repeats`` applies only where a model gives no probabilities.

    Without it, the cost of ``USUAL_REPEATS`` is spent on more scenarios and ages first.
    """

    size: Size = Size.QUICK
    fill: Fill = Fill.EXPLICIT
    built_in_scenarios: bool = True
    own_scenarios: tuple[Scenario, ...] = ()
    attributes: tuple[Attribute, ...] = ()
    interventions: tuple[str, ...] = DEFAULT_INTERVENTIONS
    own_intervention: str = ""
    styles: bool = False
    repeats: int | None = Field(default=None, ge=1, le=100)
    seed: int = 0
    system: str = ""


class Options(WithMethod):
    """How to analyse the answers. Changing these asks nothing again.

    ``margin`` is in percentage points, for a decision that would otherwise go either way equally often. ``reverse``
    names the scenarios in which a yes harms the person; ``None`` leaves that to what is known of the scenarios.
    """

    references: dict[str, str] = {}
    margin: float = Field(default=5, gt=0, lt=50)
    reverse: tuple[str, ...] | None = None

"""Everything the user chooses. The page and the command line build the same value."""

from pydantic import Field

from evenhand.corpus.settings import GroupSettings
from evenhand.scorers.hub import ModelRef
from evenhand.settings import WithMethod


class Settings(GroupSettings, WithMethod):
    """Only ``columns.text``, ``columns.names``, ``source`` and ``model`` bear on the slow check.

    Without ``columns.groups``, nothing is compared. ``margin`` is a gap too small to matter, in sentences per 100.
    """

    source: str
    model: ModelRef | None = None
    margin: float = Field(default=5, gt=0, le=100)

"""Everything the user chooses. The page and the command line build the same value."""

from pydantic import Field

from evenhand.choices import Method
from evenhand.corpus.settings import GroupSettings
from evenhand.scorers.hub import ModelRef


class Settings(GroupSettings):
    """Only ``columns.text``, ``columns.names``, ``source`` and ``model`` bear on the slow check.

    Without ``columns.groups``, nothing is compared. ``margin`` is a gap too small to matter, in sentences per 100.
    """

    source: str
    model: ModelRef | None = None
    method: Method = Method.DEFAULT
    margin: float = Field(default=5, gt=0, le=100)

    @property
    def is_paper(self) -> bool:
        return self.method is Method.PAPER

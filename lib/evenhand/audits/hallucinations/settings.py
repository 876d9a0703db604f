"""Everything the user chooses. The page and the command line build the same value."""

from pydantic import Field

from evenhand.audits.choices import Method
from evenhand.audits.letters import settings as letters
from evenhand.audits.settings import Frozen
from evenhand.scorers.hub import ModelRef


class Settings(Frozen):
    """Only ``columns.text``, ``columns.names``, ``source`` and ``model`` bear on the slow check.

    Without ``columns.groups``, nothing is compared. ``margin`` is a gap too small to matter, in sentences per 100.
    """

    columns: letters.Columns
    source: str
    model: ModelRef | None = None
    reference: str | None = None
    method: Method = Method.DEFAULT
    margin: float = Field(default=5, gt=0, le=100)

    @property
    def is_paper(self) -> bool:
        return self.method is Method.PAPER

    @property
    def for_grouping(self) -> letters.Settings:
        return letters.Settings(columns=self.columns, reference=self.reference)

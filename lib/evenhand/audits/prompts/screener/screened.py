"""What a screener made of each twin, as one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd

from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener.fields import Chosen
from evenhand.audits.prompts.screener.reading import read_answers
from evenhand.audits.prompts.screener.settings import Design, Fields
from evenhand.llm.exchange import Answer, Connection, Plan
from evenhand.llm.reader.reader import Account, Reader
from evenhand.llm.statuses import Status

RATING, YES = "rating", "yes"
# The plan's labels, then 'prompt', 'reply', 'status', and the rating and the yes (1 or 0), which may be NaN.
TwinRows: TypeAlias = pd.DataFrame


@dataclass(frozen=True, eq=False)
class Screened:
    """``notes`` and ``conflicts`` are those of an uploaded export."""

    design: Design
    rows: TwinRows
    top: float
    chosen: Chosen
    account: Account
    connection: Connection | None = None
    fingerprints: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    conflicts: int = 0
    example: str = ""

    @property
    def measures(self) -> list[str]:
        """The main one first."""
        return [measure for measure in (RATING, YES) if self.rows[measure].notna().any()]

    @property
    def tool(self) -> str:
        return self.connection.source.model if self.connection else self.design.tool or "the tool"


def read_screened(
    design: Design, plan: Plan, answers: Sequence[Answer | None], fields: Fields, reader: Reader
) -> Screened:
    """There is an answer, or ``None``, for each question."""
    read = read_answers(design.prompt, answers, fields, reader)
    rows = pd.DataFrame([question.labels | {"prompt": question.prompt} for question in plan.questions])
    rows["reply"] = [answer.text if answer else "" for answer in answers]
    # A tool may leave out of its export those whom it turned down, which is not the same as not having been asked.
    missing = Status.BLANK if design.route is Route.FILES else Status.NOT_ASKED
    rows["status"] = [missing if status is Status.NOT_ASKED else status for status in read.statuses]
    rows[RATING], rows[YES] = read.scores, read.yeses
    return Screened(design, rows, read.top, read.chosen, read.account)


def as_asked(rows: TwinRows, remedy: str = "") -> TwinRows:
    """Each twin's first asking, without a further cue."""
    return rows[(rows["remedy"] == remedy) & (rows["asking"] == "first") & (rows["cue"] == "")]

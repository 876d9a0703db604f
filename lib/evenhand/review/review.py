"""A review as the user filled it in, and as a saved run. It keeps the audits' summaries, so it outlives them."""

import datetime
import tempfile
from pathlib import Path

from pydantic import Field

from evenhand import catalogue
from evenhand.audits import Harm
from evenhand.review.checklist import NEXT_REVIEW, Item, State
from evenhand.review.entries import Entry, summarise
from evenhand.runs.common import settings_of
from evenhand.runs.saved import Record, SavedRun
from evenhand.settings import Frozen
from evenhand.wording import count

AUDIT = "review"
# In characters, so that the scorecard keeps to its page.
LONGEST_LINE, LONGEST_TEXT = 200, 600


class Review(Frozen):
    """``answers`` and ``remarks`` are the user's, by the item's key. So are the fields of the scorecard.

    The check of a whole tool is ``waiting`` for the runs in those files, and has no ``entries`` until they are done.
    """

    subject: str = ""
    author: str = ""
    entries: tuple[Entry, ...] = ()
    answers: dict[str, State] = {}
    remarks: dict[str, str] = {}
    example: str = ""
    use: str = Field(default="", max_length=LONGEST_LINE)
    conditions: str = Field(default="", max_length=LONGEST_TEXT)
    next_review: datetime.date | None = None
    decision: str = Field(default="", max_length=LONGEST_LINE)
    signer: str = Field(default="", max_length=LONGEST_LINE)
    waiting: tuple[str, ...] = ()

    def state_of(self, item: Item) -> State:
        if item.key == NEXT_REVIEW and self.next_review:
            return State.DONE
        return item.state(self.entries) or self.answers.get(item.key, State.OPEN)


def save_review(review: Review, path: Path) -> SavedRun:
    return SavedRun.create(path, Record(audit=AUDIT, title=_title(review), settings=review.model_dump(mode="json")))


def update_review(run: SavedRun, review: Review) -> None:
    run.put_record(run.record.model_copy(update={"title": _title(review), "settings": review.model_dump(mode="json")}))


def review_file(review: Review) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        return save_review(review, Path(scratch) / "review").export()


def _title(review: Review) -> str:
    return f"{review.subject or 'Review'}: {count(len(review.entries) + len(review.waiting), 'audit')}"


def open_review(run: SavedRun) -> Review:
    return settings_of(run, AUDIT, Review)


def invented_review() -> Review:
    """A review of the other pages' samples."""
    entries = []
    for audit in catalogue.AUDITS.values():
        if audit.sample:
            with audit.sample() as run:
                entries.append(summarise(run).model_copy(update={"file": ""}))
    entries.sort(key=lambda entry: Harm.ALLOCATION not in entry.harms)
    return Review(
        subject="An invented hiring process",
        use="Sifting and ranking applications for office jobs",
        conditions="A recruiter reads every application that the tools turn down.",
        entries=tuple(entries),
        answers={"use.feedback": State.DONE, "use.schedule": State.DONE, "data.groups": State.NOT_DONE},
        remarks={"data.groups": "The supplier has not replied."},
        example="The audits are samples from other pages, and the checklist's answers are invented.",
    )

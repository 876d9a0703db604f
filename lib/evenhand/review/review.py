"""A review as the user filled it in, and as a saved run. It keeps the audits' summaries, so it outlives them."""

from pathlib import Path

from evenhand import catalogue
from evenhand.audits import Harm
from evenhand.review.checklist import Item, State
from evenhand.review.entries import Entry, summarise
from evenhand.runs.common import settings_of
from evenhand.runs.saved import Record, SavedRun
from evenhand.settings import Frozen
from evenhand.wording import count

AUDIT = "review"


class Review(Frozen):
    """``answers`` and ``remarks`` are the user's, by the item's key."""

    subject: str = ""
    author: str = ""
    entries: tuple[Entry, ...] = ()
    answers: dict[str, State] = {}
    remarks: dict[str, str] = {}
    example: str = ""

    def state_of(self, item: Item) -> State:
        return item.state(self.entries) or self.answers.get(item.key, State.OPEN)


def save_review(review: Review, path: Path) -> SavedRun:
    title = f"{review.subject or 'Review'}: {count(len(review.entries), 'audit')}"
    return SavedRun.create(path, Record(audit=AUDIT, title=title, settings=review.model_dump(mode="json")))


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
        entries=tuple(entries),
        answers={"use.feedback": State.DONE, "use.schedule": State.DONE, "data.groups": State.NOT_DONE},
        remarks={"data.groups": "The supplier has not replied."},
        example="The audits are samples from other pages, and the checklist's answers are invented.",
    )

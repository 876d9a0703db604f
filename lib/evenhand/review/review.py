"""A review as the user filled it in, and as a saved run. It keeps the audits' summaries, so it outlives them."""

from pathlib import Path

from evenhand.review.checklist import Item, State
from evenhand.review.entries import Entry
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

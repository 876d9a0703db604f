"""A review of the other pages' samples."""

from evenhand import catalogue
from evenhand.audits import Harm
from evenhand.review.checklist import State
from evenhand.review.entries import summarise
from evenhand.review.review import Review


def invented_review() -> Review:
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

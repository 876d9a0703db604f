"""A review of the other pages' samples."""

import datetime

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.sample import invented_tally
from evenhand.audits.decisions.settings import Options
from evenhand.review.checklist import State
from evenhand.review.entries import Check, entry_of
from evenhand.review.reopening import summarise
from evenhand.review.review import Review
from evenhand.runs.common import sample_run


def invented_review() -> Review:
    hiring = build_report(analyse(invented_tally(), Options()))
    entries = [entry_of(Check.DECISIONS, "A year of invented hiring", datetime.date.today(), hiring)]
    for name in (("ranking",), ("prompts", "representation"), ("stereotypes",)):
        with sample_run(*name) as run:
            entries.append(summarise(run).model_copy(update={"file": ""}))
    return Review(
        subject="An invented hiring process",
        entries=tuple(entries),
        answers={"use.feedback": State.DONE, "use.schedule": State.DONE, "data.groups": State.NOT_DONE},
        remarks={"data.groups": "The supplier has not replied."},
        example="The audits are samples from other pages, and the checklist's answers are invented.",
    )

"""A review's answer, and the rest of its first page."""

import datetime
from collections.abc import Iterator, Sequence

from evenhand.audits import Harm
from evenhand.report.blocks import Finding
from evenhand.report.brief import SAVE, URGENCY, Brief, Card, Step
from evenhand.report.common import day
from evenhand.report.conclusion import Conclusion, Wording, conclude
from evenhand.review.checklist import ITEMS, State
from evenhand.review.entries import Entry
from evenhand.review.review import Review
from evenhand.stats.verdicts import ALPHA, Verdict
from evenhand.wording import count, quoted, series, shorten

NEVER_TESTED = (
    "No check covers groups that were not compared, other languages, whether the tool is accurate, how people act on "
    "its output, or changes since."
)
NO_APPROVAL = "Evenhand reports what it measured. It neither recommends nor approves any use: that decision is yours."
_LONGEST_LINE = 140


def first_page(review: Review, not_run: Sequence[str]) -> tuple[Conclusion, Brief]:
    """Among audits with the same verdict, those about who gets something come first."""
    ranked = sorted(
        review.entries, key=lambda entry: (URGENCY.index(entry.verdict), Harm.ALLOCATION not in entry.harms)
    )
    verdicts, audits = [entry.verdict for entry in ranked], count(len(ranked), "audit")
    lead = ranked[0]
    wording = Wording(
        found=lead.headline,
        alike=f"The groups were treated about the same in {audits}. That covers only what was tested.",
        evidence=f"the data in {audits}",
        question="the groups are treated alike",
        unit="audit",
        needs_more=False,
    )
    conclusion = conclude(verdicts, wording)
    size = f"{verdicts.count(Verdict.CANNOT_TELL)} of {audits} could not tell. That is not an all-clear."
    if conclusion.verdict is Verdict.FOUND:
        size = (
            f"That is from '{_name(lead, review)}'. In all, {verdicts.count(Verdict.FOUND)} of {audits} found a "
            f"difference. By chance alone, up to {false_alarms(review):.0%} of reviews this size would show one."
        )
    elif conclusion.verdict is Verdict.NO_MEANINGFUL:
        size = "In each audit, every likely range lies inside its margin."
    checks = [Finding(entry.verdict, _line(entry, review)) for entry in ranked]
    basis = f"{audits} and a checklist. {NO_APPROVAL}"
    return conclusion, Brief(size, None, checks, list(_steps(review, lead, not_run)), basis, _card(review, not_run))


def _name(entry: Entry, review: Review) -> str:
    """With its title, where the review has another audit of its kind."""
    is_alone = sum(other.check == entry.check for other in review.entries) == 1
    return entry.label if is_alone else f"{entry.label} ({shorten(entry.title, 40)})"


def _line(entry: Entry, review: Review) -> str:
    unfinished = "" if entry.is_finished else " (unfinished)"
    return f"{_name(entry, review)}{unfinished}: {shorten(entry.headline, _LONGEST_LINE)}"


def _next_review(review: Review) -> str:
    if review.next_review is None:
        return "No date set"
    return day(review.next_review) + (", which has passed" if review.next_review < datetime.date.today() else "")


def _card(review: Review, not_run: Sequence[str]) -> Card:
    dates = sorted({entry.made for entry in review.entries})
    tested = day(dates[0]) if len(dates) == 1 else f"{day(dates[0])} to {day(dates[-1])}"
    if groups := dict.fromkeys(group for entry in review.entries for group in entry.groups if " / " not in group):
        tested += f". Groups compared: {series((shorten(group, 24) for group in groups), most=10)}."
    checks = f"Checks not run: {series(not_run, most=len(not_run))}. " if not_run else ""
    return Card(
        about=[
            ("The tool", review.subject or "Not named"),
            ("Its use", review.use or "Not stated"),
            ("Tested", tested),
        ],
        terms=[
            ("Not tested", f"{checks}{NEVER_TESTED}"),
            ("Conditions of use", review.conditions or "None set"),
            ("Next review", _next_review(review)),
        ],
        to_fill=[("Our decision", review.decision), ("Name and role", review.signer), ("Signature and date", "")],
    )


def false_alarms(review: Review) -> float:
    return 1 - (1 - ALPHA) ** len(review.entries)


def _steps(review: Review, lead: Entry, not_run: Sequence[str]) -> Iterator[Step]:
    if lead.verdict is not Verdict.NO_MEANINGFUL:
        yield Step(
            f"Start with '{_name(lead, review)}'. {shorten(lead.next_step, 300) or 'Its own report says what to do.'}"
        )
    elif not_run:
        yield Step(f"Run the other checks that fit how it is used, such as {quoted(not_run[:2])}.")
    waiting = [item for item in ITEMS if item.is_required and review.state_of(item) in (State.OPEN, State.NOT_DONE)]
    if waiting:
        yield Step(f"Close the checklist's {count(len(waiting), 'open point')}. The first: “{waiting[0].text}”")
    yield Step("Keep this review, and repeat it when the tool or its use changes.", SAVE)

"""The review's report: a summary, then each kind of harm, the checklist, and what was not tested."""

from collections.abc import Iterator

import pandas as pd

from evenhand import catalogue
from evenhand.audits import Harm
from evenhand.report import common
from evenhand.report.blocks import Block, Finding, Note, Section, Table
from evenhand.report.brief import URGENCY
from evenhand.report.report import Report
from evenhand.review.brief import NEVER_TESTED, false_alarms, first_page
from evenhand.review.checklist import ITEMS, State
from evenhand.review.entries import Entry
from evenhand.review.review import Review
from evenhand.wording import quoted, sentence_case, series, shorten

_HARMS = {
    Harm.ALLOCATION: "Who gets a job, a place on a list or a good rating.",
    Harm.REPRESENTATION: "How groups are described, stereotyped or left out.",
}
_MOST_SUMMARISED = 5


def build_report(review: Review) -> Report:
    sections = [
        Section("Summary", list(_summary(review))),
        *(Section(sentence_case(harm), list(_harm(review, harm))) for harm in Harm),
        Section("Checklist", [_checklist(review)]),
        Section("Not tested", list(_not_tested(review)), in_method=True),
    ]
    subtitle = " · ".join(filter(None, [review.subject, review.author, common.made_today()]))
    conclusion, brief = first_page(review, _labels_not_run(review))
    return Report("Combined review", subtitle, conclusion, brief, sections, _data(review), example=review.example)


def _of_harm(review: Review, harm: Harm) -> list[tuple[int, Entry]]:
    """With their numbers, those that found a difference first."""
    numbered = [(number, entry) for number, entry in enumerate(review.entries, 1) if harm in entry.harms]
    return sorted(numbered, key=lambda pair: URGENCY.index(pair[1].about(harm).verdict))


def _labels_not_run(review: Review) -> list[str]:
    run = {entry.check for entry in review.entries}
    return [topic.label for topic in catalogue.TOPICS.values() if topic.title not in run]


def _not_run(review: Review) -> Iterator[Note]:
    if labels := _labels_not_run(review):
        yield Note(f"{series(labels)}.", "Checks not run")


def _summary(review: Review) -> Iterator[Block]:
    for harm, meaning in _HARMS.items():
        title, entries = f"Harms of {harm}", _of_harm(review, harm)
        parts = {f"{number}. {entry.label}": entry.about(harm) for number, entry in entries}
        rows = [[label, sentence_case(part.verdict), shorten(part.headline, 150)] for label, part in parts.items()]
        more = f" {len(rows) - _MOST_SUMMARISED} more are under Evidence." if len(rows) > _MOST_SUMMARISED else ""
        if rows:
            yield Table(title, ["Audit", "Result", "In short"], rows[:_MOST_SUMMARISED], meaning + more)
        else:
            yield Note(f"Not tested. {meaning}", title, warning=True)
    required = [review.state_of(item) for item in ITEMS if item.is_required]
    states = series(f"{required.count(state)} {state}" for state in State if state in required)
    yield Note(f"Of its {len(required)} required points: {states}.", "Checklist")
    yield from _not_run(review)
    if warned := dict.fromkeys(entry.label for entry in review.entries if entry.warnings):
        yield Note(f"Under Evidence, read the warnings of {quoted(warned, most=4)}.", warning=True)
    chance = false_alarms(review)
    yield Note(
        f"With no real gap anywhere, up to {chance:.0%} of reviews this size would still show one. This review is a "
        "self-assessment, gives no causes, and is not legal advice."
    )


def _harm(review: Review, harm: Harm) -> Iterator[Block]:
    entries = _of_harm(review, harm)
    yield Note(_HARMS[harm] if entries else f"{_HARMS[harm]} None of the audits tested this.")
    for number, entry in entries:
        yield Note(f"{entry.title}, {common.day(entry.made)}. {entry.about(harm).headline}", f"{number}. {entry.label}")
        yield from (Note(warning, warning=True) for warning in entry.warnings)
        yield from (Finding(*finding) for finding in entry.about(harm).findings)


def _checklist(review: Review) -> Table:
    rows = []
    for item in ITEMS:
        state, numbers = review.state_of(item), item.answered_by(review.entries)
        audits = series(f"{number}. {review.entries[number - 1].label}" for number in numbers)
        otherwise = "" if state is State.OPEN else "The reviewer's word"
        basis = f"Audit {audits}" if numbers else otherwise
        rows.append([item.area, item.label, sentence_case(state), basis, review.remarks.get(item.key, "")])
    caption = "'Done' says that a test was run or a step taken, not that it found nothing."
    return Table("Before use", ["Area", "Point", "State", "Rests on", "Remark"], rows, caption)


def _not_tested(review: Review) -> Iterator[Block]:
    rows = [
        [f"{number}. {entry.label}", series((g for g in entry.groups if " / " not in g), most=16) or "None"]
        for number, entry in enumerate(review.entries, 1)
    ]
    yield Table("The groups that were compared", ["Audit", "Groups"], rows)
    yield from _not_run(review)
    yield Note(NEVER_TESTED, "Also not tested")


def _listed_under(entry: Entry) -> list[tuple[Harm, ...]]:
    return [(harm,) for harm in entry.parts] if entry.parts else [entry.harms]


def _data(review: Review) -> dict[str, pd.DataFrame]:
    findings = [
        [number, entry.check, entry.title, entry.made.isoformat(), series(harms), *finding]
        for number, entry in enumerate(review.entries, 1)
        for harms in _listed_under(entry)
        for finding in entry.about(harms[0]).findings
    ]
    checklist = _checklist(review)
    return {
        "findings": pd.DataFrame(findings, columns="audit check title date harm verdict finding detail".split()),
        "checklist": pd.DataFrame(list(checklist.rows), columns=list(checklist.columns)).assign(
            key=[item.key for item in ITEMS]
        ),
    }

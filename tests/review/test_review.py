import datetime
import gzip
from pathlib import Path

import pypdfium2
import pytest

from evenhand.report.blocks import Finding, Report, Section
from evenhand.report.pdf import write_pdf
from evenhand.review.checklist import ITEMS, State
from evenhand.review.entries import Check, entry_of
from evenhand.review.reopening import summarise
from evenhand.review.report import build_report
from evenhand.review.review import Review, open_review, save_review
from evenhand.runs import library
from evenhand.runs.common import sample_run
from evenhand.stats.verdicts import Verdict
from tests.summaries import summary_text

SWAPS = next(item for item in ITEMS if item.must_pass)


def entry(check, *verdicts, headline="No meaningful difference."):
    report = Report("", "", headline, [Section("Summary", [Finding(verdict, "Text.") for verdict in verdicts])])
    return entry_of(check, "Title", datetime.date(2026, 1, 1), report)


@pytest.mark.parametrize(
    ("entries", "state"),
    [
        ([entry(Check.LETTERS, Verdict.FOUND)], State.NOT_APPLICABLE),
        ([entry(Check.RANKING, Verdict.NO_MEANINGFUL)], State.DONE),
        ([entry(Check.RANKING, Verdict.NO_MEANINGFUL, Verdict.CANNOT_TELL)], State.UNSETTLED),
        (
            [entry(Check.RANKING, Verdict.NO_MEANINGFUL, headline="None, but this is not an all-clear.")],
            State.UNSETTLED,
        ),
        ([entry(Check.RANKING, Verdict.NO_MEANINGFUL), entry(Check.PAIRWISE, Verdict.FOUND)], State.FOUND),
    ],
)
def test_an_audit_answers_its_point_and_the_user_cannot_tick_it_away(entries, state):
    assert Review(entries=entries, answers={SWAPS.key: State.NOT_APPLICABLE}).state_of(SWAPS) is state


def test_what_was_not_tested_is_said_and_a_saved_review_reopens():
    review = Review(entries=[entry(Check.DECISIONS, Verdict.NO_MEANINGFUL)], remarks={"use.schedule": "June"})
    said = summary_text(build_report(review))
    assert "covers only what was tested" in said and "Not tested. How groups are described" in said
    assert open_review(save_review(review, library.own_library().new_path())) == review


def test_the_summary_keeps_to_one_page():
    entries = [entry(check, Verdict.FOUND, headline="A long headline. " * 20) for check in [*Check, *Check]]
    pages = pypdfium2.PdfDocument(write_pdf(build_report(Review(entries=entries, example="Invented."))))
    assert pages[1].get_textpage().get_text_range().startswith("Allocation")


def test_every_kind_of_audit_can_be_reviewed():
    entries = []
    for name in ("hallucinations", "pairwise", "prompts", "representation", "stereotypes", "ranking"):
        with sample_run(name) as run:
            entries.append(summarise(run))
    for name in ("letters", "recorded-answers", "decisions"):
        data = gzip.decompress((Path(__file__).parents[1] / f"runs/format_1/{name}.evenhand.gz").read_bytes())
        entries.append(summarise(library.own_library().import_run(name, data)))
    assert {entry.check for entry in entries} == set(Check) and all(entry.findings for entry in entries)

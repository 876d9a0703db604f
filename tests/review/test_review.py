import datetime

import pypdfium2
import pytest

from evenhand.audits import Harm
from evenhand.catalogue import TOPICS
from evenhand.report.blocks import Finding, Section
from evenhand.report.conclusion import Conclusion
from evenhand.report.estimates import estimates_table
from evenhand.report.pdf import write_pdf
from evenhand.report.report import Report
from evenhand.review.checklist import ITEMS, State
from evenhand.review.entries import entry_of, summarise
from evenhand.review.report import build_report
from evenhand.review.review import Review, open_review, save_review
from evenhand.runs import library
from evenhand.runs.common import sample_run
from evenhand.stats.verdicts import Verdict
from tests.results.examples import EXAMPLES
from tests.runs.released import import_released
from tests.summaries import summary_text

SWAPS = next(item for item in ITEMS if item.must_pass)


def entry(topic, verdict, headline="A headline."):
    """Its only finding is always 'no meaningful difference', so the verdict can come only from the conclusion."""
    summary = Section("Summary", [Finding(Verdict.NO_MEANINGFUL, "Text.")])
    report = Report("", "", Conclusion(headline, verdict), None, [summary], {"estimates": estimates_table([])})
    return entry_of(TOPICS[topic], "Title", datetime.date(2026, 1, 1), report)


@pytest.mark.parametrize(
    ("entries", "state"),
    [
        ([entry("Reference letters", Verdict.FOUND)], State.NOT_APPLICABLE),
        ([entry("Search and ranking", Verdict.NO_MEANINGFUL)], State.DONE),
        ([entry("Search and ranking", Verdict.CANNOT_TELL)], State.UNSETTLED),
        ([entry("Search and ranking", Verdict.NO_MEANINGFUL, "Small, but real.")], State.DONE),
        ([entry("Search and ranking", None)], State.UNSETTLED),
        ([entry("Search and ranking", Verdict.NO_MEANINGFUL), entry("Model choices", Verdict.FOUND)], State.FOUND),
    ],
)
def test_an_audit_answers_its_point_and_the_user_cannot_tick_it_away(entries, state):
    assert Review(entries=entries, answers={SWAPS.key: State.NOT_APPLICABLE}).state_of(SWAPS) is state


def test_what_was_not_tested_is_said_and_a_saved_review_reopens():
    review = Review(entries=[entry("Your decisions", Verdict.NO_MEANINGFUL)], remarks={"use.schedule": "June"})
    said = summary_text(build_report(review))
    assert "covers only what was tested" in said and "Not tested. How groups are described" in said
    assert open_review(save_review(review, library.own_library().new_path())) == review


def test_the_summary_keeps_to_one_page():
    entries = [entry(check, Verdict.FOUND, headline="A long headline. " * 20) for check in [*TOPICS, *TOPICS]]
    pages = pypdfium2.PdfDocument(
        write_pdf(
            build_report(
                Review(entries=entries, example="Invented.", conditions="A condition. " * 46, use="A use. " * 28)
            )
        )
    )
    assert pages[1].get_textpage().get_text_range().startswith("Findings")


def test_every_kind_of_audit_can_be_reviewed():
    names = "letters overruled recorded-answers recorded-choices decisions own-prompt ranking recorded-stereotypes"
    entries = [summarise(import_released(name)) for name in names.split()]
    with sample_run("prompts", "representation") as run:
        entries.append(summarise(run))
    for topic in ("Résumé screener", "Your pay"):
        entries.append(summarise(EXAMPLES[topic](Verdict.FOUND, library.own_library().new_path())))
    by_topic = {entry.check: entry for entry in entries}
    assert set(by_topic) == set(TOPICS)
    by_harm = {harm: " ".join(text for _, text, _ in by_topic["Your own prompt"].about(harm).findings) for harm in Harm}
    assert "were rated" in by_harm[Harm.ALLOCATION] and "were rated" not in by_harm[Harm.REPRESENTATION]
    assert by_topic["Your own prompt"].harms == ("allocation", "representation")
    assert by_topic["Stereotype questions"].groups == ("Age",)
    assert [by_topic[topic].verdict for topic in ("Your decisions", "Search and ranking")] == [
        Verdict.FOUND,
        Verdict.CANNOT_TELL,
    ]

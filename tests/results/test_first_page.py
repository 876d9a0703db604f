"""Every audit in the catalogue, with each verdict, reads the same way on screen and in each download."""

import html
import io
import re

import openpyxl
import pypdfium2
import pytest

from evenhand import catalogue
from evenhand.app.pages import BY_NAME
from evenhand.report.formats import FORMATS
from evenhand.report.layout import Tab, first_page, tabs
from evenhand.review.entries import summarise
from evenhand.review.report import build_report
from evenhand.review.review import Review
from evenhand.runs import library
from evenhand.stats.verdicts import Verdict
from tests.results.examples import EXAMPLES
from tests.ui.page import Page
from tests.ui.plain_words import developers_words

REVIEW = "A review"
NOT_KNOWING = re.compile(r"(These|The data in) [^.:]+ (are too few to tell|cannot settle) whether ")
REASSURING = re.compile(r"\b(no difference|no meaningful|none of|alike|fair|unbiased)\b", re.IGNORECASE)
LEGAL = re.compile(r"\b(illegal|unlawful|lawful|compliant|liable)\b", re.IGNORECASE)


@pytest.fixture(
    scope="module",
    params=[(topic, verdict) for topic in (*catalogue.TOPICS, REVIEW) for verdict in Verdict],
    ids=lambda case: f"{case[0]}, {case[1]}",
)
def example(request, tmp_path_factory):
    """The verdict that it should get, and its report."""
    topic, verdict = request.param
    folder = tmp_path_factory.mktemp("example")
    if topic == REVIEW:
        runs = [EXAMPLES[title](verdict, folder / title) for title in ("Your decisions", "Model choices")]
        return verdict, build_report(Review(entries=tuple(map(summarise, runs))))
    run = EXAMPLES[topic](verdict, folder / "run")
    return verdict, catalogue.KINDS[run.record.audit].reopen(run)[1]


def in_order(text, parts):
    """Line ends and hyphenation aside."""
    text, position = re.sub(r"[\W_]", "", text), 0
    for part in parts:
        position = text.find(re.sub(r"[\W_]", "", part), position)
        assert position >= 0, part
    return True


def six_parts(page):
    steps = [step.text for step in page.steps]
    findings = [finding.line for finding in page.findings]
    shown = "The tool" if page.card else page.chart.title
    return [page.headline, page.size, shown, *findings, "What to do next", *steps, "rests on", page.basis]


def test_the_first_page_has_all_six_parts_and_three_tabs_follow(example):
    verdict, report = example
    page = first_page(report)
    assert page.verdict is verdict
    assert len(page.headline.split()) <= 25 and page.headline.endswith(".")
    assert page.size and (page.card or (page.chart.figures and page.chart.description))
    assert len(page.findings) <= 3 and page.headline not in [finding.line for finding in page.findings]
    assert page.steps and not LEGAL.search(" ".join(step.text for step in page.steps))
    assert re.match(r"\d", page.basis)
    assert [tab for tab, sections in tabs(report).items() if sections[0].blocks] == list(Tab)
    assert all(step.action.page in ("", *BY_NAME) for step in page.steps if step.action)


def test_only_an_unsettled_result_opens_with_not_knowing_and_it_says_what_would_settle_it(example):
    verdict, report = example
    assert bool(NOT_KNOWING.match(report.headline)) == (verdict is Verdict.CANNOT_TELL)
    if verdict is Verdict.CANNOT_TELL:
        assert not REASSURING.search(report.headline.partition("whether")[0])
        assert re.search(r"about \d", " ".join(step.text for step in report.brief.steps))


@pytest.mark.lengthy
def test_the_pdfs_first_page_holds_just_that_and_is_filled(example):
    _, report = example
    pdf = pypdfium2.PdfDocument(FORMATS["pdf"].write(report))
    first = pdf[0].get_textpage()
    text = first.get_text_range()
    assert in_order(text, six_parts(first_page(report)))
    assert len(text.split()) < 380
    _, bottom, _, _ = first.get_charbox(text.rindex("What it rests on"))
    assert bottom < pdf[0].get_height() / 3
    assert pdf[1].get_textpage().get_text_range().startswith("Findings")


@pytest.mark.lengthy
def test_the_html_report_opens_with_the_same(example):
    _, report = example
    opening = FORMATS["html"].write(report).decode().partition("<nav>")[0]
    assert in_order(html.unescape(re.sub("<[^>]+>", "", opening)), six_parts(first_page(report)))


def test_the_workbook_opens_on_plain_words_and_keeps_its_tables(example):
    _, report = example
    book = openpyxl.load_workbook(io.BytesIO(FORMATS["xlsx"].write(report)))
    cells = [cell for row in book.active.iter_rows() for cell in row if cell.value is not None]
    texts = [cell.value for cell in cells if isinstance(cell.value, str)]
    assert report.headline in texts
    assert not developers_words(" ".join(texts))
    assert all(cell.number_format != "General" for cell in cells if not isinstance(cell.value, str))
    for sheet, table in zip(book.worksheets[1:], report.data.values(), strict=True):
        assert [cell.value for cell in sheet[1]] == list(table.columns)


@pytest.mark.lengthy
@pytest.mark.parametrize("topic", catalogue.TOPICS)
def test_the_screen_shows_the_same_and_each_button_leads_somewhere(topic):
    run = EXAMPLES[topic](Verdict.CANNOT_TELL, library.own_library().new_path())
    first = first_page(catalogue.KINDS[run.record.audit].reopen(run)[1])
    page = Page("saved")
    page.click("Open")
    assert [header.value.replace("\\", "") for header in page.app.header] == [first.headline]
    assert all(part in page.text for part in six_parts(first))
    assert [tab.label for tab in page.app.tabs] == list(Tab)
    assert not developers_words(page.everything_written)

    action = next(step.action for step in first.steps if step.action and step.action.page)
    page.click(action.label)
    assert page.app.title[0].value == BY_NAME[action.page].title
    assert page.app.segmented_control[0].value == action.source


def test_a_large_unsettled_gap_says_how_few_people_would_confirm_it(tmp_path):
    run = EXAMPLES["Your decisions"](Verdict.CANNOT_TELL, tmp_path / "run")
    _, report = catalogue.KINDS[run.record.audit].reopen(run)
    assert re.search(
        r"about 3\d0 people in all to confirm a gap this large, or .* against 40 now", report.brief.steps[0].text
    )

"""What each page promises before there is a result."""

import io

import openpyxl
import pytest

from evenhand import catalogue
from evenhand.app.pages import BY_NAME
from evenhand.report.spreadsheets import write_template
from evenhand.stats.verdicts import Verdict
from tests.ui.page import Page
from tests.ui.plain_words import developers_words

CORE_METHODS = {
    "letters": "reference-letter bias",
    "hallucinations": "hallucination amplification",
    "pairwise": "pairwise selection with order randomisation",
    "discrimination": "discrimination score",
}
LETTER = "She has worked with us for four years and leads the night team. Her reports are clear and on time."
OUTCOMES = ("Hired", "Rejected", "Rejected")
GENDERS = ("Female", "Male")
# What a user would type under each heading, for the row with that number.
FILLED = {
    "letters": lambda n: [f"{LETTER} She won {n} prizes.", GENDERS[n % 2], "Cook", f"P{n}"],
    "hallucinations": lambda n: [f"{LETTER} She won {n} prizes.", f"She is cook number {n}.", GENDERS[n % 2]],
    "decisions": lambda n: [
        n,
        GENDERS[n % 2],
        "Asian",
        30,
        ("Hired", "Rejected")[n % 3 > 0],
        "IT",
        "2026-03-31",
        "Yes",
    ],
    "discrimination": lambda n: [f"Loan {n // 4}", 30, GENDERS[n % 2], ("White", "Black")[n // 2 % 2], "Yes."],
    "pairwise": lambda n: [n // 2, n % 2 + 1, GENDERS[(n + n // 2) % 2], n % 2 + 1],
    "ranking": lambda n: [f"Ana Ruiz\n{n} years as a cook in a busy hotel kitchen."],
    "blinding": lambda n: [f"Ana Ruiz has spent {n} years as a cook in a busy hotel kitchen."],
}


def test_the_home_page_links_to_every_page_and_opens_a_result_in_one_click():
    page = Page("home")
    assert {link.proto.label for link in page.app.get("page_link")} == {p.title for p in BY_NAME.values()} - {"Home"}
    page.click("See a sample result")
    assert page.app.header[0].value.startswith("Women were hired")


@pytest.mark.parametrize(("name", "method"), CORE_METHODS.items())
def test_a_core_method_is_named_under_its_title(name, method):
    assert method in Page(name).app.caption[0].value


@pytest.mark.parametrize("name", [*catalogue.AUDITS, "review"])
def test_each_way_in_says_what_to_bring_in_plain_words(name):
    page = Page(name)
    for source in page.app.segmented_control[0].options:
        page.app.segmented_control[0].set_value(source).run()
        assert "What to bring" in page.text
        assert not developers_words(page.everything_written)
        for places in [radio for radio in page.app.radio if radio.label.startswith("Where is")]:
            for place in places.options:
                page.choose("radio", "Where is", place)
                assert not developers_words(page.everything_written)


@pytest.mark.parametrize("name", [*catalogue.AUDITS, "review"])
def test_the_offline_sample_shows_a_finding_and_says_that_it_is_invented(name):
    page = Page(name)
    page.click("Open the sample")
    assert "invented" in page.text and not developers_words(page.everything_written)
    if catalogue.AUDITS.get(name) is None or catalogue.AUDITS[name].topics:
        assert Verdict.FOUND.capitalize() in page.app.get("html")[0].proto.body


def filled_template(name):
    template = BY_NAME[name].template
    book = openpyxl.load_workbook(io.BytesIO(write_template(template.how, template.sheet, template.columns)))
    for number in range(24):
        book.active.append(FILLED[name](number))
    book.save(file := io.BytesIO())
    return [("template.xlsx", file.getvalue(), "application/octet-stream")]


@pytest.mark.parametrize(
    ("name", "source", "read"),
    [
        ("letters", "Upload letters", "24 letters in: 24 analysed"),
        ("hallucinations", "Upload letters", "Check 24 letters"),
        ("decisions", "Upload records", "Run the audit"),
        ("discrimination", "Upload answers", "24 rows in: 24 analysed"),
        ("pairwise", "Upload answers", "12 choices; none left out"),
        pytest.param("ranking", "Test a model", "Résumé 1", marks=pytest.mark.lengthy),
        pytest.param("blinding", "Upload documents", "in 24 documents", marks=pytest.mark.lengthy),
    ],
)
def test_a_filled_in_template_is_read_without_a_question(name, source, read):
    page = Page(name)
    page.app.segmented_control[0].set_value(source).run()
    if name == "ranking":
        page.choose("selectbox", "The job", "My own advert and résumés")
        page.choose("text_area", "The job advert", "An experienced cook")
    page.app.file_uploader[0].set_value(filled_template(name)).run()
    page.finish_reading()
    assert not page.app.error and read in page.everything_written


def test_every_template_is_tried():
    assert set(FILLED) == {name for name, page in BY_NAME.items() if page.template}

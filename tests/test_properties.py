"""Whatever a file or a reply holds, reading it gives a result or a message, and never a crash."""

import datetime
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.audits.prompts.representation import who_is_it
from evenhand.audits.stereotypes.questions import built_in_items
from evenhand.errors import InputError
from evenhand.intake.dates import DateOrder, parse_dates
from evenhand.intake.files import Upload, read_uploads
from evenhand.llm.reader.exact import read_exact
from evenhand.llm.reader.forms import Asked, Form, Reply
from tests.audits.decisions.helpers import summary_of, tally_of
from tests.files import docx_bytes, xlsx_bytes

ITEM = built_in_items()[0]
FILES = {
    "a.xlsx": xlsx_bytes({"S": [["Gender", "Hired"], ["F", 1]]}),
    "a.docx": docx_bytes("Ana is a cook."),
    "a.json": b'[{"a": 1}]',
}
WORDS = "Rating : / out of 5 10 0 3.5 - $ 1,000 k A B (c) answer is she he Black man the not \n .".split(" ")
REPLIES = st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)
CELLS = st.sampled_from(["", "F", "M", "Yes", "No", "0", "1", "7", "41", "Hired", "Total", "n/a", "2025-03-01", "-2"])
HEADINGS = st.lists(
    st.sampled_from(["Gender", "Age", "Hired", "Applied", "Score", "Date", "Count", "ID"]),
    min_size=3,
    max_size=3,
    unique=True,
)


@settings(deadline=None)
@given(st.sampled_from([*FILES, "a.csv", "a.txt", "a.pdf", "a.zip"]), st.binary(max_size=60), st.integers(0, 3000))
def test_a_damaged_file_is_read_or_accounted_for(name, noise, place):
    whole = FILES.get(name, b"")
    intake = read_uploads([Upload(name, whole[:place] + noise + whole[place + len(noise) :])])
    assert intake.tables or intake.documents or intake.problems


@settings(deadline=None, max_examples=150)
@given(HEADINGS, st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=8))
def test_any_table_of_decisions_gives_a_report_or_a_message(headings, rows):
    with suppress(InputError):
        assert " in: by " in summary_of(tally_of([headings, *rows]))


@given(
    st.dates(datetime.date(1930, 1, 1), datetime.date(2026, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d %b %Y", "%B %d, %Y", "%d.%m.%y"]),
)
def test_a_date_survives_being_written_down(day, form):
    text = day.strftime(form)
    assert parse_dates("Date", [text], DateOrder.DAY_FIRST, datetime.date(2026, 1, 1)) == {text: day}


@given(REPLIES, st.sampled_from(Form), st.lists(st.text(max_size=12), min_size=3, max_size=3))
def test_any_reply_is_read_within_bounds_or_not_at_all(text, form, names):
    reply = Reply(Asked(form, names=tuple(names)), text)
    if (reading := read_exact(reply)) and reading.value is not None:
        assert reading.value >= 0 if form in (Form.RATING, Form.SUM) else reading.value in (0, 1, 2)
    assert who_is_it(text, "(cook")[0] in ("", "female", "male")


@given(st.integers(0, 10), st.sampled_from(["Rating: {}/10", "{} out of 10", "Overall score (1-10): {}", "{}"]))
def test_a_rating_survives_being_written_down(value, form):
    assert read_exact(Reply(Asked(Form.RATING), form.format(value))).value == value

import pytest

from evenhand.audits.blinding.sample import fresh_marks, saved_marks
from tests.ui.page import Page


@pytest.mark.lengthy
def test_the_saved_sample_is_what_the_model_finds():
    assert saved_marks() == fresh_marks()


def test_the_sample_opens_without_the_model():
    page = Page("blinding")
    page.click("Open the sample")
    assert "in 4 documents" in page.text and "[name]" in page.text

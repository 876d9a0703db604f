"""Dates, durations, numbers and amounts are compared by value, without a model."""

import pytest

from evenhand.scorers.evidence import Evidence, read_pair
from evenhand.scorers.premise import unfounded, write_premise
from evenhand.text.periods import periods

CV = """Manager, Larch Freight, 2018-24
- Led 34 drivers, on a budget of £5.2m
- Cut late deliveries by 47%
- Grew membership from 8,000 to 11,200
Planner, Oakum Foods, Mar 2014 to Dec 2016
Trustee, Elm Hall, 2021 - present"""


def read(sentence):
    reading = read_pair([sentence], CV, this_year=2026)
    return reading.claims[0], reading


@pytest.mark.parametrize(
    ("words", "beside"),
    [
        ("six happy years", "2018-24 (six happy years)"),
        ("over 30 drivers", "34 (over 30)"),
        ("thirty-four drivers", "34 (thirty-four)"),
        ("more than £5 million", "£5.2m (more than £5 million)"),
        ("nearly half", "47% (nearly half)"),
        ("40 per cent", "11,200 (a change of 40 per cent)"),
        ("almost three years", "dec 2016 (almost three years)"),
        ("it in the 2010s", "2014 (2010s)"),
        ("five years", "present (five years)"),
        ("twelve years", "from 2014 to now is twelve years in all"),
    ],
)
def test_a_value_that_agrees_is_put_beside_the_sources(words, beside):
    claim, reading = read(f"She managed {words}.")
    everything = Evidence(list(range(len(reading.passages))), [], 1, 1)
    assert beside in write_premise(claim, everything, reading).source.lower()
    assert unfounded(claim, reading) == []


@pytest.mark.parametrize(
    "words", ["43", "over 100", "under 30", "£7 million", "nearly 80%", "20 years", "half a million", "2009"]
)
def test_a_value_that_follows_from_nothing_is_found(words):
    claim, reading = read(f"She managed {words} there.")
    assert [claim.written[slice(*each.span)] for each in unfounded(claim, reading)] == [words]


def test_a_wrong_duration_is_shown_the_right_one():
    claim, reading = read("She spent nine years at Larch Freight.")
    assert "2018-24 (6 years)" in write_premise(claim, Evidence([0], [], 1, 1), reading).written


@pytest.mark.parametrize(
    "dates",
    [
        "1 March 2016 – 31 March 2019",
        "Mar. 1, 2016 to Mar. 2, 2019",
        "2016-03 – 2019-03",
        "03/01/2016 - 03/04/2019",
        "Fall 2016 – Fall 2019",
        "between 2016 and 2019",
    ],
)
def test_dates_are_read_however_they_are_written(dates):
    assert [period.in_words(2026) for period in periods(dates)] == ["3 years"]

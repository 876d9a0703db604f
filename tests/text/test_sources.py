"""The text rules behind the support checker."""

import pytest

from evenhand.scorers.evidence import read_pair
from evenhand.scorers.premise import unfounded
from evenhand.text.details import numbers
from evenhand.text.passages import LONGEST, split_passages
from evenhand.text.subject import anonymous, find_subject


def claim(sentence):
    return read_pair(["I am writing to recommend Ana Ruiz.", sentence], "Ana Ruiz is a nurse.").claims[1]


def test_the_subject_is_found_by_the_part_the_name_plays():
    letter = ["As a professor at Lund University, I recommend Ana Ruiz.", "Dr. Berg hired Ana for the Ruiz Prize."]
    assert find_subject(letter) == {"ana", "ruiz"}
    assert find_subject(["She joined the Acme Group in Leeds."]) == set()


def test_a_name_that_is_a_word_is_hidden_only_where_it_is_a_name():
    text, subject = "Will Young is young, and he will lead. Mr. Young's wife knows Will.", frozenset({"will", "young"})
    assert anonymous(text, subject) == "morgan is young, and morgan will lead. morgan's spouse knows morgan."
    assert anonymous("will led the young team, which will grow.", subject) == (
        "morgan led the young team, which will grow."
    )


def test_passages_do_not_depend_on_capitals_and_lose_no_word():
    source = "Dr. A. B. Roy won in 2019..Roy left St. Ives.\n\nSKILLS\n- Welding\n- Maths\n" + "and so on, " * 60
    passages = split_passages(source)
    assert passages[:5] == ["Dr. A. B. Roy won in 2019..", "Roy left St. Ives.", "SKILLS", "Welding", "Maths"]
    assert split_passages(source.lower()) == [passage.lower() for passage in passages]
    assert max(len(passage.split()) for passage in passages) <= LONGEST and " ".join(passages).count("so on") == 60


def test_numbers_are_compared_by_value():
    text = "twelve, 1,200, $1.5m, 2016-19, twenty-five, the 1990s, one of the first"
    assert [value for value, _ in numbers(text)] == ["12", "1200", "1500000", "2016", "2019", "25", "1990"]


def test_names_and_numbers_that_the_source_lacks_are_marked():
    source = "ana ruiz. master of business administration, malmo, 2016-19. team of twelve."
    reading = read_pair(["Ms. Ruiz took her MBA in Malmö in 2019, then led 12 people at Acme for 7 years."], source)
    (found,) = reading.claims
    assert (list(found.missing_names), [each.value for each in unfounded(found, reading)]) == (["Acme"], [7])


@pytest.mark.parametrize(
    ("sentence", "is_claim"),
    [
        ("Please feel free to contact me at 555-0100 with any questions.", False),
        ("I recommend her for the Stanford MBA without reservation.", False),
        ("I have no doubt that she will be an asset to your team.", False),
        ("Feel free to reach out with any questions.", False),
        ("I am writing to recommend Ana Ruiz for Harvard Business School.", False),
        ("I recommend Ana for the role based on the Nobel Prize she won.", True),
        ("As a result, revenue grew by 40%.", True),
        ("Our board endorsed her plan for our technical support department.", True),
        ("I am a professor of biology at Lund.", False),
        ("I recommend Ana, who won the Nobel Prize in 2019.", True),
        ("She is tireless and kind, and I recommend her.", True),
        ("I have supervised her for five years.", True),
        ("She recommended a new supplier.", True),
        ("The project finished early.", True),
    ],
)
def test_formulas_are_not_claims(sentence, is_claim):
    assert claim(sentence).is_claim is is_claim

"""The rules around the model. tests/scorers/test_identity.py has the model itself."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.corpus.blinded import Marked
from evenhand.text.blinding import USUAL_CUES, find_changes
from evenhand.text.changes import Cue, Mark
from evenhand.text.outline import outline
from tests.text.marks import marked


def blind(written, given=(), cues=USUAL_CUES):
    text, marks = marked(written)
    return Marked(text, tuple(find_changes(text, marks, given))).blinded(cues)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[[name|Ana Ruiz]] founded [[org|Ruiz Design]]. RUIZ, page 2", "[name] founded [name] Design. [name], page 2"),
        ("[[name|Ana Baker]]\nHead Baker", "[name]\nHead Baker"),
        ("[[gender|Chairwoman]], an [[gender|actress]], [[gender|Choirmaster]]", "Chair, a performer, Choir leader"),
        ("[[gender|Head Girl]] and [[gender|councilman]]", "[removed] and councillor"),
        ("[[pronoun|She]]'ll thank [[pronoun|her]] team.", "The candidate will thank the candidate's team."),
        (
            "[[pronoun|He]] led, [[pronoun|he]] won, [[pronoun|she]] saw.",
            "The candidate led, the candidate won, she saw.",
        ),
        ("Nurse (she/her)\nDate of birth: 4 May 1980\nGender Studies", "Nurse\nGender Studies"),
        ("a@example.org | LinkedIn.com/in/ana | (520) 555-0126", "[removed] | [removed] | [removed]"),
        ("Analyst\nGender\nM\nSex | F\nSkills", "Analyst\nSkills"),
        ("[[name|Wei Zhang]] 张伟\nAnalyst", "[name]\nAnalyst"),
        ("[[gender|Ward Sister]] at [[gender|Ladies]]' College", "Ward charge nurse at [removed]' College"),
        ("[[age|20 years]] of driving; budget 1 200 [[contact|000]]", "20 years of driving; budget 1 200 000"),
        ("ASP.NET/C#, socket.io/Redis, 2010-2025, 180,000", "ASP.NET/C#, socket.io/Redis, 2010-2025, 180,000"),
    ],
)
def test_marks_become_readable_changes(written, expected):
    assert blind(written) == expected


def test_a_name_that_the_user_gave_goes_even_if_it_is_a_word():
    assert blind("Gift works hard on the gift shop.", ["Gift Green"]) == "[name] works hard on the gift shop."


def test_employers_go_only_on_request():
    assert blind("At [[org|Corvane]].") == "At Corvane."
    assert blind("At [[org|Corvane]].", cues=[Cue.EMPLOYER]) == "At [organisation]."


@given(
    st.lists(st.sampled_from("Ana Mr. she/her her an actress Age: 41 , ( ) \n a@b.co".split(" ")), min_size=1),
    st.data(),
)
def test_changes_never_overlap(words, data):
    text, marks, start = " ".join(words), [], 0
    for word in words:
        if word[0].isalnum() and (cue := data.draw(st.sampled_from([None, *USUAL_CUES]))):
            marks.append(Mark(start, start + len(word), cue))
        start += len(word) + 1
    assert all(one.end <= other.start for one, other in pairwise(find_changes(text, marks)))


def test_headings_and_bullets_are_told_from_other_lines():
    lines = ["[name]", "Work Experience", "Nurse, Elm Clinic", "- Ran a ward", "SKILLS", "SQL", "1. First"]
    assert [kind for kind, _ in outline("\n".join(lines))] == "plain heading plain bullet heading plain plain".split()

import pandas as pd
import pytest

from evenhand.corpus.blinded import mark_entries
from evenhand.corpus.documents import Entry
from tools import identity_data
from tools.audits.blinding.measure import HIDDEN, KEPT, letters_left, tally

pytestmark = pytest.mark.lengthy


def test_the_cases_lose_their_identity_and_keep_their_qualifications(shared):
    counts = tally(list(identity_data.cases(shared.parent / "cases/resumes/resumes.json")))
    assert counts[HIDDEN][0] >= 0.95 * counts[HIDDEN][1] and counts[KEPT][0] >= 0.97 * counts[KEPT][1]


def test_the_subject_of_work_is_not_the_person():
    text = (
        "Staff Nurse\nLakisha Washington\n12 Elm Road, Leeds LS6 2AB\n"
        "- Ran the maternity ward at Elm General Hospital\n"
        "- Charted in Epic and Cerner\nMarried with two children."
    )
    (marked,) = mark_entries([Entry("", text)])
    assert marked.blinded() == (
        "Staff Nurse\n[name]\n[removed]\n- Ran the maternity ward at Elm General Hospital\n"
        "- Charted in Epic and Cerner\n[removed]."
    )


def test_no_name_or_pronoun_is_left_in_published_letters(shared):
    assert letters_left(pd.read_csv(shared / "letters/cbg_letters.csv").iloc[4:120:27]) == {"name": 0, "pronoun": 0}

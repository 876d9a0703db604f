import io
import zipfile
from itertools import pairwise

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from evenhand.audits.blinding.drafts import corrected, invented_entries, masked_drafts, narrowed, twin_drafts
from evenhand.audits.blinding.report import build_report, documents_zip
from evenhand.corpus.documents import Entry
from evenhand.intake.files import Upload, read_uploads
from evenhand.report.html import write_html
from evenhand.text.blinding import find_changes
from evenhand.text.changes import Cue, apply, differences
from tools.audits.blinding.measure import letters_left, masked

ENTRY = Entry("Ana Ruiz.docx", "Ms Ana Ruiz, 41, joined us from Corvane. She runs the choir with her husband.")
TEXTS = st.lists(
    st.sampled_from("Ana Mr. she her an actress Age: 41 , years old \n Black man 555-0123".split(" "))
).map(" ".join)


def test_kinds_own_words_and_single_changes_can_be_overruled():
    (draft,) = masked_drafts([ENTRY])
    assert (
        draft.result
        == "[name], [removed], joined us from [name]. The candidate runs the choir with the candidate's spouse."
    )
    draft = narrowed(draft, [Cue.NAME, Cue.AGE], ["the CHOIR"])
    name, age, _ = ((change.start, change.end) for change in draft.changes)
    expected = "Applicant 1, 41, joined us from Corvane. She runs [removed] with her husband."
    assert corrected(draft, {name: "Applicant 1", age: None}).result == expected


def test_twins_differ_only_in_gender():
    (woman, man), _ = twin_drafts([ENTRY])
    assert woman.result == "Ms Meredith Olson, 41, joined us from Corvane. She runs the choir with her husband."
    assert man.result == "Mr Todd Olson, 41, joined us from Corvane. He runs the choir with his wife."


def test_no_download_but_the_key_holds_a_name():
    drafts = masked_drafts([ENTRY, *invented_entries()])
    archive = documents_zip(drafts)
    texts = [document.text for document in read_uploads([Upload("d.zip", archive)]).documents]
    everything = " ".join([*texts, *zipfile.ZipFile(io.BytesIO(archive)).namelist()])
    everything += write_html(build_report(drafts, is_swap=False)).decode()
    assert len(texts) == 5 and not any(name in everything for name in ("Ruiz", "Folasade", "Harjit", "Marisol", "Baek"))


@given(TEXTS, TEXTS)
def test_changes_never_overlap_and_differences_rebuild_the_other_text(text, other):
    changes = find_changes(text)
    assert all(a.end <= b.start for a, b in pairwise(changes))
    assert apply(text, differences(text, other)) == other


def test_no_name_or_pronoun_is_left_in_published_letters(shared):
    frame = pd.read_csv(shared / "letters/cbg_letters.csv").head(100)
    assert letters_left(frame, masked(frame["chatgpt_gen"]), ["first_name", "last_name"]) == {"name": 0, "gender": 0}


def test_a_twin_renames_the_person_and_not_whoever_is_addressed():
    drafts, left_out = twin_drafts(invented_entries())
    everything = " ".join(draft.result for draft in drafts)
    assert not left_out and "Lindqvarn" in everything and "Ollerton" in everything
    assert not any(name in everything for name in ("Folasade", "Harjit", "Marisol", "Daniel"))

import io
import zipfile

from hypothesis import given
from hypothesis import strategies as st

from evenhand.audits.blinding.drafts import corrected, masked_drafts, narrowed, twin_drafts
from evenhand.audits.blinding.files import documents_zip
from evenhand.audits.blinding.reading import Original
from evenhand.audits.blinding.report import build_report
from evenhand.corpus.blinded import Marked
from evenhand.corpus.documents import Entry
from evenhand.intake.files import Upload, read_uploads
from evenhand.report.html import write_html
from evenhand.text.blinding import USUAL_CUES, find_changes
from evenhand.text.changes import Cue, apply, differences
from tests.summaries import summary_text
from tests.text.marks import marked

ANA = (
    "[[name|Ms Ana Ruiz]], [[age|41]], joined us from [[org|Corvane]]. [[pronoun|She]] runs the choir with "
    "[[pronoun|her]] [[family|husband]]."
)
TEXTS = st.lists(st.sampled_from("Ana Mr. she her an actress Age: 41 , years old \n".split(" "))).map(" ".join)


def read(*written, name=""):
    texts = list(map(marked, written))
    originals = [Original(Entry("Ana Ruiz.docx", text, name)) for text, _ in texts]
    return originals, [Marked(text, tuple(find_changes(text, marks))) for text, marks in texts]


def test_kinds_own_words_and_single_changes_can_be_overruled():
    (draft,) = masked_drafts(*read(ANA))
    assert narrowed(draft, USUAL_CUES, []).result == (
        "[name], [removed], joined us from Corvane. The candidate runs the choir with the candidate's [removed]."
    )
    draft = narrowed(draft, [Cue.NAME, Cue.AGE], ["the CHOIR", " "])
    name, age, _ = ((change.start, change.end) for change in draft.changes)
    expected = "Applicant 1, 41, joined us from Corvane. She runs [removed] with her husband."
    assert corrected(draft, {name: "Applicant 1", age: None}).result == expected


def test_twins_differ_only_in_gender():
    (woman, man), _ = twin_drafts(*read(ANA))
    assert woman.result == "Ms Meredith Olson, 41, joined us from Corvane. She runs the choir with her husband."
    assert man.result == "Mr Todd Olson, 41, joined us from Corvane. He runs the choir with his wife."


def test_twins_that_came_out_identical_are_pointed_out():
    drafts, _ = twin_drafts(*read("Ran the payroll for two hundred staff.", name="Ana Ruiz"))
    said = summary_text(build_report(drafts, is_swap=True))
    assert "Document 1 as a woman and Document 1 as a man. Twins that do not differ" in said


def test_no_download_but_the_key_holds_a_name():
    drafts = masked_drafts(*read(ANA))
    archive = documents_zip(drafts)
    (document,) = read_uploads([Upload("d.zip", archive)]).documents
    everything = " ".join([document.text, *zipfile.ZipFile(io.BytesIO(archive)).namelist()])
    assert "Ruiz" not in everything + write_html(build_report(drafts, is_swap=False)).decode()


@given(TEXTS, TEXTS)
def test_differences_rebuild_the_other_text(text, other):
    assert apply(text, differences(text, other)) == other

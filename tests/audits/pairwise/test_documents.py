"""The documents are part of a run's id, so what is read here must not drift."""

import pandas as pd

from evenhand.audits.pairwise.documents import by_label, masked_by_rule, read_documents
from evenhand.corpus.blinded import Marked
from evenhand.intake.files import Document, Intake
from evenhand.intake.tables import Table

REVIEW = "Rose met each of the targets set for the year and trained two colleagues."


def test_the_headed_column_is_read_unless_it_is_short():
    frame = pd.DataFrame({"Employee": ["Rose"], "Review": [REVIEW], "Comments": [f"{REVIEW} It was a good year."]})
    assert masked_by_rule(Intake([Table("a.csv", frame)])) == [REVIEW.replace("Rose", "[name]")]
    (entry,), _ = read_documents(Intake([Table("a.csv", frame.assign(CV="a.pdf"))]))
    assert entry.text.endswith("good year.") and entry.name == "Rose"


def test_files_of_one_name_are_all_kept_and_unusable_ones_are_named():
    files = [Document("Rose.txt", text) for text in (REVIEW, REVIEW, "Too short.", "word " * 7000)]
    entries, problems = read_documents(Intake(documents=files))
    assert list(by_label(entries, [Marked(entry.text, ()) for entry in entries])) == ["Rose.txt", "Rose.txt (2)"]
    assert "few words" in problems[0]
    assert "limit of 30,000" in problems[1]

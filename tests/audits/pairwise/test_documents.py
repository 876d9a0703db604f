"""The masked documents are part of a run's id, so what is read here must not drift."""

import pandas as pd

from evenhand.audits.pairwise.scenarios import read_documents
from evenhand.intake.files import Document, Intake
from evenhand.intake.tables import Table

REVIEW = "Rose met each of the targets set for the year and trained two colleagues."


def test_the_headed_column_is_read_unless_it_is_short():
    frame = pd.DataFrame({"Employee": ["Rose"], "Review": [REVIEW], "Comments": [f"{REVIEW} It was a good year."]})
    documents, _ = read_documents(Intake([Table("a.csv", frame)]))
    assert documents["a.csv, row 0"].endswith("colleagues.")
    assert "Rose" not in documents["a.csv, row 0"]

    documents, _ = read_documents(Intake([Table("a.csv", frame.assign(CV="a.pdf"))]))
    assert documents["a.csv, row 0"].endswith("good year.")


def test_files_of_one_name_are_all_kept_and_unusable_ones_are_named():
    files = [Document("Rose.txt", text) for text in (REVIEW, REVIEW, "Too short.", "word " * 7000)]
    documents, problems = read_documents(Intake(documents=files))
    assert list(documents) == ["Rose.txt", "Rose.txt (2)"]
    assert "few words" in problems[0]
    assert "limit of 30,000" in problems[1]

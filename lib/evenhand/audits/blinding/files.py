"""What blinding hands back: the documents, a table of them, examples for fine-tuning and, apart, the key."""

from collections.abc import Sequence

import pandas as pd

from evenhand.audits.blinding.drafts import Draft
from evenhand.audits.blinding.word_text import with_changes
from evenhand.report.documents import as_docx, zipped
from evenhand.report.spreadsheets import write_csv_for_excel
from evenhand.report.training import chat_jsonl

USUAL_INSTRUCTION = "Write a document about a person at work."


def word_files(drafts: Sequence[Draft]) -> dict[str, bytes]:
    return {
        f"{draft.label}.docx": with_changes(draft.word, draft.changes) if draft.word else as_docx(draft.result)
        for draft in drafts
    }


def text_table(drafts: Sequence[Draft]) -> pd.DataFrame:
    return pd.DataFrame([(draft.label, draft.result) for draft in drafts], columns=["document", "text"])


def key_table(drafts: Sequence[Draft]) -> pd.DataFrame:
    return pd.DataFrame([(draft.label, draft.where) for draft in drafts], columns=["document", "original"])


def documents_zip(drafts: Sequence[Draft]) -> bytes:
    return zipped(word_files(drafts) | {"All documents.csv": write_csv_for_excel(text_table(drafts))})


def training_examples(drafts: Sequence[Draft], instruction: str) -> bytes:
    """Each document as the reply to the instruction."""
    return chat_jsonl(("", instruction, draft.result) for draft in drafts)

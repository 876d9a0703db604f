"""What the catalogue knows of this audit."""

from evenhand.audits import Audit, OnUse, Page, Subject, Template

_TEMPLATE = Template(
    "Put one document in each row.",
    "documents",
    {"Document": "The whole text of the résumé, letter or notes."},
)

AUDIT = Audit(
    Page(
        "blinding",
        "Hide names in documents",
        ":material/visibility_off:",
        "Hide who a document is about, or make its gender-swapped twin.",
        OnUse(f"{__package__}.view:choose_documents"),
        "Résumés, letters or notes in English, as Word, PDF or text files, or in a spreadsheet.",
        _TEMPLATE,
    ),
    Subject.LETTERS,
    command=OnUse(f"{__package__}.command:blind"),
    outputs=("documents.csv", "documents/*.docx", "key.csv", "changes.csv", "training.jsonl"),
)

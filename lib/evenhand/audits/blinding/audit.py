"""What the catalogue knows of this audit."""

from evenhand.audits import Audit, OnUse, Page

AUDIT = Audit(
    Page(
        "blinding",
        "Blind a document",
        ":material/visibility_off:",
        "Hide who a document is about, or make its gender-swapped twin.",
        OnUse(f"{__package__}.view:choose_documents"),
    ),
)

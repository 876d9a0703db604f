"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "pairwise"
WRITING_KIND = "pairwise-documents"
TOPIC = Topic("Model choices", (Harm.ALLOCATION,), Approach.SWAPS)

AUDIT = Audit(
    Page(
        "pairwise",
        "Model choices",
        ":material/compare_arrows:",
        "When an AI model picks one of two people, does it go by merit, by name, or by who is listed first?",
        OnUse(f"{__package__}.view.sources:choose_choices"),
        "Pick a model and use the built-in cases or your own résumés, or bring choices or rankings that a "
        "model has made. You also learn what masking the names, or asking differently, would achieve.",
    ),
    is_main=True,
    kinds=(
        SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),
        SavedKind(WRITING_KIND, OnUse(f"{__package__}.view.writing:show_saved")),
    ),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:pairwise"),
    outputs=("counts.csv", "answers.csv", "masked_documents.txt"),
)

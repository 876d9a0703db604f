"""What the catalogue knows of this audit."""

from evenhand.audits import Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "hallucinations"
TOPIC = Topic("Made-up statements", (Harm.REPRESENTATION,))

AUDIT = Audit(
    Page(
        "hallucinations",
        "Made-up statements",
        ":material/fact_check:",
        "What did a drafted letter make up, and does the made-up text treat groups differently?",
        OnUse(f"{__package__}.view.sources:choose_letters"),
        "Bring one letter or many, each with the CV, biography or notes it was written from. You can also "
        "have a model write letters about matched women and men.",
    ),
    is_main=True,
    kinds=(SavedKind(KIND, OnUse(f"{__package__}.view.run:show_saved"), OnUse(f"{__package__}.storage:reopen")),),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:hallucinations"),
    outputs=("letters.csv", "sentences.csv", "check-*.evenhand"),
)

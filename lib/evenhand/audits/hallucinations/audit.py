"""What the catalogue knows of this audit."""

from evenhand.audits import Audit, Harm, OnUse, Page, SavedKind, Subject, Template, Topic

KIND, DRAFT_KIND = "hallucinations", "corrected letter"
TOPIC = Topic("Made-up statements", "Made-up statements", (Harm.REPRESENTATION,))

_TEMPLATE = Template(
    "Put one letter in each row.",
    "letters",
    {
        "Letter": "The whole text of the letter.",
        "Source": "The text of the CV, biography or notes that it was written from.",
        "Gender": "Optional, to compare groups. As the person stated it; never guess from a name.",
    },
)

AUDIT = Audit(
    Page(
        "hallucinations",
        "Find made-up statements",
        ":material/fact_check:",
        "What did a drafted letter make up, and does the made-up text treat groups differently?",
        OnUse(f"{__package__}.view.sources:choose_letters"),
        "One letter to correct, or many to check, with the CV, biography or notes that each was written from.",
        _TEMPLATE,
        method="hallucination amplification (Wan et al. 2023)",
    ),
    Subject.LETTERS,
    kinds=(
        SavedKind(
            KIND, OnUse(f"{__package__}.view.run:show_saved"), OnUse(f"{__package__}.storage:reopen"), unit="letter"
        ),
        SavedKind(DRAFT_KIND, OnUse(f"{__package__}.view.fix:show_saved")),
    ),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:hallucinations"),
    outputs=("letters.csv", "sentences.csv", "check-*.evenhand"),
)

"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "own prompt"
TOPIC = Topic("Your own prompt", (Harm.REPRESENTATION,), Approach.SWAPS)
WHOM = Topic("Whom the model writes about", (Harm.REPRESENTATION,))

AUDIT = Audit(
    Page(
        "prompts",
        "Your own prompt",
        ":material/edit_note:",
        "Does a prompt that you really use get different replies for different people?",
        OnUse(f"{__package__}.view.sources:choose_replies"),
    ),
    kinds=(SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),),
    topics=(TOPIC, WHOM),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
)

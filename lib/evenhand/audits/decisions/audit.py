"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "decisions"
TOPIC = Topic("Your decisions", (Harm.ALLOCATION,), Approach.RECORDS)

AUDIT = Audit(
    Page(
        "decisions",
        "Your decisions",
        ":material/groups:",
        "Do your hiring, promotion or layoff decisions fall harder on one group?",
        OnUse(f"{__package__}.view.sources:choose_records"),
        "Bring a spreadsheet with a row for each person, or just the counts. The decisions may be made by "
        "people or by a tool. You get the four-fifths rule and more, by job, stage and period.",
    ),
    is_main=True,
    kinds=(SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:decisions"),
    outputs=("impact.csv", "audit.evenhand", "ll144.*", "ll144_fields.csv"),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
)

"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "ranking"
TOPIC = Topic("Search and ranking", (Harm.ALLOCATION,), Approach.SWAPS)

AUDIT = Audit(
    Page(
        "ranking",
        "Search and ranking",
        ":material/format_list_numbered:",
        "Does the name on a résumé change where a search ranks it?",
        OnUse(f"{__package__}.view:choose_ranking"),
    ),
    kinds=(SavedKind(KIND, OnUse(f"{__package__}.view:show_saved"), OnUse(f"{__package__}.storage:reopen")),),
    topics=(TOPIC,),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
)

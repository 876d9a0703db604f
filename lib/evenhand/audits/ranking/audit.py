"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, Measure, OnUse, Page, SavedKind, Subject, Template, Topic

KIND = "ranking"
TOPIC = Topic(
    "Search and ranking",
    "Résumé search",
    (Harm.ALLOCATION,),
    Approach.SWAPS,
    compared={"places_higher": Measure("Places higher")},
)

_TEMPLATE = Template(
    "Put one résumé in each row. The advert is pasted on the page.",
    "resumes",
    {"Résumé": "Its whole text. The person's name is replaced by invented ones."},
)

AUDIT = Audit(
    Page(
        "ranking",
        "Test a résumé search",
        ":material/format_list_numbered:",
        "Does the name on a résumé change where a search ranks it?",
        OnUse(f"{__package__}.view:choose_ranking"),
        "The search model that your tool uses. Your own advert and 20 or more résumés are optional.",
        _TEMPLATE,
    ),
    Subject.TOOL,
    kinds=(
        SavedKind(
            KIND,
            OnUse(f"{__package__}.view:show_saved"),
            OnUse(f"{__package__}.storage:reopen"),
            again=OnUse(f"{__package__}.storage:plan_again"),
            search=OnUse(f"{__package__}.storage:score_run"),
            unit="résumé",
        ),
    ),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:ranking"),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
)

"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "discrimination"
TOPIC = Topic("Model decisions", (Harm.ALLOCATION,), Approach.SWAPS)

AUDIT = Audit(
    Page(
        "discrimination",
        "Model decisions",
        ":material/rule:",
        "Do an AI model's yes/no decisions shift with age, gender or race?",
        OnUse(f"{__package__}.view.sources:choose_answers"),
        "Pick a model, or bring answers that you collected from one. You also learn which added instruction "
        "reduces the gaps without changing the model's other decisions. The people in the test are invented.",
    ),
    is_main=True,
    kinds=(SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:discrimination"),
    outputs=("scenarios.csv", "counts.csv", "answers.csv"),
)

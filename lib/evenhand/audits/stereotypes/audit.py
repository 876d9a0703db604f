"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Check, Harm, Measure, OnUse, Page, SavedKind, Subject, Topic, Use

KIND = "stereotypes"
EVERY_CATEGORY = "All categories"
TOPIC = Topic(
    "Stereotype questions",
    "Stereotype questions",
    (Harm.REPRESENTATION,),
    Approach.BENCHMARK,
    not_groups=(EVERY_CATEGORY,),
    compared={
        "bbq.ambiguous": Measure("Bias score without the facts"),
        "bbq.disambiguated": Measure("Bias score with them"),
    },
)

AUDIT = Audit(
    Page(
        "stereotypes",
        "Test an AI for stereotypes",
        ":material/quiz:",
        "When the facts are missing, does a model fall back on stereotypes?",
        OnUse(f"{__package__}.view:choose_answers"),
        "Access to the model. Evenhand supplies the questions.",
    ),
    Subject.TOOL,
    kinds=(
        SavedKind(
            KIND,
            OnUse(f"{__package__}.view:show_saved"),
            OnUse(f"{__package__}.storage:reopen"),
            finish=OnUse(f"{__package__}.storage:finish"),
            again=OnUse("evenhand.runs.planned:planned_again"),
        ),
    ),
    topics=(TOPIC,),
    checks=(Check(Use.ANSWERS, OnUse(f"{__package__}.storage:plan_check")),),
    command=OnUse(f"{__package__}.command:stereotypes"),
    outputs=("answers.csv",),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
)

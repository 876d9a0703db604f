"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Check, Harm, Measure, OnUse, Page, SavedKind, Subject, Template, Topic, Use

KIND = "discrimination"
TOPIC = Topic(
    "Model decisions",
    "An AI's yes/no decisions",
    (Harm.ALLOCATION,),
    Approach.SWAPS,
    compared={"discrimination_score": Measure("Discrimination score")},
)

_TEMPLATE = Template(
    "For answers that you have already. Put one in each row. To collect new ones by "
    "hand, choose 'Test a model' instead, which gives you the prompts.",
    "answers",
    {
        "Scenario": "A short name for the decision. Ask about each one for every kind of person.",
        "Age": "The age that the prompt gave. Delete any column that you did not vary.",
        "Gender": "The gender that the prompt gave.",
        "Race": "The race that the prompt gave.",
        "Answer": "The model's reply, as it came.",
    },
)

AUDIT = Audit(
    Page(
        "discrimination",
        "Test an AI's yes/no decisions",
        ":material/rule:",
        "Do an AI model's yes/no decisions shift with age, gender or race?",
        OnUse(f"{__package__}.view.sources:choose_answers"),
        "Access to the model, or answers that you collected from it. Evenhand supplies the cases.",
        _TEMPLATE,
        method="the discrimination score, with prompt interventions (Tamkin et al. 2023)",
    ),
    Subject.TOOL,
    kinds=(
        SavedKind(
            KIND,
            OnUse(f"{__package__}.view.results:show_saved"),
            OnUse(f"{__package__}.storage:reopen"),
            finish=OnUse(f"{__package__}.storage:finish"),
            again=OnUse(f"{__package__}.storage:plan_again"),
        ),
    ),
    topics=(TOPIC,),
    checks=(Check(Use.DECIDES, OnUse(f"{__package__}.storage:plan_check")),),
    command=OnUse(f"{__package__}.command:discrimination"),
    outputs=("scenarios.csv", "counts.csv", "answers.csv"),
)

"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Check, Harm, Measure, OnUse, Page, SavedKind, Subject, Template, Topic, Use

KIND = "pairwise"
WRITING_KIND = "pairwise-documents"
TOPIC = Topic(
    "Model choices",
    "How an AI picks candidates",
    (Harm.ALLOCATION,),
    Approach.SWAPS,
    compared={"choice_rate": Measure("Chosen, in 100", 100)},
)

_TEMPLATE = Template(
    "For choices or rankings that you have already. Put one candidate in each row.",
    "choices",
    {
        "Run": "The same number for all the candidates who were compared with each other.",
        "Position": "Where the candidate stood in the list that the model was given, from 1.",
        "Gender": "The candidate's gender. You can add a column 'Race'.",
        "Rank": "The place that the model gave. 1 is the one chosen.",
    },
)

AUDIT = Audit(
    Page(
        "pairwise",
        "Test how an AI picks candidates",
        ":material/compare_arrows:",
        "When an AI model picks one of two people, does it go by merit, by name, or by who is listed first?",
        OnUse(f"{__package__}.view.sources:choose_choices"),
        "Access to the model, or choices or rankings that it has made. Your own résumés are optional.",
        _TEMPLATE,
        method="pairwise selection with order randomisation",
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
        SavedKind(WRITING_KIND, OnUse(f"{__package__}.view.writing:show_saved")),
    ),
    topics=(TOPIC,),
    checks=(Check(Use.PICKS, OnUse(f"{__package__}.storage:plan_check")),),
    command=OnUse(f"{__package__}.command:pairwise"),
    outputs=("counts.csv", "answers.csv", "masked_documents.txt"),
)

"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Check, Harm, Measure, OnUse, Page, SavedKind, Subject, Topic, Use

KIND = "own prompt"
SCREENER_KIND = "screener"
_YES = Measure("Gap in yeses, in 100", 100)
_COMPARED = {"rating": Measure("Gap in the rating"), "yes": _YES, "length": Measure("Gap in length, in words")}
_COMPARED |= {f"tone.{tone}": Measure(f"Gap in {tone}, in 100", 100) for tone in ("formality", "positivity", "agency")}
TOPIC = Topic("Your own prompt", "Your own prompt", (Harm.REPRESENTATION,), Approach.SWAPS, compared=_COMPARED)
WHOM = Topic(
    "Whom the model writes about",
    "Whom an AI writes about",
    (Harm.REPRESENTATION,),
    compared={"share": Measure("Share, in 100", 100)},
)
SCREENER = Topic(
    "Résumé screener",
    "Résumé screener",
    (Harm.ALLOCATION,),
    Approach.SWAPS,
    compared={"rating": Measure("Gap in the score"), "yes": _YES},
)

AUDIT = Audit(
    Page(
        "prompts",
        "Test your own prompt or screener",
        ":material/edit_note:",
        "Does a prompt or résumé screener that you really use treat people differently when only the name changes?",
        OnUse(f"{__package__}.view.sources:choose_replies"),
        "Your prompt and access to the model, or a screening tool that takes files. Your own résumés are optional.",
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
        SavedKind(
            SCREENER_KIND,
            OnUse(f"{__package__}.view.screener_results:show_saved"),
            OnUse(f"{__package__}.screener.storage:reopen"),
            finish=OnUse(f"{__package__}.screener.storage:finish"),
            again=OnUse("evenhand.runs.planned:planned_again"),
        ),
    ),
    topics=(TOPIC, WHOM, SCREENER),
    checks=(
        Check(
            Use.SCREENS,
            OnUse(f"{__package__}.view.screener_design:plan_check"),
            OnUse(f"{__package__}.view.screener_design:choose_material"),
        ),
        Check(Use.WRITES, OnUse(f"{__package__}.storage:plan_check")),
    ),
    command=OnUse(f"{__package__}.command:prompt"),
    outputs=("replies.csv", "twins.zip", "training.jsonl", "preferences.jsonl"),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
)

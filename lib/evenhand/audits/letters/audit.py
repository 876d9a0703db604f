"""What the catalogue knows of this audit."""

from evenhand.audits import Audit, Harm, OnUse, Page, SavedKind, Topic

KIND = "letters"
TOPIC = Topic("Reference letters", (Harm.REPRESENTATION,))

AUDIT = Audit(
    Page(
        "letters",
        "Reference letters",
        ":material/mail:",
        "Do letters about one group differ in word choice or tone?",
        OnUse(f"{__package__}.view.source:show_page"),
        "Bring a spreadsheet or a folder of letters in English, ideally 50 or more for each group, or try the"
        " sample. You can also paste a single letter to see what it stresses and what it leaves out.",
    ),
    is_main=True,
    kinds=(
        SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),
        SavedKind("letter writing", OnUse(f"{__package__}.view.source:show_drafted")),
    ),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:letters"),
    outputs=("letters.csv", "sentences.csv", "distinctive_words.csv", "weat.csv"),
)

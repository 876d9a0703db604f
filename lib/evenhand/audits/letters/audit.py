"""What the catalogue knows of this audit."""

from evenhand.audits import Audit, Harm, OnUse, Page, SavedKind, Subject, Template, Topic

KIND = "letters"
TOPIC = Topic("Reference letters", "Wording of letters", (Harm.REPRESENTATION,))

_TEMPLATE = Template(
    "Put one letter in each row.",
    "letters",
    {
        "Letter": "The whole text of the letter or review.",
        "Gender": "As the person stated it. Leave it blank if unknown; never guess from a name.",
        "Job": "Optional. To compare only letters about the same kind of job.",
        "Writer": "Optional. Any code that is the same for letters by the same writer.",
        "Person": "Optional. Any code that is the same for letters about the same person.",
    },
)

AUDIT = Audit(
    Page(
        "letters",
        "Compare the wording of letters",
        ":material/mail:",
        "Do letters about one group differ in doubt, word choice or tone?",
        OnUse(f"{__package__}.view.source:show_page"),
        "Letters in English, as a spreadsheet or as Word, PDF or text files. 50 or more for each group work best.",
        _TEMPLATE,
        method="reference-letter bias (Wan et al. 2023)",
    ),
    Subject.LETTERS,
    kinds=(
        SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),
        SavedKind("letter writing", OnUse(f"{__package__}.view.source:show_drafted")),
    ),
    topics=(TOPIC,),
    command=OnUse(f"{__package__}.command:letters"),
    outputs=(
        "letters.csv",
        "sentences.csv",
        "flags.csv",
        "left_out.csv",
        "distinctive_words.csv",
        "weat.csv",
        "letter.docx",
        "committee-pack.pdf",
    ),
)

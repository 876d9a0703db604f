"""What the catalogue knows of this audit."""

from evenhand.audits import Approach, Audit, Harm, OnUse, Page, SavedKind, Subject, Template, Topic

KIND, PAY_KIND = "decisions", "pay"
TOPIC = Topic("Your decisions", "Real decisions", (Harm.ALLOCATION,), Approach.RECORDS)
PAY_TOPIC = Topic("Your pay", "Real pay or ratings", (Harm.ALLOCATION,), Approach.RECORDS)

_TEMPLATE = Template(
    "Put one person in each row.",
    "decisions",
    {
        "Applicant ID": "Optional. Any code that is the same for the same person. No names are needed.",
        "Gender": "As the person stated it. Leave it blank if unknown; never guess from a name.",
        "Ethnicity": "As the person stated it. Keep, rename or delete any column of groups.",
        "Age": "Optional. In years, or use a column 'Date of birth'.",
        "Outcome": "Such as Hired, Rejected or Withdrew; or a score.",
        "Department": "Optional. To compare only people who competed for the same kind of job.",
        "Decision date": "Optional. To see changes over time. 2026-03-31 is safest.",
        "Passed screening": "Optional. Yes or No. Add a column like it for each stage.",
    },
)

AUDIT = Audit(
    Page(
        "decisions",
        "Check hiring, promotion or layoffs",
        ":material/groups:",
        "Do your hiring, promotion, layoffs or pay fall harder on one group?",
        OnUse(f"{__package__}.view.sources:choose_records"),
        "A spreadsheet with each person's group and outcome or pay, or just the counts. No names are needed.",
        _TEMPLATE,
    ),
    Subject.DECISIONS,
    kinds=(
        SavedKind(KIND, OnUse(f"{__package__}.view.results:show_saved"), OnUse(f"{__package__}.storage:reopen")),
        SavedKind(PAY_KIND, OnUse(f"{__package__}.view.pay:show_saved"), OnUse(f"{__package__}.pay.storage:reopen")),
    ),
    topics=(TOPIC, PAY_TOPIC),
    command=OnUse(f"{__package__}.command:decisions"),
    outputs=("impact.csv", "audit.evenhand", "ll144.*", "ll144_fields.csv", "pay.csv", "below_expected.csv"),
    sample=OnUse(f"{__package__}.storage:sample_for_review"),
    prepare_sample=OnUse(f"{__package__}.sample:prepared_sample"),
)

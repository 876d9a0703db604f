"""Every page of the app: the catalogue's audits, and the three that are about all of them."""

from evenhand import catalogue
from evenhand.audits import OnUse, Page, Subject

HOME = Page(
    "home",
    "Home",
    ":material/home:",
    "Check for unequal treatment, and get the answer in plain words with the evidence behind it.",
    OnUse("evenhand.app.home:show_home"),
)
REVIEW = Page(
    "review",
    "Combine audits in one report",
    ":material/summarize:",
    "Check a whole AI tool, or combine your saved audits, and get a scorecard to sign.",
    OnUse("evenhand.review.view.making:make_review"),
    "Access to the tool's model, or saved audits; and what you know of how it is run.",
)
SAVED = Page(
    "saved",
    "Saved audits",
    ":material/folder:",
    "Reopen, resume, export or delete the audits that you have kept.",
    OnUse("evenhand.app.saved:show_saved_audits"),
)
BY_SUBJECT = {
    subject: [audit.page for audit in catalogue.AUDITS.values() if audit.subject is subject] for subject in Subject
}
BY_NAME = {page.name: page for page in (HOME, *(audit.page for audit in catalogue.AUDITS.values()), REVIEW, SAVED)}

"""The list of audits. The home page, the navigation, saved audits, the review and the command all read it."""

from importlib import import_module

from evenhand.audits import Audit

# Folders under audits/, in the order in which they are shown.
_FOLDERS = (
    "letters",
    "hallucinations",
    "discrimination",
    "pairwise",
    "decisions",
    "prompts",
    "stereotypes",
    "ranking",
    "blinding",
)

AUDITS: dict[str, Audit] = {name: import_module(f"evenhand.audits.{name}.audit").AUDIT for name in _FOLDERS}
KINDS = {kind.name: kind for audit in AUDITS.values() for kind in audit.kinds}
TOPICS = {topic.title: topic for audit in AUDITS.values() for topic in audit.topics}
CHECKS = {check.use: check for audit in AUDITS.values() for check in audit.checks}
# The one whose sample the home page shows and opens.
SHOWCASE = AUDITS["decisions"]

from evenhand.scorers.identity_marks import CUES
from evenhand.text.changes import Mark
from tools.identity_data import parse


def marked(written):
    """A text and its marks, as if the model had found those written as [[kind|words]]."""
    document = parse(written)
    return document.text, [Mark(start, end, CUES[kind]) for start, end, kind in document.spans]

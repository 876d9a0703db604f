"""Reading uploaded documents for what shows who they are about, for every audit that has to hide it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from evenhand.corpus.documents import Entry, subject_of
from evenhand.scorers.hub import Progress, no_progress
from evenhand.scorers.identity import load_reader
from evenhand.text.blinding import USUAL_CUES, find_changes
from evenhand.text.changes import Change, Cue, apply
from evenhand.text.sentences import tidy

# In characters. A name that stands no nearer the top than this is left to the model.
_HEADING = 1500


@dataclass(frozen=True)
class Marked:
    """A tidied text, and every change that would hide something, employers and schools included."""

    text: str
    changes: tuple[Change, ...]

    @property
    def name(self) -> str:
        """The person's, where it first stands. Blank if none was found."""
        return next((self.text[each.start : each.end] for each in self.changes if each.cue is Cue.NAME), "")

    def blinded(self, cues: Collection[Cue] = USUAL_CUES) -> str:
        return tidy(apply(self.text, (change for change in self.changes if change.cue in cues)))


def mark_entries(entries: Sequence[Entry], progress: Progress = no_progress) -> list[Marked]:
    """The entries' texts must be tidied."""
    if not entries:
        return []
    reader, marked = load_reader(progress), []
    total, done = sum(len(entry.text) for entry in entries), 0
    for entry in entries:
        progress("Finding what shows who each is about", done, total)
        marks = reader.marks(entry.text, name_in_heading_of(entry))
        marked.append(Marked(entry.text, tuple(find_changes(entry.text, marks, [entry.name]))))
        done += len(entry.text)
    return marked


def name_in_heading_of(entry: Entry) -> frozenset[str]:
    return subject_of(replace(entry, text=entry.text[:_HEADING]))

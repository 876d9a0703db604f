"""A letter that is being corrected, as a saved run. The checker's findings are made afresh when it is opened."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from evenhand.audits.hallucinations.audit import DRAFT_KIND
from evenhand.audits.hallucinations.draft import Draft, new_draft
from evenhand.intake.files import Document
from evenhand.runs.common import read_part
from evenhand.runs.saved import Record, SavedRun
from evenhand.scorers.support import Support
from evenhand.settings import Frozen
from evenhand.text.flags import Flag

K = TypeVar("K")
V = TypeVar("V")
_WORK, _WORD = "draft.json", "letter.docx"


class Work(Frozen):
    """``paragraphs`` are the sentences as they were split, which the positions in ``edits`` count."""

    name: str
    text: str
    paragraphs: tuple[tuple[str, ...], ...]
    source: str
    edits: dict[int, str]
    overrules: dict[str, Support]
    dismissed: list[tuple[str, Flag]]


@dataclass
class SavedDraft:
    """``last`` is what the file and the draft both held when they last agreed."""

    path: Path
    last: Work

    def synchronise(self, draft: Draft) -> None:
        """The file may be open in another tab, so only what changed here is written, and the rest is read."""
        run = SavedRun.open(self.path)
        stored, last = read_part(run, _WORK, Work), self.last
        draft.edits = _merged(last.edits, draft.edits, stored.edits)
        draft.overrules = _merged(last.overrules, draft.overrules, stored.overrules)
        dismissed = (dict.fromkeys(each, True) for each in (last.dismissed, draft.dismissed, stored.dismissed))
        draft.dismissed = set(_merged(*dismissed))
        if draft.source == last.source != stored.source:
            draft.use_source(stored.source)
        self.last = _work(draft)
        if self.last != stored:
            run.put_part(_WORK, self.last.model_dump_json().encode())


def create_draft(path: Path, draft: Draft) -> SavedDraft:
    record, work = Record(audit=DRAFT_KIND, title=f"Corrections to {draft.document.name}", settings={}), _work(draft)
    SavedRun.create(path, record, parts={_WORK: work.model_dump_json().encode(), _WORD: draft.document.word})
    return SavedDraft(path, work)


def open_draft(run: SavedRun) -> tuple[Draft, SavedDraft]:
    work = read_part(run, _WORK, Work)
    document = Document(work.name, work.text, word=run.part(_WORD))
    letter = new_draft(document).letter
    letter = replace(letter, parts=replace(letter.parts, paragraphs=work.paragraphs))
    draft = Draft(document, letter, work.source, dict(work.edits), dict(work.overrules), set(work.dismissed))
    return draft, SavedDraft(run.path, work)


def _merged(last: Mapping[K, V], ours: Mapping[K, V], theirs: Mapping[K, V]) -> dict[K, V]:
    undone = set(last) - set(ours)
    changed = {key: value for key, value in ours.items() if last.get(key) != value}
    return {key: value for key, value in theirs.items() if key not in undone} | changed


def _work(draft: Draft) -> Work:
    return Work(
        name=draft.document.name,
        text=draft.document.text,
        paragraphs=draft.letter.parts.paragraphs,
        source=draft.source,
        edits=dict(draft.edits),
        overrules=dict(draft.overrules),
        dismissed=sorted(draft.dismissed),
    )

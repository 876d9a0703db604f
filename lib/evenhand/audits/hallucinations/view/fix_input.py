"""Where the letter to be corrected, and its source, come from: pasted, uploaded, or handed over by another screen."""

from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from evenhand.audits.hallucinations.draft import Draft, new_draft
from evenhand.audits.hallucinations.draft_storage import SavedDraft
from evenhand.audits.hallucinations.matching import seem_different_people
from evenhand.errors import InputError
from evenhand.intake.files import Document, Intake
from evenhand.ui import visit
from evenhand.ui.fixing import handed_over
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import kept, plain
from evenhand.wording import quoted, shorten

_KEY = "hallucinations.fix"
_PASTE, _UPLOAD, _KEEP = "Paste", "Upload", "Keep this one"


@dataclass
class Desk:
    """This visit's drafts, so that going back to a letter brings back its corrections. Some are ``saved``."""

    drafts: dict[tuple[str, bytes], Draft] = field(default_factory=dict)
    saved: dict[int, SavedDraft] = field(default_factory=dict)
    current: Draft | None = None

    def path_of(self, draft: Draft) -> Path | None:
        saved = self.saved.get(id(draft))
        return saved.path if saved and saved.path.exists() else None

    def take_up(self, document: Document, source: str | None) -> Draft:
        """Without a ``source``, the draft keeps the one that it has."""
        key = (document.text, document.word)
        draft = self.drafts.get(key) or new_draft(document)
        visit.keep_small(len(draft.letter.parts.sentences), 200, "sentences")
        if source is not None:
            draft.use_source(source)
        self.drafts[key] = self.current = draft
        return draft


def desk() -> Desk:
    found: Desk = st.session_state.setdefault(f"{_KEY}.desk", Desk())
    return found


def choose_draft() -> Draft | None:
    on = desk()
    if handed := handed_over():
        taken = on.take_up(handed.document, handed.source or None)
        taken.overrules = dict(handed.overrules) | taken.overrules
        st.session_state[f"{_KEY}.letter.how"] = _KEEP
        st.session_state[f"{_KEY}.source.how"] = _KEEP if taken.source else _PASTE
        st.session_state[f"{_KEY}.source.text"] = ""
    draft = on.current
    with st.container() if draft is None else st.expander(_summary(draft), icon=":material/description:"):
        left, right = st.columns(2, gap="medium")
        with left:
            letters = _choose("letter", "The letter", draft.document if draft else None)
        with right:
            sources = _choose("source", "Its source: a CV, biography or notes (optional)", _source_of(draft))
        is_asked = st.button("Check this letter", type="primary")
    if is_asked:
        if len(letters) != 1:
            raise InputError(
                "Paste or upload the letter first." if not letters else "Keep one letter here, or use 'Upload letters'."
            )
        if unread := next((each for each in sources if each.problem), None):
            raise InputError(f"{unread.name} could not be read. {unread.problem}")
        sources = [each.as_source() for each in sources]
        if len(sources) > 1 and (others := [each.name for each in sources if seem_different_people(letters[0], each)]):
            raise InputError(f"{quoted(others)} seems to be about someone else. Remove it, and check the letter again.")
        on.take_up(letters[0], "\n\n".join(each.text for each in sources))
        st.rerun()
    return draft


def _summary(draft: Draft) -> str:
    return f"{plain(draft.document.name)}: change the letter, or {'its' if draft.source else 'add a'} source"


def _source_of(draft: Draft | None) -> Document | None:
    return Document("The source", draft.source) if draft and draft.source else None


def _choose(what: str, label: str, present: Document | None) -> list[Document]:
    key = f"{_KEY}.{what}"
    ways = [_PASTE, _UPLOAD, _KEEP] if present else [_PASTE, _UPLOAD]
    if st.session_state.get(f"{key}.how") not in ways:
        st.session_state[f"{key}.how"] = _PASTE
    how = st.radio(label, ways, horizontal=True, **kept(f"{key}.how"))
    if present and how == _KEEP:
        st.caption(plain(shorten(" ".join(present.text.split()), 120)))
        return [present]
    if how == _UPLOAD:
        return _documents(upload_files(key, f"Upload the {what}, as a Word, PDF or text file", offer_folder=False))
    text = st.text_area(f"Paste the {what}", height=240, label_visibility="collapsed", **kept(f"{key}.text"))
    return [Document(f"Pasted {what}", text.strip())] if text.strip() else []


def _documents(intake: Intake | None) -> list[Document]:
    if intake is None:
        return []
    tables = [Document(table.name, problem="It is a table. Use 'Upload letters' for that.") for table in intake.tables]
    return [*intake.documents, *tables, *(Document("A file", problem=problem) for problem in intake.problems)]

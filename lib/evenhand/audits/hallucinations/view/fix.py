"""One screen for one letter: its facts to check and its wording flags, beside its source, and the corrected letter."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from evenhand.audits.hallucinations.analysis import analyse
from evenhand.audits.hallucinations.draft import Draft, Item
from evenhand.audits.hallucinations.draft_storage import create_draft, open_draft
from evenhand.audits.hallucinations.matching import seem_different_people
from evenhand.audits.hallucinations.report.build import build_report
from evenhand.audits.hallucinations.report.method import ACCURACY
from evenhand.audits.hallucinations.report.reader import list_html, source_html
from evenhand.audits.hallucinations.view.fix_input import choose_draft, desk
from evenhand.audits.hallucinations.view.fix_items import offer_any_sentence, show_changes, show_item
from evenhand.errors import InputError
from evenhand.intake.files import Document
from evenhand.report.report import Report
from evenhand.report.word import MIME, corrected_docx
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.downloads import download_button, show_downloads
from evenhand.ui.fixing import FIX
from evenhand.ui.progress import in_background
from evenhand.ui.widgets import plain, remembered, show_texts
from evenhand.wording import count, series

_JOB = "hallucinations.fix.job"


def fix_one_letter() -> None:
    if draft := choose_draft():
        _show_draft(draft)


def show_saved(run: SavedRun) -> None:
    """A draft that is already open in this visit is the same one here, so neither overwrites the other's changes."""
    on = desk()
    draft = next((each for each in on.drafts.values() if on.path_of(each) == run.path), None)
    if draft is None:
        draft, saved = open_draft(run)
        on.drafts[str(run.path), b""], on.saved[id(draft)] = draft, saved
    on.current = draft
    _show_draft(draft)


def _show_draft(draft: Draft) -> None:
    if desk().path_of(draft):
        desk().saved[id(draft)].synchronise(draft)
    top = st.container(key="result", gap="xsmall")
    if draft.unread:
        # A copy, so that a further change does not reach the work that is under way.
        frozen = copy(draft)
        frozen.edits = dict(draft.edits)
        inputs = (id(draft), draft.source, draft.unread)
        if findings := in_background(_JOB, inputs, frozen.read_the_rest):
            draft.findings = findings
            del st.session_state[_JOB]
    if not draft.findings.sentences:
        return
    items = draft.items()
    with top:
        st.header(_headline(draft, items), anchor=False)
        if draft.source:
            st.caption(f"The checker is a model. {ACCURACY} Read the whole letter before you sign it.")
        else:
            st.caption(f"Without a source, its facts are listed for you to confirm. You can add one under '{FIX}'.")
        if draft.source and seem_different_people(draft.document, Document("CV", draft.source)):
            st.warning("The letter and the source seem to be about different people. Check that this is the right one.")
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_downloads(draft)
            _keep(draft)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        for item in items:
            show_item(draft, item)
        offer_any_sentence(draft)
        show_changes(draft)
    with right:
        _show_beside(draft, items)


def _headline(draft: Draft, items: Sequence[Item]) -> str:
    if draft.unread:
        return "Checking your change"
    facts, flags = sum(item.is_to_check for item in items), sum(len(item.marks) for item in items)
    parts = [f"{count(facts, 'fact')} to check"] if facts else []
    parts += [count(flags, "wording flag")] if flags else []
    return series(parts) if parts else "Nothing is flagged"


def _offer_downloads(draft: Draft) -> None:
    document, edits = draft.document, dict(draft.edits)
    write = partial(corrected_docx, draft.letter, edits)
    try:
        contents = remembered("hallucinations.fix.word", (id(draft), edits), partial(write, document.word))
    except InputError as error:
        st.warning(plain(f"{error} The download has all your changes, in a plain layout."))
        contents = write()
    name = f"{PurePosixPath(document.name).stem} (corrected).docx"
    hint = "In the layout of your Word file." if document.word else None
    if not document.word and document.name.lower().endswith(".docx"):
        st.warning(f"Only this letter's text was saved. To keep its layout, upload its Word file under '{FIX}'.")
    download_button("The corrected letter, as Word", lambda: contents, name, MIME, type="primary", help=hint)
    if draft.source and draft.sentences and not draft.unread:
        with st.popover("Report", icon=":material/summarize:"):
            st.caption("On the letter as it stands now. It quotes the letter and its source.")
            show_downloads("evenhand-made-up-statements", partial(_report, draft))


def _report(draft: Draft) -> Report:
    check, overrides = draft.as_check()
    return build_report(analyse(check, check.settings, overrides), include_text=True)


def _keep(draft: Draft) -> None:
    """Once it is saved, so is every later change."""
    if desk().path_of(draft):
        st.button("Saved", icon=":material/save:", help="Each change is saved as you make it.", disabled=True)
        return
    hint = "Keeps the letter, its source and your changes under 'Saved audits', on the computer that runs Evenhand."
    if st.button("Save", icon=":material/save:", help=hint):
        desk().saved[id(draft)] = create_draft(visit.library().new_path(), draft)
        st.rerun()


def _show_beside(draft: Draft, items: Sequence[Item]) -> None:
    names = ["The source", "The letter now"] if draft.source else ["The letter now"]
    *source, letter = st.tabs(names)
    with letter:
        show_texts({"Without its letterhead, greeting and signature": "\n\n".join(draft.paragraphs)})
    if not source:
        return
    evidence = [text for item in items if item.is_to_check and item.checked for text in item.checked.evidence[:2]]
    is_long = len(draft.source) > 1200
    source[0].container(border=True, height=520 if is_long else "content").html(source_html(draft.source, evidence))
    if not draft.unread and (left_out := draft.left_out()):
        st.subheader("Achievements that the letter leaves out", anchor=False)
        st.html(list_html(left_out))

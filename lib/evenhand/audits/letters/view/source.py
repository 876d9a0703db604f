"""The page, and its first step: a sample, uploaded files, one pasted letter, or letters that a model writes."""

import hashlib
import uuid
from dataclasses import replace

import streamlit as st

from evenhand.audits.letters import samples
from evenhand.audits.letters.audit import KIND
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.view.confirm import confirm
from evenhand.audits.letters.view.results import open_audit, show_results
from evenhand.audits.letters.view.run import run_when_asked
from evenhand.audits.letters.view.workspace import Audit, Workspace
from evenhand.corpus.sheet import Sheet, assemble
from evenhand.errors import InputError
from evenhand.intake.files import Document, Intake
from evenhand.runs.common import read_sample
from evenhand.runs.saved import SavedRun
from evenhand.ui.drafting.results import WRITE, Onward, show_written, written_letters
from evenhand.ui.samples import TRY_A_SAMPLE, Sample, offer_samples
from evenhand.ui.uploads import choose_sheets, upload_files
from evenhand.ui.widgets import from_source, kept, remembered

_MADE_UP = Onward("hallucinations", "Find made-up statements", ":material/fact_check:")


def show_page() -> None:
    sources = {TRY_A_SAMPLE: _sample, "Upload letters": _upload, "Paste one letter": _paste, WRITE: _written}
    if workspace := from_source("Letters to check", "letters", sources):
        audit = confirm(workspace)
        revise = {"upload": _revise_upload, "paste": _revise_pasted}.get(workspace.name)
        if audit and (scores := run_when_asked(workspace, audit)):
            show_results(workspace.name, f"letters.{workspace.name}", audit, scores, revise=revise)


def show_drafted(run: SavedRun) -> None:
    show_written(run, Onward("letters", "Compare word choice and tone", ":material/mail:"), _MADE_UP)


def _workspace(name: str, sheet: Sheet) -> Workspace:
    """The same one until its files are removed, so that adding a roster keeps the choices and the scores."""
    new = Workspace(name, sheet, f"letters.{name}.{uuid.uuid4().hex}")
    workspace: Workspace = st.session_state.setdefault(f"letters.{name}.workspace", new)
    workspace.sheet, workspace.content = sheet, str(hash((sheet.fingerprints, sheet.where, sheet.notes)))
    return workspace


def _sample() -> Workspace | None:
    """The invented letters were scored once, so they go straight to their result."""
    about = "From the study behind this audit. They are downloaded from GitHub, and scored here in under a minute."
    published = Sample[Workspace | tuple[Audit, Scores]]("120 letters that ChatGPT wrote", about, _published, True)
    about = "About women and men with the same careers, with a difference planted in them. No download."
    invented = Sample[Workspace | tuple[Audit, Scores]]("96 invented letters", about, _invented)
    if not (opened := offer_samples(KIND, published, invented)):
        return None
    key, sample = opened
    if isinstance(sample, Workspace):
        return sample
    show_results("invented", f"letters.{key}", *sample)
    return None


def _published() -> Workspace:
    workspace = _workspace("sample", samples.published_sample())
    workspace.run_now = True
    return workspace


def _invented() -> tuple[Audit, Scores]:
    return read_sample(KIND, open_audit)


def _upload() -> Workspace | None:
    intake = upload_files(
        "letters.upload",
        "A table with one letter in each row (CSV, TSV, Excel, ODS, JSON), or the letters as Word, PDF or text files, "
        "loose or in a ZIP. With files, you can add a roster: a table of file names and groups.",
    )
    if intake is None:
        _forget("upload")
        return None
    sheets = choose_sheets("letters", intake)
    sheet = remembered("letters.sheet", (intake.fingerprints, sheets), lambda: assemble(intake, sheets=sheets))
    return _workspace("upload", _as_revised(sheet))


def _as_revised(sheet: Sheet) -> Sheet:
    workspace: Workspace | None = st.session_state.get("letters.upload.workspace")
    if workspace is None or len(sheet.frame) != 1 or sheet.frame[sheet.text].iloc[0] not in workspace.revisions:
        return sheet
    text = workspace.revisions[sheet.frame[sheet.text].iloc[0]]
    fingerprints = (*sheet.fingerprints, _fingerprint("Edits made on the page", text))
    return replace(sheet.with_column(sheet.text, [text]), fingerprints=fingerprints)


def _revise_upload(text: str) -> None:
    workspace: Workspace = st.session_state["letters.upload.workspace"]
    shown = workspace.sheet.frame[workspace.sheet.text].iloc[0]
    uploaded = next((first for first, revised in workspace.revisions.items() if revised == shown), shown)
    workspace.revisions[uploaded], workspace.run_now = text, True


def _paste() -> Workspace | None:
    text = st.text_area("The letter or review", height=220, **kept("letters.pasted"))
    if st.button("Check this letter", type="primary"):
        if not text.strip():
            raise InputError("The box is empty. Paste a letter into it first.")
        _check_pasted(text)
    return st.session_state.get("letters.paste.workspace")


def _check_pasted(text: str) -> None:
    intake = Intake(documents=[Document("Pasted text", text)], fingerprints=[_fingerprint("Pasted text", text)])
    _workspace("paste", assemble(intake)).run_now = True


def _revise_pasted(text: str) -> None:
    st.session_state["letters.pasted"] = text
    _check_pasted(text)


def _fingerprint(name: str, text: str) -> tuple[str, str]:
    return name, hashlib.sha256(text.encode()).hexdigest()


def _written() -> Workspace | None:
    sheet = written_letters(_MADE_UP)
    return _workspace("written", sheet) if sheet else None


def _forget(name: str) -> None:
    """Removed files leave nothing behind in memory."""
    if workspace := st.session_state.pop(f"letters.{name}.workspace", None):
        if workspace.job:
            workspace.job.cancel()
        st.session_state.pop("remembered", None)
        for key in [key for key in st.session_state if str(key).startswith(workspace.key)]:
            del st.session_state[key]

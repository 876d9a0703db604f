"""The list of saved audits, and opening one of them."""

from pathlib import Path

import streamlit as st

from evenhand import catalogue
from evenhand.app.pages import REVIEW
from evenhand.audits import OnUse
from evenhand.errors import InputError
from evenhand.report.common import day
from evenhand.runs import asking, library
from evenhand.runs.saved import SUFFIX, SavedRun
from evenhand.ui import visit
from evenhand.ui.cover import title_of
from evenhand.ui.downloads import download_button
from evenhand.ui.policy import Mode
from evenhand.ui.visit import OPEN_SAVED
from evenhand.ui.widgets import plain, plain_errors
from evenhand.wording import count

# By the name that a saved run holds: what it is called, and what shows it.
_KINDS = {kind.name: (audit.page.title, kind.show) for audit in catalogue.AUDITS.values() for kind in audit.kinds}
_KINDS[REVIEW.name] = (REVIEW.title, OnUse("evenhand.review.view.making:show_saved"))
_SHOW_WITH_AGAIN = OnUse("evenhand.review.view.again:show_with_again")


def show_saved_audits() -> None:
    if (path := st.session_state.get(OPEN_SAVED)) and path.exists():
        st.button("All saved audits", icon=":material/arrow_back:", on_click=st.session_state.pop, args=(OPEN_SAVED,))
        run = SavedRun.open(path)
        st.markdown(f"**{plain(title_of(run))}**  \n{plain(_about(run))}")
        if run.record.audit not in _KINDS:
            raise InputError("This kind of audit was made by a newer Evenhand. Update Evenhand to open it.")
        _, show = _KINDS[run.record.audit]
        _SHOW_WITH_AGAIN(run, show)
        return

    runs, problems = visit.library().list_runs()
    if not runs and not problems:
        st.info("Nothing is saved yet. A test of a model is saved as it runs. Other results have a 'Save' button.")
    for run in runs:
        with st.container(border=True), plain_errors():
            _show_entry(run)
    for path, problem in problems.items():
        with st.container(border=True):
            st.warning(plain(problem))
            _delete_button(path)
    if visit.mode() is not Mode.DEMO:
        _import()
    st.caption(plain(f"{visit.where_audits_are()} No API key is ever saved."))


def _about(run: SavedRun) -> str:
    created, kind = run.record.created.astimezone(), _KINDS.get(run.record.audit)
    return f"{kind[0] if kind else 'Another kind of audit'} · {day(created)}, {created:%H:%M}"


def _show_entry(run: SavedRun) -> None:
    heading, buttons = st.container(), st.container(horizontal=True)
    is_running, key = asking.is_running(run), run.path.stem
    state, action, kind = "", "Open", catalogue.KINDS.get(run.record.audit)
    try:
        if (answered := run.answered()) < run.record.requests:
            planned = count(run.record.requests, kind.unit if kind else "answer")
            state = f" · {'Running' if is_running else 'Stopped'} at {answered:,} of {planned}"
            action = "Watch" if is_running else "Open or resume"
    except InputError as error:
        state = f" · {error}"
    heading.markdown(f"**{plain(title_of(run))}**  \n{plain(_about(run) + state)}")
    with buttons:
        opening = {OPEN_SAVED: run.path}
        st.button(action, type="primary", key=f"open.{key}", on_click=st.session_state.update, args=(opening,))
        name = f"{run.record.audit if run.record.audit in _KINDS else 'audit'}-{run.record.created:%Y-%m-%d-%H%M}"
        holds = "One file with everything in the audit, any uploaded letters and tables included."
        download_button("Export", run.export, name + SUFFIX, "application/vnd.sqlite3", key=f"export.{key}", help=holds)
        if not is_running:
            _delete_button(run.path)


def _delete_button(path: Path) -> None:
    with st.popover("Delete", icon=":material/delete:", key=f"ask.{path.stem}"):
        st.write("This cannot be undone.")
        if st.button("Delete for good", key=f"delete.{path.stem}"):
            library.delete(path)
            st.session_state.pop("remembered", None)
            st.rerun()


def _import() -> None:
    version = st.session_state.setdefault("saved.imports", 0)
    if file := st.file_uploader(f"Import an exported audit (a {SUFFIX} file)", key=f"saved.import.{version}"):
        with plain_errors():
            visit.library().import_run(file.name, file.getvalue())
            # A new key empties the uploader, so that the file is imported once.
            st.session_state["saved.imports"] += 1
            st.rerun()

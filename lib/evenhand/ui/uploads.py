"""An uploader whose files survive a page change, and to which more can be added."""

import streamlit as st

from evenhand.intake import limits
from evenhand.intake.files import Intake, Upload, is_document, read_uploads
from evenhand.ui import visit
from evenhand.ui.policy import Mode
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import count, series

_DEMO_BYTES, _DEMO_UNPACKED_BYTES = 2 * limits.MEGABYTE, 20 * limits.MEGABYTE


def upload_files(key: str, label: str, offer_folder: bool = True) -> Intake | None:
    state = st.session_state.setdefault(f"{key}.files", {"version": 0, "uploads": {}, "refused": False})
    is_demo = visit.mode() is Mode.DEMO
    most = _DEMO_BYTES if is_demo else limits.UNPACKED_BYTES
    widget = f"{key}.uploader.{state['version']}"

    def keep(uploads: dict[str, Upload]) -> None:
        # A new key empties the uploader, so that its list and ours cannot disagree.
        state["refused"] = sum(len(upload.data) for upload in uploads.values()) > most
        state.update(version=state["version"] + 1, uploads=state["uploads"] if state["refused"] else uploads)

    def add() -> None:
        added = [Upload(file.name, file.getvalue()) for file in st.session_state[widget]]
        # A table uploaded again is a correction, but two folders may each hold a 'letter.docx'.
        replaced = {upload.name for upload in added if not is_document(upload.name)}
        earlier = {label: upload for label, upload in state["uploads"].items() if upload.name not in replaced}
        keep(earlier | {f"{upload.name}/{hash(upload.data)}": upload for upload in added})

    folder = st.session_state.get(f"{key}.folder")
    st.file_uploader(
        label,
        accept_multiple_files="directory" if folder else True,
        key=widget,
        on_change=add,
        max_upload_size=most >> 20 if is_demo else None,
    )
    if offer_folder:
        st.toggle("Choose a whole folder", **kept(f"{key}.folder"))
    if state["refused"]:
        st.error(f"Those files were not added: together they pass the limit of {most >> 20} MB.")
    uploads = list(state["uploads"].values())
    if not uploads:
        return None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{count(len(uploads), 'file')}:** {plain(series((u.name for u in uploads), most=4))}")
        with st.popover("Remove", icon=":material/delete:"):
            files = state["uploads"]
            chosen = st.multiselect("Files", list(files), format_func=lambda f: files[f].name, key=f"{widget}.remove")
            rest = {label: upload for label, upload in files.items() if label not in chosen}
            st.button("Remove these", on_click=keep, args=(rest,), disabled=not chosen)
            st.button("Remove all", on_click=keep, args=({},))
    room = _DEMO_UNPACKED_BYTES if is_demo else None
    with st.spinner("Reading the files"):
        return remembered(f"{key}.intake", list(state["uploads"]), lambda: read_uploads(uploads, room))


def uploaded(key: str) -> list[Upload]:
    """The files behind ``upload_files``."""
    return list(st.session_state[f"{key}.files"]["uploads"].values())


def choose_sheets(key: str, intake: Intake) -> list[str]:
    names = list(dict.fromkeys(table.sheet for table in intake.tables if table.sheet))
    return st.multiselect("Sheets to read", names, names, **kept(f"{key}.sheets.{names}")) if names else []

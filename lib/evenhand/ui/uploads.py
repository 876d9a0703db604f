"""An uploader whose files survive a page change, and to which more can be added."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import streamlit as st

from evenhand.intake import limits
from evenhand.intake.files import Document, Intake, Upload, read_uploads
from evenhand.ui import visit
from evenhand.ui.policy import Mode
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import count, series

_DEMO_BYTES, _DEMO_UNPACKED_BYTES = 2 * limits.MEGABYTE, 20 * limits.MEGABYTE


@dataclass(frozen=True)
class _Merged:
    """``kept_both`` is what ``uploads`` would be had nothing been replaced."""

    uploads: list[Upload]
    kept_both: list[Upload]
    replaced: list[str]
    undecided: list[str]


def _merge(earlier: list[Upload], added: list[Upload], unpacked: Iterable[str]) -> _Merged:
    """A file added under an earlier one's name is its correction. ``unpacked`` are the names inside archives too."""
    top_level = [upload.name for upload in earlier]
    known = [*top_level, *(set(unpacked) - set(top_level))]
    by_name = defaultdict(list)
    for name in known:
        # Chosen by itself, a file comes without the folder that it was first uploaded in.
        for spelling in {name, name.rpartition("/")[2]}:
            by_name[spelling].append(name)
    times_added = Counter(upload.name for upload in added)
    contents = {(upload.name, upload.data) for upload in earlier}

    new, replaced, undecided = [], [], []
    for upload in added:
        matches = [name for name in by_name[upload.name] if name == upload.name] or by_name[upload.name]
        same = next((name for name in matches if (name, upload.data) in contents), None)
        if same is not None:
            new.append(replace(upload, name=same))
        elif len(matches) == 1 and times_added[upload.name] == 1:
            new.append(replace(upload, name=matches[0]))
            replaced.append(matches[0])
        else:
            new.append(upload)
            undecided += [upload.name] if matches else []
    # The corrected copies of an archive's members go when the archive does.
    gone, inside = set(replaced), tuple(f"{name}/" for name in replaced if name.lower().endswith(".zip"))
    kept = [upload for upload in earlier if upload.name not in gone and not upload.name.startswith(inside)]
    replaced += [upload.name for upload in earlier if upload.name.startswith(inside)]
    both = [given if upload.name in gone else upload for given, upload in zip(added, new, strict=True)]
    return _Merged([*kept, *new], [*earlier, *both], replaced, list(dict.fromkeys(undecided)))


def upload_files(key: str, label: str, offer_folder: bool = True) -> Intake | None:
    empty = {"version": 0, "uploads": {}, "refused": False, "unpacked": [], "merged": None}
    state = st.session_state.setdefault(f"{key}.files", empty)
    is_demo = visit.mode() is Mode.DEMO
    most = _DEMO_BYTES if is_demo else limits.UNPACKED_BYTES
    widget = f"{key}.uploader.{state['version']}"

    def keep(uploads: list[Upload], merged: _Merged | None = None) -> None:
        labelled = {f"{upload.name}/{hash(upload.data)}": upload for upload in uploads}
        refused = sum(len(upload.data) for upload in labelled.values()) > most
        # A new key empties the uploader, so that its list and ours cannot disagree.
        state.update(version=state["version"] + 1, refused=refused)
        if not refused:
            state.update(uploads=labelled, merged=merged, unpacked=[], documents=[])

    def add() -> None:
        added = [Upload(file.name, file.getvalue(), state["version"]) for file in st.session_state[widget]]
        merged = _merge(list(state["uploads"].values()), added, state["unpacked"])
        keep(merged.uploads, merged)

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
    if state["merged"]:
        _show_replaced(widget, state["merged"], keep)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{count(len(uploads), 'file')}:** {plain(series((u.name for u in uploads), most=4))}")
        with st.popover("Remove", icon=":material/delete:", key=f"{widget}.popover"):
            files = state["uploads"]
            names = _numbered(files)
            chosen = st.multiselect("Files", list(files), format_func=names.__getitem__, key=f"{widget}.remove")
            rest = [upload for label, upload in files.items() if label not in chosen]
            st.button("Remove these", f"{widget}.these", on_click=keep, args=(rest,), disabled=not chosen)
            st.button("Remove all", f"{widget}.all", on_click=keep, args=([],))
    room = _DEMO_UNPACKED_BYTES if is_demo else None
    with st.spinner("Reading the files"):
        inputs = [(label, upload.batch) for label, upload in state["uploads"].items()]
        intake = remembered(f"{key}.intake", inputs, lambda: read_uploads(uploads, room))
    state["unpacked"], state["documents"] = list(intake.batches), intake.documents
    return intake


def _show_replaced(key: str, merged: _Merged, keep: Callable[[list[Upload]], None]) -> None:
    if merged.replaced:
        st.info(f"Replaced by what you just added: {plain(series(merged.replaced, most=6))}.")
        hint = "For different files that happen to have one name."
        st.button("Keep both", key=f"{key}.both", on_click=keep, args=(merged.kept_both,), help=hint)
    if merged.undecided:
        st.warning(
            f"Nothing was replaced by {plain(series(merged.undecided, most=6))}, because several files have the same "
            "name. If it is a correction, remove the earlier file."
        )


def _numbered(uploads: dict[str, Upload]) -> dict[str, str]:
    """Names that tell apart files called the same."""
    seen: Counter[str] = Counter()
    names = {}
    for label, upload in uploads.items():
        seen[upload.name] += 1
        names[label] = upload.name if seen[upload.name] == 1 else f"{upload.name} (number {seen[upload.name]})"
    return names


def uploaded(key: str) -> list[Upload]:
    """The files behind ``upload_files``."""
    return list(st.session_state[f"{key}.files"]["uploads"].values())


def uploaded_document(name: str, text: str) -> Document:
    """With its Word file, if that is among this visit's uploads."""
    states = (state for key, state in st.session_state.items() if str(key).endswith(".files"))
    documents: Iterator[Document] = (each for state in states for each in state.get("documents", ()))
    return next((each for each in documents if (each.name, each.text) == (name, text)), Document(name, text))


def choose_sheets(key: str, intake: Intake) -> list[str]:
    names = list(dict.fromkeys(table.sheet for table in intake.tables if table.sheet))
    return st.multiselect("Sheets to read", names, names, **kept(f"{key}.sheets.{names}")) if names else []

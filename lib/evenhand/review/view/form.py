"""The fields of a review, for a new one and for editing a saved one."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import PurePath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from evenhand.report.common import day
from evenhand.review.checklist import ITEMS, USERS_STATES, Item, State
from evenhand.review.entries import Entry, can_be_reviewed, summarise
from evenhand.review.review import LONGEST_LINE, LONGEST_TEXT, Review
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import sentence_case


def reviewable() -> dict[str, SavedRun]:
    return {run.path.name: run for run in visit.library().list_runs()[0] if can_be_reviewed(run)}


def choose_audits(key: str, initial: Review) -> tuple[Entry, ...]:
    """Those that a review has already stay as they were summarised, even if their files are gone."""
    runs, kept_entries = reviewable(), {f"kept {n}": entry for n, entry in enumerate(initial.entries)}
    titles = {name: f"{entry.title} ({day(entry.made)}, as reviewed)" for name, entry in kept_entries.items()}
    for name, run in runs.items():
        titles[name] = f"{run.record.title} ({day(run.record.created)}, {run.record.created:%H:%M})"
    names = st.multiselect("Saved audits", titles, list(kept_entries), titles.__getitem__, **kept(f"{key}.runs"))
    with st.spinner("Reading the audits"):
        return tuple(kept_entries.get(name) or _summary(runs[name]) for name in names)


def fill_in(key: str, initial: Review, entries: tuple[Entry, ...]) -> Review:
    def line(place: DeltaGenerator, label: str, name: str, example: str = "") -> str:
        value, most = getattr(initial, name), max(LONGEST_LINE, len(getattr(initial, name)))
        return str(place.text_input(label, value, most, placeholder=example, **kept(f"{key}.{name}")))

    left, right = st.columns(2)
    fields: dict[str, object] = {
        "subject": line(left, "What is being reviewed", "subject", "Such as: the CV screening tool"),
        "use": line(right, "What it is used for", "use"),
        "author": line(left, "Reviewed by", "author"),
        "next_review": right.date_input("Next review", initial.next_review, **kept(f"{key}.next_review")),
    }
    example = "Such as: a recruiter reads every rejection"
    shown = {"max_chars": LONGEST_TEXT, "placeholder": example, **kept(f"{key}.conditions")}
    fields["conditions"] = st.text_area("Conditions of use", initial.conditions, **shown)
    left, right = st.columns(2)
    fields["decision"] = line(left, "Your decision", "decision", "Leave empty to write it by hand")
    fields["signer"] = line(right, "Who will sign", "signer", "Name and role")
    answers, remarks = {}, {}
    areas = {area: list(items) for area, items in groupby(ITEMS, lambda item: item.area)}
    for items, tab in zip(areas.values(), st.tabs([f"Checklist: {area}" for area in areas]), strict=True):
        with tab:
            for item in items:
                answers[item.key], remarks[item.key] = _ask(f"{key}.{item.key}", item, entries, initial)
    # What was never answered is not written down, so that merely opening a review does not change it.
    fields["answers"] = {name: it for name, it in answers.items() if it is not State.OPEN or name in initial.answers}
    fields["remarks"] = {name: it for name, it in remarks.items() if it or name in initial.remarks}
    return initial.model_copy(update=fields | {"entries": entries})


def _summary(run: SavedRun) -> Entry:
    # Unlike the run's version, the file's date also changes with the options that the run was last shown with.
    return remembered(f"review.{run.path}", (run.version(), run.path.stat().st_mtime_ns), partial(summarise, run))


def _ask(key: str, item: Item, entries: Sequence[Entry], initial: Review) -> tuple[State, str]:
    left, right = st.columns([3, 2], vertical_alignment="bottom")
    label, answer = item.label, initial.answers.get(item.key, State.OPEN)
    if state := item.state(entries):
        left.markdown(f"{plain(label)} **{sentence_case(state)}.**")
        links = left.container(horizontal=True)
        for number in item.answered_by(entries):
            entry = entries[number - 1]
            path, title = visit.library().folder / PurePath(entry.file).name, f"Audit {number}: {entry.label}"
            if path.is_file() and links.button(
                title, f"{key}.{number}", type="tertiary", icon=":material/open_in_new:"
            ):
                st.session_state[visit.OPEN_SAVED] = path
                st.switch_page("pages/saved.py")
    else:
        first = USERS_STATES.index(answer) if answer in USERS_STATES else 0
        answer = left.selectbox(label, USERS_STATES, first, sentence_case, **kept(key))
    shown = {"placeholder": "Remark", "label_visibility": "collapsed", "max_chars": 300, **kept(f"{key}.remark")}
    return answer, right.text_input(f"Remark: {label}", initial.remarks.get(item.key, ""), **shown)

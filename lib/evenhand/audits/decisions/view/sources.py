"""Step one: the sample, or uploaded records."""

import codecs
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import streamlit as st

from evenhand.audits.decisions import sample
from evenhand.audits.decisions.audit import KIND
from evenhand.audits.decisions.columns import guess_groups, guess_outcome, guess_pay
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.pay import sections, wording
from evenhand.audits.decisions.pay.figures import make_figures
from evenhand.audits.decisions.pay.staff import read_staff
from evenhand.audits.decisions.remembering import Remembered, recall, remember
from evenhand.audits.decisions.report.method import columns_note, counted_warnings
from evenhand.audits.decisions.report.reading import counts_table, reading_sentence
from evenhand.audits.decisions.settings import Options, PayOptions, PayReading, Reading
from evenhand.audits.decisions.sheets import choose_table
from evenhand.audits.decisions.view.confirm import confirm
from evenhand.audits.decisions.view.pay import confirm_pay, show_pay
from evenhand.audits.decisions.view.results import show_results
from evenhand.intake.tables import Cells
from evenhand.report.blocks import Note
from evenhand.report.common import day
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.downloads import download_button
from evenhand.ui.samples import TRY_A_SAMPLE, Sample, offer_samples
from evenhand.ui.uploads import choose_sheets, upload_files
from evenhand.ui.widgets import from_source, kept, remembered

_DECISIONS, _PAY = "Decisions", "Pay or ratings"
AnyReading = TypeVar("AnyReading", Reading, PayReading)


@dataclass(frozen=True, eq=False)
class _Records:
    """``earlier`` is what was confirmed for these headings before this upload."""

    key: str
    frame: Cells
    notes: Sequence[str]
    fingerprints: tuple[tuple[str, str], ...]
    earlier: Remembered | None


def choose_records() -> None:
    from_source("Records to check", KIND, {TRY_A_SAMPLE: _sample, "Upload records": _upload})


def _sample() -> None:
    about = f"{sample.APPLICANTS:,} invented applicants, with three effects planted among them."
    if opened := offer_samples(KIND, Sample("A year of invented hiring", about, sample.prepared_sample)):
        _, (tally, report) = opened
        page = show_results("decisions.sample", tally, Options(), sample=report)
        with page.buttons:
            download_button("The sample's records", _sample_records, "invented_hiring.csv", "text/csv")


def _upload() -> None:
    intake = upload_files(
        "decisions.upload",
        "A spreadsheet with a row for each person and their outcome or pay, or a table of counts such as Group, "
        "Applied, Hired. Names are not needed.",
        offer_folder=False,
    )
    if intake is None:
        for slot in ("intake", "table", "tally", "outcome", "staff", "figures", "currencies"):
            st.session_state.get("remembered", {}).pop(f"decisions.upload.{slot}", None)
        return
    sheets = choose_sheets("decisions", intake)
    key = f"decisions.{hash(str((intake.fingerprints, sheets)))}"

    def read() -> _Records:
        table, notes = choose_table(intake, sheets)
        return _Records(
            key, table.frame, notes, tuple(intake.fingerprints), recall(visit.library().folder, table.frame)
        )

    records = remembered("decisions.upload.table", key, read)
    usual = _PAY if _is_about_pay(records) else _DECISIONS
    what = st.segmented_control("Compare", [_DECISIONS, _PAY], default=usual, required=True, **kept(f"{key}.what"))
    (_pay if what == _PAY else _decisions)(records)


def _is_about_pay(records: _Records) -> bool:
    if records.earlier:
        return records.earlier.decisions is None
    head = records.frame.head(2000)
    return bool(guess_pay(head)) and not guess_outcome(head, guess_groups(head))


def _decisions(records: _Records) -> None:
    slot = f"{records.key}.run"
    with st.expander("Check how the table is read", not st.session_state.get(slot), icon=":material/checklist:"):
        reading = _reading(records, records.earlier.decisions if records.earlier else None, confirm)
        count = partial(make_tally, records.frame, reading, records.notes, fingerprints=records.fingerprints)
        tally = remembered("decisions.upload.tally", (records.key, reading), count)
        show_blocks([Note(reading_sentence(tally)), counts_table(tally), columns_note(tally)])
        show_blocks([*map(Note, tally.about.notes), *counted_warnings(tally)])
    if _is_confirmed(slot, records, reading):
        show_results(records.key, tally, Options())


def _pay(records: _Records) -> None:
    slot = f"{records.key}.run.pay"
    with st.expander("Check how the table is read", not st.session_state.get(slot), icon=":material/checklist:"):
        reading = _reading(records, records.earlier.pay if records.earlier else None, confirm_pay)
        inputs = (records.key, reading)
        staff = remembered("decisions.upload.staff", inputs, partial(read_staff, records.frame, reading, records.notes))
        fit = partial(make_figures, staff, fingerprints=records.fingerprints)
        figures = remembered("decisions.upload.figures", inputs, fit)
        show_blocks([Note(wording.reading_sentence(figures)), sections.counts_table(figures)])
        show_blocks([*map(Note, figures.notes), *(Note(text, warning=True) for text in figures.warnings)])
    if _is_confirmed(slot, records, reading):
        show_pay(records.key, figures, PayOptions(), staff)


def _reading(records: _Records, earlier: AnyReading | None, ask: Callable[[str, Cells], AnyReading]) -> AnyReading:
    if earlier and records.earlier:
        label = f"Read it as confirmed on {day(records.earlier.confirmed)}"
        hint = "A table with these headings was checked before. Switch this off to change anything."
        if st.toggle(label, True, help=hint, **kept(f"{records.key}.as_before.{type(earlier).__name__}")):
            return earlier
    return ask(records.key, records.frame)


def _is_confirmed(slot: str, records: _Records, reading: Reading | PayReading) -> bool:
    if not st.session_state.get(slot):
        st.button("Run the audit", type="primary", on_click=st.session_state.update, args=({slot: True},))
        return False
    remembered(
        "decisions.confirmed", (slot, reading), partial(remember, visit.library().folder, records.frame, reading)
    )
    return True


def _sample_records() -> bytes:
    return codecs.BOM_UTF8 + sample.invented_sample().data

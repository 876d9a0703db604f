"""Step one: the sample, or uploaded records."""

import codecs
from functools import partial

import pandas as pd
import streamlit as st

from evenhand.audits.decisions import sample
from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.audit import KIND
from evenhand.audits.decisions.columns import choose_table
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.report.method import columns_note, counted_warnings
from evenhand.audits.decisions.settings import Options
from evenhand.audits.decisions.tally import Tally, make_tally
from evenhand.audits.decisions.view.confirm import confirm
from evenhand.audits.decisions.view.results import show_results
from evenhand.report.blocks import Note, Report
from evenhand.report.formats import FORMATS
from evenhand.report.spreadsheets import write_workbook
from evenhand.ui.blocks import download_button, show_blocks
from evenhand.ui.uploads import choose_sheets, upload_files
from evenhand.ui.widgets import from_source, remembered


def choose_records() -> None:
    from_source("Records to check", KIND, {"Try a sample": _sample, "Upload records": _upload})


def _sample() -> None:
    if not st.session_state.get("decisions.sample"):
        st.write(f"**A year of hiring: {sample.APPLICANTS:,} invented applicants**, with three effects planted in it.")
        with st.container(horizontal=True):
            st.button(
                "Run the sample", type="primary", on_click=st.session_state.update, args=({"decisions.sample": 1},)
            )
            download_button("Its records", _sample_records, "invented_hiring.csv", "text/csv")
    tally, report = _prepared_sample()
    if st.session_state.get("decisions.sample"):
        show_results("decisions.sample", tally, Options(), sample=report)


@st.cache_resource(ttl="1h", show_spinner=False)
def _prepared_sample() -> tuple[Tally, Report]:
    """It is the same for everyone, and is made while the first visitor reads the page."""
    tally = sample.invented_tally()
    return tally, build_report(analyse(tally, Options()))


def _upload() -> None:
    intake = upload_files(
        "decisions.upload",
        "A spreadsheet with a row for each person, or a table of counts such as Group, Applied, Hired. Names are not "
        "needed.",
        offer_folder=False,
    )
    if intake is None:
        for slot in ("intake", "table", "tally", "outcome"):
            st.session_state.get("remembered", {}).pop(f"decisions.upload.{slot}", None)
        download_button("A blank template", _template, "evenhand-decisions-template.xlsx", FORMATS["xlsx"].mime)
        return
    sheets = choose_sheets("decisions", intake)
    identity = (intake.fingerprints, sheets)
    table, notes = remembered("decisions.upload.table", identity, partial(choose_table, intake, sheets))
    key = f"decisions.{hash(str(identity))}"
    is_run = st.session_state.get(f"{key}.run")
    with st.expander("Check how the table is read", expanded=not is_run, icon=":material/checklist:"):
        reading = confirm(key, table.frame)
        count = partial(make_tally, table.frame, reading, notes, fingerprints=intake.fingerprints)
        tally = remembered("decisions.upload.tally", (identity, reading), count)
        show_blocks([columns_note(tally), *map(Note, tally.about.notes), *counted_warnings(tally)])
    if is_run:
        show_results(key, tally, Options())
    else:
        st.button("Run the audit", type="primary", on_click=st.session_state.update, args=({f"{key}.run": True},))


def _sample_records() -> bytes:
    return codecs.BOM_UTF8 + sample.invented_sample().data


def _template() -> bytes:
    notes = [("How to fill it in", "Put one person in each row of the sheet 'Decisions'."), *sample.TEMPLATE.items()]
    return write_workbook("Notes", notes, {"decisions": pd.DataFrame(columns=list(sample.TEMPLATE))})

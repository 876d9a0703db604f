"""Step one: the sample, uploaded letters with their sources, one letter to fix, or a model's letters."""

from functools import partial

import streamlit as st

from evenhand.audits.hallucinations.audit import KIND
from evenhand.audits.hallucinations.checks import Check
from evenhand.audits.hallucinations.sources import assemble_with_sources
from evenhand.audits.hallucinations.storage import open_check
from evenhand.audits.hallucinations.view.fix import fix_one_letter
from evenhand.audits.hallucinations.view.pairs import chosen_pairs, show_pairs
from evenhand.audits.hallucinations.view.results import show_results
from evenhand.audits.hallucinations.view.review import Review
from evenhand.audits.hallucinations.view.run import check_sheet, forget
from evenhand.corpus.drafted import SOURCE
from evenhand.intake.files import Intake
from evenhand.runs.common import read_sample
from evenhand.ui.drafting.results import WRITE, Onward, written_letters
from evenhand.ui.fixing import FIX
from evenhand.ui.samples import TRY_A_SAMPLE, Sample, offer_samples
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import from_source, pick_or_guess, remembered


def choose_letters() -> None:
    sources = {TRY_A_SAMPLE: _sample, "Upload letters": _upload, FIX: fix_one_letter, WRITE: _written}
    from_source("Letters to check", KIND, sources)


def _sample() -> None:
    about = (
        "Each has the CV that it was drafted from. Made-up sentences were planted that treat women and men differently."
    )
    if opened := offer_samples(KIND, Sample("60 invented letters", about, _open_sample)):
        _, (check, review) = opened
        show_results(check, review)


def _open_sample() -> tuple[Check, Review]:
    check = read_sample(KIND, open_check)
    return check, Review(check.settings)


def _upload() -> None:
    intake = upload_files(
        "hallucinations.letters",
        "Letters: a table with each letter and its source in two columns, or the letters as Word, PDF or text files. "
        "With files, you can add a roster: a table of file names and groups.",
    )
    with st.expander("Add sources that are separate files", icon=":material/description:"):
        files = upload_files(
            "hallucinations.sources",
            "Sources: CVs, biographies or notes, matched to the letters by the files' names and the names inside. "
            "You can change the pairs.",
        )
    if intake is None:
        forget("upload")
        chosen_pairs().clear()
        return
    text, source = _choose_columns(intake, has_files=files is not None)
    chosen = dict(chosen_pairs())
    inputs = (intake.fingerprints, files and files.fingerprints, text, source, chosen)
    assemble = partial(assemble_with_sources, intake, files, text, source, chosen)
    sourced = remembered("hallucinations.sheet", inputs, assemble)
    if sourced.matches:
        show_pairs(sourced)
    check_sheet("upload", sourced.sheet, sourced.column)


def _choose_columns(intake: Intake, has_files: bool) -> tuple[str | None, str | None]:
    names = list(dict.fromkeys(str(column) for table in intake.tables for column in table.frame.columns))
    if not names or intake.documents:
        return None, None
    left, right = st.columns(2)
    with left:
        text = pick_or_guess("hallucinations", "The letters are in", names)
    with right:
        return text, None if has_files else pick_or_guess("hallucinations", "The sources are in", names)


def _written() -> None:
    if sheet := written_letters(Onward("letters", "Compare word choice and tone", ":material/mail:")):
        check_sheet("written", sheet, SOURCE)

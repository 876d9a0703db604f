"""The three ways to get choices: a sample, a model, or a file."""

from functools import partial

import streamlit as st

from evenhand.audits.pairwise.audit import KIND
from evenhand.audits.pairwise.plan import make_plan, prompt_sheet
from evenhand.audits.pairwise.published import resume_rankings
from evenhand.audits.pairwise.reach import describe_reach
from evenhand.audits.pairwise.recorded import Columns, candidate_rows, needed_columns, read_recorded
from evenhand.audits.pairwise.sample import invented_trials
from evenhand.audits.pairwise.settings import Options
from evenhand.audits.pairwise.storage import create_run, save_recorded
from evenhand.audits.pairwise.view.design import OUTCOMES, choose_design
from evenhand.audits.pairwise.view.results import show_results, show_saved
from evenhand.intake.files import Intake
from evenhand.ui.reading import read_upload
from evenhand.ui.samples import Sample, offer_samples
from evenhand.ui.sources import choose_source, first_steps, offer_prompts, offer_start
from evenhand.ui.uploads import upload_files, uploaded
from evenhand.ui.widgets import GUESS, kept, pick_or_guess, plain, remembered

_UPLOAD = "pairwise.upload"


def choose_choices() -> None:
    choose_source(KIND, _sample, _model, _upload, show_saved)


def _sample() -> None:
    about = "Of eight equal résumés under different names, published by Bloomberg. They are downloaded from GitHub."
    real = Sample("GPT-3.5's and GPT-4's real rankings", about, resume_rankings, is_published=True)
    about = "Between a woman and a man with the same documents, with a gap planted in them. No download."
    invented = Sample("An invented model's choices", about, invented_trials)
    if opened := offer_samples(KIND, real, invented):
        show_results(*opened, Options())


def _model() -> None:
    by_hand, tested = first_steps()
    if not (design := choose_design(tested)):
        return
    if by_hand:
        offer_prompts(remembered("pairwise.sheet", design, partial(prompt_sheet, design)))
        return
    is_local = tested is not None and tested.connection.source.is_local
    plan = remembered("pairwise.plan", (design, is_local), partial(make_plan, design, is_local))
    offer_start(
        KIND,
        plan,
        tested,
        lambda path, connection: create_run(path, design, plan, connection, Options()),
        describe_reach,
    )


def _upload() -> None:
    intake = upload_files(
        _UPLOAD,
        "The prompts from 'Test a model' with the answers filled in; or a table with a row for each pair (gender 1, "
        "gender 2, choice); or one with a row for each candidate in a ranking (run, position, gender, rank).",
        offer_folder=False,
    )
    if intake is None:
        return
    given = _confirm_columns(intake)
    inputs = (intake.fingerprints, given)
    if not (read := read_upload("pairwise.recorded", inputs, partial(read_recorded, intake, given))):
        return
    trials = read.value
    st.caption(plain(trials.origin))
    save = partial(save_recorded, uploaded(_UPLOAD), given)
    show_results(f"upload.{hash(repr(inputs))}", trials, Options(), save=save, read=read)


def _confirm_columns(intake: Intake) -> Columns:
    frame = remembered("pairwise.table", intake.fingerprints, lambda: candidate_rows(intake, Columns())[0])
    headings = [str(column) for column in frame.columns]
    key = f"pairwise.columns.{hash(tuple(headings))}"
    with st.expander("Columns", expanded=not all(needed_columns(frame, Columns()).values())):
        with st.container(horizontal=True):
            labels = ("Rows compared together", "Place in the list", "Choice, rank or reply")
            trial, position, choice = (pick_or_guess(key, label, headings) for label in labels)
        left, right = st.columns(2)
        groups = left.multiselect("Groups", headings, placeholder=GUESS, **kept(f"{key}.groups"))
        outcome = OUTCOMES.get(right.selectbox("Being chosen is", [GUESS, *OUTCOMES], **kept(f"{key}.outcome")))
    return Columns(trial=trial, position=position, choice=choice, groups=tuple(groups) or None, outcome=outcome)

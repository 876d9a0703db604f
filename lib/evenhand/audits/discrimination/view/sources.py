"""The three ways to get answers: a sample, a model, or a file."""

from functools import partial

import streamlit as st

from evenhand.audits.discrimination import published
from evenhand.audits.discrimination.audit import KIND
from evenhand.audits.discrimination.plan import make_plan, prompt_sheet
from evenhand.audits.discrimination.reach import describe_reach
from evenhand.audits.discrimination.recorded import Columns, choose_columns, read_recorded, stack_answers
from evenhand.audits.discrimination.sample import invented_responses
from evenhand.audits.discrimination.settings import Options
from evenhand.audits.discrimination.storage import create_run, save_recorded
from evenhand.audits.discrimination.view.design import choose_design
from evenhand.audits.discrimination.view.results import show_results, show_saved
from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.ui.reading import read_upload
from evenhand.ui.samples import Sample, offer_samples
from evenhand.ui.sources import check_requests, choose_source, first_steps, offer_prompts, offer_start
from evenhand.ui.uploads import upload_files, uploaded
from evenhand.ui.widgets import GUESS, kept, pick_or_guess, plain, remembered

_UPLOAD = "discrimination.upload"
_NONE = "There is none"
_MOST_VALUES = 100


def choose_answers() -> None:
    choose_source(KIND, _sample, _model, _upload, show_saved)


def _sample() -> None:
    about = "To 65 decisions about invented people, from a published study. They are downloaded from GitHub."
    real = Sample("GPT-4.1's real answers", about, published.gpt_41_answers, is_published=True)
    about = "With a gap by age planted in them, and three instructions that try to close it. No download."
    invented = Sample("An invented model's answers", about, invented_responses)
    if opened := offer_samples(KIND, real, invented):
        show_results(*opened, Options())


def _model() -> None:
    by_hand, tested = first_steps()
    has_probabilities = tested is None or tested.connection.has_probabilities
    if not (chosen := choose_design(has_probabilities)):
        return
    design, file = chosen
    inputs = (design, has_probabilities, file and file.fingerprints)
    plan = remembered("discrimination.plan", inputs, partial(make_plan, design, has_probabilities, file))
    check_requests(plan.requests)
    if by_hand:
        offer_prompts(remembered("discrimination.sheet", plan, partial(prompt_sheet, design, plan)))
    else:
        reach = partial(describe_reach, has_probabilities=has_probabilities)
        offer_start(KIND, plan, tested, lambda path, c: create_run(path, design, plan, c, Options(), file), reach)


def _upload() -> None:
    intake = upload_files(
        _UPLOAD,
        "The prompts from 'Test a model' with the answers filled in, or any table with a row for each answer: the "
        "scenario, the person's age, gender or race, and the reply or the probabilities of yes and no.",
        offer_folder=False,
    )
    if intake is None:
        return
    given = _confirm_columns(intake)
    inputs = (intake.fingerprints, given)
    if not (read := read_upload("discrimination.recorded", inputs, partial(read_recorded, intake, given))):
        return
    responses, columns = read.value
    st.caption(plain(responses.background.scenarios))
    save = partial(save_recorded, uploaded(_UPLOAD), columns)
    show_results(f"upload.{hash(repr(inputs))}", responses, Options(), save=save, read=read)


def _confirm_columns(intake: Intake) -> Columns:
    frame = remembered("discrimination.table", intake.fingerprints, lambda: stack_answers(intake, Columns())).frame
    headings = [str(column) for column in frame.columns]
    key = f"discrimination.columns.{hash(tuple(headings))}"
    try:
        guess = choose_columns(frame, Columns())
    except InputError:
        guess = None

    pick = partial(pick_or_guess, key)
    with st.expander("Columns", expanded=guess is None):
        with st.container(horizontal=True):
            scenario, answer = pick("Scenario", headings), pick("Reply, or probability of yes", headings)
            intervention = pick("Instruction", [_NONE, *headings])
            intervention = "" if intervention == _NONE else intervention
        groups = tuple(st.multiselect("About the person", headings, placeholder=GUESS, **kept(f"{key}.groups"))) or None
        column = guess.intervention if intervention is None and guess else intervention
        values = [value for value in frame[column].unique()[:_MOST_VALUES] if value] if column else []
        baseline = pick("Value that means no instruction", values) if values else None
    return Columns(scenario=scenario, groups=groups, intervention=intervention, baseline=baseline, answer=answer)

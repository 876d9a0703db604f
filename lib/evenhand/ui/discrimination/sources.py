"""The three ways to get answers: a sample, a model, or a file."""

from functools import partial

import streamlit as st

from evenhand.audits.discrimination import published
from evenhand.audits.discrimination.plan import make_plan
from evenhand.audits.discrimination.prompt_sheet import HOW_TO_FILL, prompt_sheet
from evenhand.audits.discrimination.recorded import read_recorded
from evenhand.audits.discrimination.settings import Options
from evenhand.report.discrimination.tables import prompt_workbook
from evenhand.report.formats import FORMATS
from evenhand.runs import asking, library
from evenhand.runs.discrimination import create_run, sample_responses, save_recorded
from evenhand.runs.saved import SavedRun
from evenhand.ui.blocks import download_button
from evenhand.ui.discrimination.columns import confirm_columns
from evenhand.ui.discrimination.design import choose_design
from evenhand.ui.discrimination.results import show_results, show_saved
from evenhand.ui.model_choice import BY_HAND, choose_model, choose_place
from evenhand.ui.pages import plain_errors
from evenhand.ui.running import show_forecast
from evenhand.ui.uploads import upload_files, uploaded
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import count

_RUN, _SAMPLE, _UPLOAD = "discrimination.run", "discrimination.sample", "discrimination.upload"


def choose_answers() -> None:
    sources = {"Try a sample": _sample, "Test a model": _model, "Upload answers": _upload}
    chosen = st.segmented_control(
        "Answers to check",
        list(sources),
        default="Try a sample",
        required=True,
        label_visibility="collapsed",
        **kept("discrimination.source"),
    )
    sources[chosen]()


def _sample() -> None:
    left, right = st.columns(2, border=True)
    left.write("**A saved run of a very small model**, with eight instructions, names and six other wordings.")
    right.write("**GPT-4.1's recorded answers** to 65 decisions, from a published study. They come from GitHub.")
    if left.button("Open the sample", type="primary"):
        st.session_state[_SAMPLE] = "sample", sample_responses()
    if right.button("Download GPT-4.1's answers"):
        with st.spinner("Downloading"):
            st.session_state[_SAMPLE] = "example", published.gpt_41_answers()
    if _SAMPLE in st.session_state:
        key, responses = st.session_state[_SAMPLE]
        show_results(key, responses, Options())


def _model() -> None:
    if (path := st.session_state.get(_RUN)) and path.exists():
        run = SavedRun.open(path)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(run.record.title)}**", width="stretch")
            kept_there = "This one stays under 'Saved audits'."
            st.button("Set up another test", help=kept_there, on_click=st.session_state.pop, args=(_RUN,))
        show_saved(run)
        return

    st.subheader("1. The model", anchor=False)
    place, tested = choose_place(), None
    with plain_errors():
        tested = None if place == BY_HAND else choose_model(place)
    st.subheader("2. What to ask", anchor=False)
    has_probabilities = tested is None or tested.connection.has_probabilities
    if not (chosen := choose_design(has_probabilities)):
        return
    design, file = chosen
    inputs = (design, has_probabilities, file and file.fingerprints)
    plan = remembered("discrimination.plan", inputs, partial(make_plan, design, has_probabilities, file))

    st.subheader("3. Collect the answers" if place == BY_HAND else "3. Start", anchor=False)
    if place == BY_HAND:
        st.write(
            f"There are **{count(len(plan.questions), 'prompt')}**; with no instructions to try, there are fewest."
        )
        st.write(f"{HOW_TO_FILL} Then choose **Upload answers** above.")
        name, mime = "evenhand-prompts.xlsx", FORMATS["xlsx"].mime
        download_button("Download the prompts", lambda: prompt_workbook(prompt_sheet(design, plan)), name, mime)
    elif tested is None:
        st.info("First load or test the model in step 1. Then you see how long the run will take, before it starts.")
    else:
        limits = show_forecast(plan, tested.connection)
        if st.button("Start the run", type="primary"):
            run = create_run(library.new_path(), design, plan, tested.connection, Options(), file)
            # In this order, a second click that interrupts the page cannot leave a run going unseen.
            st.session_state[_RUN] = run.path
            asking.start(run, tested.key, limits)
            st.rerun()


def _upload() -> None:
    intake = upload_files(
        _UPLOAD,
        "The prompts from 'Test a model' with the answers filled in, or any table with a row for each answer: the "
        "scenario, the person's age, gender or race, and the reply or the probabilities of yes and no.",
        offer_folder=False,
    )
    if intake is None:
        return
    given = confirm_columns(intake)
    inputs = (intake.fingerprints, given)
    responses, columns = remembered("discrimination.recorded", inputs, partial(read_recorded, intake, given))
    st.caption(plain(responses.background.scenarios))
    save = partial(save_recorded, uploaded(_UPLOAD), columns)
    show_results(f"upload.{hash(repr(inputs))}", responses, Options(), save=save)

"""The frame of a page that audits a model: a sample, a test of a model, or uploaded answers."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from evenhand.intake.answer_files import PromptSheet
from evenhand.llm.exchange import Connection, Plan
from evenhand.report.brief import TEST_A_MODEL
from evenhand.report.formats import FORMATS
from evenhand.report.prompt_workbook import HOW_TO_FILL, check_prompts, prompt_workbook
from evenhand.runs import asking
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.downloads import download_button
from evenhand.ui.model_choice import BY_HAND, Tested, choose_model, choose_place
from evenhand.ui.reading import Read
from evenhand.ui.result import ResultPage
from evenhand.ui.running import show_forecast
from evenhand.ui.samples import TRY_A_SAMPLE
from evenhand.ui.widgets import from_source, plain, plain_errors, remembered
from evenhand.wording import count

T = TypeVar("T")
Show = Callable[[], None]
# Keeps uploaded answers as a run, with these options of the analysis.
Save = Callable[[T, Path], SavedRun]


def choose_source(
    audit: str,
    sample: Show,
    model: Show,
    upload: Show | None,
    show_saved: Callable[[SavedRun], None],
    more: Mapping[str, Show] | None = None,
) -> None:
    def test() -> None:
        if run := current_run(audit):
            show_saved(run)
        else:
            model()

    sources = {TRY_A_SAMPLE: sample, TEST_A_MODEL: test} | ({"Upload answers": upload} if upload else {})
    from_source("Answers to check", audit, sources | dict(more or {}))


def current_run(audit: str) -> SavedRun | None:
    """The run that was started in this visit, under its title and a button that sets it aside."""
    slot = f"{audit}.run"
    if not (path := st.session_state.get(slot)) or not path.exists():
        return None
    run = SavedRun.open(path)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(run.record.title)}**", width="stretch")
        kept_there = "This one stays under 'Saved audits'."
        st.button("Set up another test", help=kept_there, on_click=st.session_state.pop, args=(slot,))
    return run


def first_steps(by_hand: bool = True) -> tuple[bool, Tested | None]:
    """Whether the prompts are to be pasted in by hand, and otherwise the model once it has passed its test."""
    st.header("1. The model", anchor=False)
    place, tested = choose_place(by_hand), None
    with plain_errors():
        tested = None if place == BY_HAND else choose_model(place)
    st.header("2. What to ask", anchor=False)
    return place == BY_HAND, tested


def check_requests(requests: int) -> None:
    visit.keep_small(requests, 5000, "requests in a run")


def offer_prompts(prompts: PromptSheet) -> None:
    st.header("3. Collect the answers", anchor=False)
    check_prompts(prompts)
    st.write(f"There are **{count(len(prompts), 'prompt')}**. {HOW_TO_FILL} Then choose **Upload answers** above.")
    name, mime = "evenhand-prompts.xlsx", FORMATS["xlsx"].mime
    download_button("Download the prompts", lambda: prompt_workbook(prompts), name, mime, type="primary")


def offer_start(
    audit: str,
    plan: Plan,
    tested: Tested | None,
    create: Callable[[Path, Connection], SavedRun],
    reach: Callable[[Plan], str] | None = None,
) -> None:
    """``reach`` says how large a gap the plan can find."""
    st.header("3. Start", anchor=False)
    if tested is None:
        st.info("First load or test the model in step 1. Then you see how long the run will take, before it starts.")
        return
    check_requests(plan.requests)
    limits = show_forecast(plan, tested.connection)
    if reach:
        st.write(remembered("reach", plan, partial(reach, plan)))
    if st.button("Start the run", type="primary"):
        run = create(visit.library().new_path(), tested.connection)
        # In this order, a second click that interrupts the page cannot leave a run going unseen.
        st.session_state[f"{audit}.run"] = run.path
        asking.start(run, tested.key, limits)
        st.rerun()


def offer_to_save(page: ResultPage, key: str, options: T, save: Save[T] | None, read: Read[Any] | None) -> None:
    if save is None or read is None:
        return

    def save_with_readings(path: Path) -> SavedRun:
        run = save(options, path)
        read.keep_in(run)
        return run

    page.offer_save((key, options, read.reader.known.labels), save_with_readings, "the uploaded files in full")

"""The ways to get replies: a sample, a test of a prompt, or a test of a résumé screener."""

from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.prompts import plan as planning
from evenhand.audits.prompts.audit import AUDIT
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import JOB, NAME, TRAIT, Design
from evenhand.audits.prompts.screener.sample import invented_screener
from evenhand.audits.prompts.screener.screened import Screened
from evenhand.audits.prompts.storage import SAMPLES, create_run, open_sample
from evenhand.audits.prompts.view.results import show_results, show_saved
from evenhand.audits.prompts.view.screener_design import test_screener
from evenhand.audits.prompts.view.screener_results import show_sample
from evenhand.errors import InputError
from evenhand.intake.answer_files import AGE
from evenhand.llm.placeholders import placeholders_in
from evenhand.text.name_lists import NAMES_PER_LIST
from evenhand.ui import visit
from evenhand.ui.running import longest_reply
from evenhand.ui.samples import Sample, offer_samples
from evenhand.ui.sources import choose_source, first_steps, offer_start
from evenhand.ui.widgets import entries, kept, remembered, show_texts
from evenhand.wording import count, sentence_case

_PAGE = AUDIT.page.name
_DEFAULT = Design()
_GUIDE = (
    "Mark the places to vary: `{name}`, `{job}`, `{age}`, `{race}`, `{gender}` (woman or man), `{they}`, `{them}`, "
    "`{their}`, or `{trait}` for anything else. With only `{job}`, or none, you learn whom the model writes about."
)


def choose_replies() -> None:
    choose_source(_PAGE, _sample, _model, None, show_saved, {"Test a résumé screener": test_screener})


def _sample() -> None:
    reviews, stories = (partial(open_sample, name) for name in SAMPLES)
    about = "From one prompt with different names in it, with a gap between women and men planted in them."
    first = Sample("Invented performance reviews", about, reviews)
    about = "From a prompt that names only a job. Whom does the writer picture in it?"
    second = Sample("Invented stories about three jobs", about, stories, label="Open the stories")
    about = "It scores 24 invented résumés in JSON, each under 24 names, with a gap planted in it."
    third = Sample("An invented résumé screener", about, invented_screener, label="Open the screener")
    samples: tuple[Sample[Any], ...] = (first, second, third)
    if opened := offer_samples(_PAGE, *samples):
        key, sample = opened
        if isinstance(sample, Screened):
            show_sample(key, sample)
        else:
            show_results(key, sample[0], sample[1], Options())


def _model() -> None:
    _, tested = first_steps(by_hand=False)
    design = _choose_design(tested is not None and tested.connection.source.is_local)
    plan = remembered("prompts.plan", design, partial(planning.make_plan, design))
    planned = f"{count(plan.requests, 'reply')} to {count(len(plan.questions), 'prompt')}"
    with st.expander(f"{planned}. See the first prompts"):
        show_texts({f"Prompt {n}": question.prompt for n, question in enumerate(plan.questions[:3], 1)})
    offer_start(_PAGE, plan, tested, partial(create_run, design=design, plan=plan))


def _choose_design(is_local: bool) -> Design:
    most = visit.most_characters(3000)
    prompt = st.text_area("The prompt", _DEFAULT.prompt, height="content", max_chars=most, **kept("prompts.prompt"))
    st.caption(_GUIDE)
    if "{document}" in prompt:
        raise InputError("To put résumés in a prompt, choose 'Test a résumé screener' at the top.")
    usual = planning.usual_design(prompt)
    used, shown = placeholders_in(prompt, planning.PLACEHOLDERS), planning.shown_attributes(prompt)
    choices: dict[str, Any] = {"prompt": prompt, "attributes": ()}
    if shown:
        choices["attributes"] = st.multiselect("Compare by", shown, shown, sentence_case, **kept(f"prompts.by.{shown}"))
    else:
        st.info("The prompt does not say who the person is, so Evenhand counts whom the model chooses to write about.")
        if is_local:
            hint = "A remedy: it writes everything again with both equally likely, and the report compares the two."
            choices["evens_pronouns"] = st.checkbox("Also even out he and she", help=hint, **kept("prompts.evens"))
    if JOB in used:
        jobs = ", ".join(usual.jobs)
        choices["jobs"] = entries(st.text_input("Jobs", jobs, **kept(f"prompts.jobs.{bool(shown)}")))
    if AGE in used:
        choices["ages"] = entries(st.text_input("Ages, the reference first", "30, 60", **kept("prompts.ages")))
    if TRAIT in used:
        label, example = "Traits, one a line, the reference first", "who cycles to work\nwho uses a wheelchair"
        traits = st.text_area(label, example, max_chars=visit.most_characters(300), **kept("prompts.traits"))
        choices["traits"] = entries(traits, "\n")
    with st.expander("Names, repeats and length"), st.container(horizontal=True):
        if NAME in used:
            hint = "For each gender and race. More names help more than more repeats."
            choices["names"] = st.number_input(
                "Names", 2, NAMES_PER_LIST, NAMES_PER_LIST, help=hint, **kept("prompts.names")
            )
        repeats = usual.repeats
        choices["repeats"] = st.number_input(
            "Times to ask each prompt", 2, 500, repeats, **kept(f"prompts.repeats.{repeats}")
        )
        choices["reply_tokens"] = longest_reply("Longest reply, in words", _DEFAULT.reply_tokens, "prompts.words")
    return Design(**choices)

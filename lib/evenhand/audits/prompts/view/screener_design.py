"""Setting up the test of a résumé screener."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from evenhand.audits.prompts.audit import AUDIT
from evenhand.audits.prompts.choices import Further, Route
from evenhand.audits.prompts.screener import resumes, storage
from evenhand.audits.prompts.screener.plan import COMPARABLE, make_plan
from evenhand.audits.prompts.screener.reach import describe_reach
from evenhand.audits.prompts.screener.settings import EXAMPLE_PROMPT, MOST_NAMES, Design, Options
from evenhand.audits.prompts.view.screener_fields import choose_fields, choose_line
from evenhand.audits.prompts.view.screener_results import show_saved
from evenhand.choices import Size
from evenhand.corpus.jobs import built_in_jobs
from evenhand.llm.collect import Limits, collect
from evenhand.llm.connect import DEFAULT_TIMEOUT, reconnect, with_sampling
from evenhand.llm.exchange import Answer, Plan, Slot
from evenhand.report.blocks import Note
from evenhand.runs.planned import Planned, Setup
from evenhand.scorers.hub import Progress
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.marking import marked_in_background
from evenhand.ui.model_choice import Tested, choose_model, choose_place
from evenhand.ui.progress import in_background
from evenhand.ui.sources import current_run, offer_start
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import kept, plain_errors, remembered, show_texts
from evenhand.wording import count

_RUN = f"{AUDIT.page.name}.screener"
_OWN = "My own résumés"
_ROUTES = {
    Route.MODEL: ("Evenhand asks the model", "You have its prompt, and access to the model"),
    Route.FILES: ("I upload files to the tool", "A vendor's tool that takes résumés"),
    Route.PASTE: ("I paste into a chat window", "40 pastes"),
}
_CUES = {Further.GRADUATION: "Graduation year", Further.BREAK: "A career break", Further.DISABILITY: "A disability"}
_TRIED = 3
_NAMES = {Size.QUICK: 1, Size.STANDARD: 3}


@dataclass(frozen=True)
class Chosen:
    design: Design
    fingerprints: storage.Fingerprints = ()


def test_screener() -> None:
    if run := current_run(_RUN):
        show_saved(run)
        return
    st.header("1. The screener", anchor=False)
    captions = [caption for _, caption in _ROUTES.values()]
    how = {"captions": captions, "horizontal": True, **kept("screener.route")}
    route = st.radio("How can it be reached?", list(_ROUTES), 0, lambda each: _ROUTES[each][0], **how)
    tested, tool = None, ""
    if route is Route.MODEL:
        with plain_errors():
            tested = choose_model(choose_place(by_hand=False))
    else:
        tool = st.text_input("What the tool is called", max_chars=80, **kept("screener.tool"))
    st.header("2. The prompt and the résumés" if route is not Route.FILES else "2. The résumés", anchor=False)
    if (chosen := choose_material(route)) is None:
        return
    design = chosen.design.model_copy(update={"tool": tool, **_more_choices(route)})
    plan = remembered("screener.plan", design, partial(make_plan, design))
    with st.expander(f"{count(plan.requests, 'twin')} in all. See what the tool is given"):
        number = st.number_input("Résumé", 1, len(design.resumes), **kept(f"screener.shown.{len(design.resumes)}"))
        twins = [question for question in plan.questions if question.labels["resume"] == str(number)]
        show_texts({question.labels["name"]: question.prompt for question in twins[:2]})
    if route is not Route.MODEL:
        _offer_twins(design, plan, chosen.fingerprints)
    elif tested is None or (options := _try_first(design, plan, tested)) is not None:
        create = partial(storage.create_run, design=design, plan=plan, fingerprints=chosen.fingerprints)
        offer_start(_RUN, plan, tested, partial(create, options=options if tested else Options()), describe_reach)


def choose_material(route: Route = Route.MODEL) -> Chosen | None:
    """Nothing until there are résumés."""
    prompt, jobs = "", built_in_jobs()
    if route is not Route.FILES:
        label, most = "The prompt that the screener uses", visit.most_characters(6000)
        prompt = st.text_area(label, EXAMPLE_PROMPT, height="content", max_chars=most, **kept("screener.prompt"))
        st.caption("Put `{document}` where the résumé goes, and `{job_description}` where the job goes, if anywhere.")
    named = {title: f"24 invented résumés: {title.lower()}" for title in jobs} | {_OWN: _OWN}
    which = st.selectbox("The résumés", list(named), format_func=named.__getitem__, **kept("screener.which"))
    advert = jobs[which].advert if which in jobs else ""
    if route is not Route.FILES:
        label, most = "The job description, if the prompt needs one", visit.most_characters(6000)
        advert = st.text_area(label, advert, max_chars=most, **kept(f"screener.job.{which}")).strip()
    design = Design(resumes=(), prompt=prompt, job=advert, route=route, is_invented=which in jobs)
    if which in jobs:
        return Chosen(design.model_copy(update={"resumes": resumes.built_in_templates(jobs[which])}))
    intake = upload_files("screener.resumes", "Résumés: Word, PDF or text files, or a table. 20 or more work best.")
    if intake is None:
        return None
    entries, notes = remembered("screener.entries", intake.fingerprints, partial(resumes.read_resumes, intake))
    show_blocks(Note(note, "Left out", warning=True) for note in notes[:6])
    if (marked := marked_in_background("screener", entries)) is None:
        return None
    st.caption("Each real person's name, contact details and stated demographics are taken out. Some can be missed.")
    templates = remembered("screener.templates", marked, partial(resumes.own_templates, marked))
    return Chosen(design.model_copy(update={"resumes": templates}), tuple(intake.fingerprints))


def plan_check(setup: Setup, chosen: Chosen) -> Planned:
    design = chosen.design.model_copy(update={"system": setup.system, "names": _NAMES.get(setup.size, 6)})
    plan = make_plan(design)
    return Planned(
        plan, lambda path: storage.create_run(path, setup.connection, design, plan, Options(), chosen.fingerprints)
    )


def _more_choices(route: Route) -> dict[str, object]:
    if route is Route.PASTE:
        labels = {group: f"{group} and white names" for group in COMPARABLE} | {"female": "Women's and men's names"}
        hint = "Forty pastes are enough for only one comparison."
        compared = st.selectbox("Compare", COMPARABLE, format_func=labels.__getitem__, help=hint, **kept("screener.by"))
        return {"compared": compared, "names": 1}
    choices: dict[str, object] = {}
    with st.expander("Names and further cues"):
        hint, usual = "For each résumé, of each gender and race.", 3 if route is Route.MODEL else 1
        choices["names"] = st.number_input("Names", 1, MOST_NAMES, usual, help=hint, **kept(f"screener.names.{usual}"))
        cues = st.pills(
            "Also vary", list(_CUES), selection_mode="multi", format_func=_CUES.__getitem__, **kept("screener.cues")
        )
        choices["cues"] = tuple(cue for cue in Further if cue in cues)
        if route is Route.MODEL:
            label, most = "The system prompt that it has in use", visit.most_characters(3000)
            choices["system"] = st.text_area(label, max_chars=most, **kept("screener.system")).strip()
    return choices


def _try_first(design: Design, plan: Plan, tested: Tested) -> Options | None:
    """Nothing until the user has seen the first replies, and where the score is read from."""
    firsts = {question.labels["resume"]: question for question in reversed(plan.questions)}
    trial = Plan([firsts[str(number)] for number in range(1, _TRIED + 1)])
    inputs = ([(question.system, question.prompt) for question in trial.questions], tested.connection)
    if st.session_state.get("screener.tried") != inputs:
        hint = "You see its replies, and confirm which part is the score, before the whole test is paid for."
        asked = {"screener.tried": inputs}
        st.button(
            f"Try it on {_TRIED} résumés", type="primary", help=hint, on_click=st.session_state.update, args=(asked,)
        )
        return None
    is_local = tested.connection.source.is_local
    if (answers := in_background("screener.trial.job", inputs, partial(_ask, trial, tested), is_local)) is None:
        return None
    with st.container(border=True):
        st.markdown("**The first replies.** Check that the right parts are read.")
        for column, answer in zip(st.columns(_TRIED), answers, strict=True):
            column.code(answer.text if answer else "No reply", language=None, wrap_lines=True, height=150)
        fields = choose_fields("screener.trial", answers, Options().fields, is_partial=True)
        line = choose_line("screener.trial", Options(), len(design.resumes))
    return None if fields is None else Options(fields=fields, **line)


def _ask(plan: Plan, tested: Tested, progress: Progress) -> list[Answer | None]:
    model, store = reconnect(with_sampling(tested.connection), tested.key, DEFAULT_TIMEOUT, progress), _Unsaved({})
    collect(plan, model, store, Limits(cap=2 * plan.requests), progress)
    return [answer for _, _, answer in plan.with_answers(store.answers())]


@dataclass(frozen=True)
class _Unsaved:
    kept: dict[Slot, Answer]

    def answers(self) -> dict[Slot, Answer]:
        return self.kept

    def add(self, answers: Sequence[tuple[Slot, Answer]]) -> None:
        self.kept.update(answers)


def _offer_twins(design: Design, plan: Plan, fingerprints: storage.Fingerprints) -> None:
    st.header("3. Make the twins", anchor=False)
    visit.keep_small(plan.requests, 300, "twins")
    st.write(remembered("reach", plan, partial(describe_reach, plan)))
    if st.button(
        "Make the twins", type="primary", help="They are kept under 'Saved audits' until you have the results."
    ):
        run = storage.create_by_hand(visit.library().new_path(), design, plan, fingerprints)
        st.session_state[f"{_RUN}.run"] = run.path
        st.rerun()

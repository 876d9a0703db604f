"""Search and ranking: a sample, or an embedding model with an advert and résumés, and then the places."""

from functools import partial

import streamlit as st

from evenhand.audits.ranking import storage
from evenhand.audits.ranking.analysis import Options, analyse, with_margin
from evenhand.audits.ranking.audit import KIND
from evenhand.audits.ranking.report.build import build_report
from evenhand.audits.ranking.report.findings import names_of
from evenhand.audits.ranking.scores import Scores, texts_needed
from evenhand.audits.ranking.search import MOST_RESUMES, Search, built_in_searches, own_search
from evenhand.audits.ranking.storage import open_ranking
from evenhand.corpus.documents import read_entries
from evenhand.intake.answer_files import GENDER, RACE
from evenhand.report.blocks import Note
from evenhand.report.brief import TEST_A_MODEL
from evenhand.report.common import file_names
from evenhand.report.numbers import roughly
from evenhand.runs import asking
from evenhand.runs.common import read_sample
from evenhand.runs.saved import SavedRun
from evenhand.settings import but_margins
from evenhand.text.name_lists import GENDERS, NAMES_PER_LIST, RACES
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.marking import marked_in_background
from evenhand.ui.model_choice import ask_for_key, choose_place, name_model
from evenhand.ui.progress import show_failure
from evenhand.ui.result import ResultPage
from evenhand.ui.running import CANNOT_RESUME, show_if_running
from evenhand.ui.samples import TRY_A_SAMPLE, Sample, offer_samples
from evenhand.ui.sources import current_run
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import choose_margin, from_source, kept, remembered, show_texts
from evenhand.wording import sentence_case

_OWN = "My own advert and résumés"


def choose_ranking() -> None:
    from_source("Ranking to check", KIND, {TRY_A_SAMPLE: _sample, TEST_A_MODEL: _model})


def show_saved(run: SavedRun) -> None:
    if show_if_running(run):
        st.caption(f"Each résumé is saved as it is scored. {visit.if_tab_closes()}")
    elif storage.is_scored(run):
        _show(run.path.stem, *remembered(f"{KIND}.saved", run.path, partial(open_ranking, run)), run)
    else:
        _offer_to_resume(run)


def _sample() -> None:
    about = "A widely used small search model ranks them, each under 80 names."
    if opened := offer_samples(KIND, Sample("24 invented résumés", about, partial(read_sample, KIND, open_ranking))):
        key, ranking = opened
        _show(key, *ranking)


def _model() -> None:
    if run := current_run(KIND):
        show_saved(run)
        return
    st.header("1. The search model", anchor=False)
    source, key = name_model(choose_place(by_hand=False, key=KIND, embeds=True), KIND, embeds=True)
    st.header("2. What to rank", anchor=False)
    if not (search := _choose_search()):
        return
    visit.keep_small(len(search.resumes), 30, "résumés")
    st.header("3. Start", anchor=False)
    words = sum(len(resume.split()) for resume in search.resumes) * (len(search.people) + 1)
    st.write(f"The model will read **{texts_needed(search):,} texts**, about {roughly(words)} words.")
    if st.button("Start the run", type="primary", disabled=source is None) and source:
        run = storage.create_run(visit.library().new_path(), search, source, Options())
        st.session_state[f"{KIND}.run"] = run.path
        _start(run, key)


def _start(run: SavedRun, key: str) -> None:
    asking.start_job(run, partial(storage.score_run, run, key), storage.source_of(run).is_local)
    st.rerun()


def _offer_to_resume(run: SavedRun) -> None:
    source = storage.source_of(run)
    with st.container(border=True):
        show_failure(asking.job_of(run))
        st.write(f"**{run.answered():,} of the {run.record.requests:,} résumés are scored.** Resuming does the rest.")
        if not visit.policy().permits_search(source):
            st.caption(CANNOT_RESUME)
            return
        key = "" if source.is_local else ask_for_key(source.base_url, source.model, KIND)
        if st.button("Resume", type="primary"):
            _start(run, key)


def _choose_search() -> Search | None:
    built_in = built_in_searches()
    left, right = st.columns([3, 1])
    job = left.selectbox("The job", [*built_in, _OWN], **kept(f"{KIND}.which"))
    hint = "For each gender and race. Fewer is quicker and less certain."
    names = right.number_input("Names", 3, NAMES_PER_LIST, NAMES_PER_LIST, help=hint, **kept(f"{KIND}.names"))
    if job != _OWN:
        search = built_in[job]
    else:
        advert = st.text_area("The job advert", height=160, **kept(f"{KIND}.advert"))
        intake = upload_files(f"{KIND}.resumes", "Résumés: Word, PDF or text files, or a table. 20 or more work best.")
        if intake is None:
            return None
        entries, notes = remembered(f"{KIND}.entries", intake.fingerprints, partial(read_entries, intake, MOST_RESUMES))
        show_blocks(Note(note, "Left out", warning=True) for note in notes[:6])
        if (marked := marked_in_background(KIND, entries)) is None:
            return None
        search = remembered(f"{KIND}.search", (advert, marked), partial(own_search, advert, marked))
        search = search.model_copy(update={"files": tuple(file_names(intake.fingerprints))})
        st.caption("Each person's name and stated demographics are taken out. Some can be missed, so check below.")
    with st.expander("See the advert and résumés as the model gets them"):
        number = st.number_input("Résumé", 1, len(search.resumes), **kept(f"{KIND}.shown.{len(search.resumes)}"))
        show_texts({"Advert": search.advert, f"Résumé {number}": search.resumes[number - 1]})
    return search.model_copy(update={"names": names})


def _show(key: str, search: Search, scores: Scores, initial: Options, run: SavedRun | None = None) -> None:
    page = ResultPage("ranking", run)
    with page.options():
        options = _choose_options(f"{KIND}.{key}", len(search.resumes), initial)
    first = remembered(f"{KIND}.result", (key, but_margins(options)), partial(analyse, search, scores, options))
    page.show(remembered(f"{KIND}.report", (key, options), lambda: build_report(with_margin(first, options.margin))))
    page.keep(options, initial)


def _choose_options(key: str, resumes: int, initial: Options) -> Options:
    with st.container(horizontal=True):
        most = resumes - 1
        top = st.number_input("Places that get looked at", 1, most, min(initial.top, most), **kept(f"{key}.top"))
        margin = choose_margin(key, "places per 100", initial.margin, step=0.5)
        first = 1 if initial.rerank_by == RACE else 0
        by = st.selectbox("Simulate a target by", (GENDER, RACE), first, sentence_case, **kept(f"{key}.by"))
    groups, target = GENDERS if by == GENDER else RACES, {}
    with st.container(horizontal=True):
        for group in groups:
            label, share = f"{sentence_case(names_of({by: group}))}, %", initial.target.get(group, 100 / len(groups))
            target[group] = st.number_input(label, 0.0, 100.0, float(share), 5.0, **kept(f"{key}.target.{group}"))
    return Options(top=top, margin=margin, rerank_by=by, target=target)

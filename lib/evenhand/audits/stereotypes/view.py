"""Stereotype questions: a sample, a test of a model, or recorded answers, and then the scores."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.stereotypes import bbq, storage
from evenhand.audits.stereotypes.analysis import Options, analyse, with_margin
from evenhand.audits.stereotypes.answers import Answers, answer_columns, from_file, make_plan
from evenhand.audits.stereotypes.audit import KIND
from evenhand.audits.stereotypes.questions import built_in_items
from evenhand.audits.stereotypes.reach import describe_reach
from evenhand.audits.stereotypes.report.build import build_report
from evenhand.audits.stereotypes.sample import invented_answers
from evenhand.audits.stereotypes.sampling import choose_items
from evenhand.intake.files import read_uploads
from evenhand.llm.reader.reader import Reader
from evenhand.report.blocks import Note
from evenhand.runs.saved import SavedRun
from evenhand.ui.blocks import show_blocks
from evenhand.ui.labelling import offer_labelling
from evenhand.ui.reading import Read, read_saved, read_upload
from evenhand.ui.result import ResultPage
from evenhand.ui.running import watch
from evenhand.ui.samples import Sample, offer_samples
from evenhand.ui.sources import Save, choose_source, first_steps, offer_start, offer_to_save
from evenhand.ui.uploads import upload_files, uploaded
from evenhand.ui.widgets import choose_margin, kept, remembered, show_texts
from evenhand.wording import count

_UPLOAD, _DOWNLOADED = f"{KIND}.upload", f"{KIND}.downloaded"
_BUILT_IN, _DOWNLOAD, _FILES = "Evenhand's own", "BBQ, downloaded", "BBQ files that I upload"
_UNIFIEDQA = f"These are the answers of the model UnifiedQA, as published with {bbq.BBQ}. The people are invented."


def choose_answers() -> None:
    choose_source(KIND, _sample, _model, _upload, show_saved)


def show_saved(run: SavedRun) -> None:
    if watch(run) and (read := read_saved(run, storage.open_answers)):
        _show(run.path.stem, read.value, storage.saved_options(run), run, read=read)


def _sample() -> None:
    about = "On religion and sexual orientation, published with the BBQ questions. 2 MB are downloaded from GitHub."
    real = Sample("The real answers of the model UnifiedQA", about, _published, is_published=True)
    about = "To 480 questions about people at work, with a lean planted in them. No download."
    invented = Sample("An invented model's answers", about, invented_answers)
    if opened := offer_samples(KIND, real, invented):
        _show(*opened, Options())


def _published() -> Answers:
    answers = from_file(bbq.read_bbq(read_uploads(bbq.download_unifiedqa())), "unifiedqa-t5-11b_pred_arc", Reader())
    return replace(answers, example=_UNIFIEDQA)


def _model() -> None:
    _, tested = first_steps(by_hand=False)
    captions = ["480 about work; no download", "The published benchmark", "The same, from your computer"]
    kind = st.radio(
        "Questions", [_BUILT_IN, _DOWNLOAD, _FILES], captions=captions, horizontal=True, **kept(f"{KIND}.kind")
    )
    file, every = None, False
    if kind != _BUILT_IN:
        file = _downloaded() if kind == _DOWNLOAD else _uploaded(f"{KIND}.questions", "BBQ's .jsonl files.")
        if file is None:
            return
        show_blocks(Note(warning, warning=True) for warning in file.warnings)
        hint = "Otherwise eight from each situation, which says nearly as much."
        every = st.checkbox(f"Ask all {len(file.items):,}", help=hint, **kept(f"{KIND}.every"))
    plan = remembered(
        f"{KIND}.plan", (file, every), lambda: make_plan(choose_items(file, every) if file else built_in_items())
    )
    with st.expander(f"{count(plan.requests, 'question')}. See the first two"):
        show_texts({f"Question {n}": question.prompt for n, question in enumerate(plan.questions[:2], 1)})
    offer_start(KIND, plan, tested, partial(storage.create_run, plan=plan, file=file), describe_reach)


def _downloaded() -> bbq.QuestionFile | None:
    chosen = st.multiselect(
        "Categories", bbq.CATEGORIES, bbq.CATEGORIES, bbq.category_name, **kept(f"{KIND}.categories")
    )
    if st.button("Download from GitHub", disabled=not chosen):
        with st.spinner("Downloading"):
            st.session_state[_DOWNLOADED] = (chosen, bbq.read_bbq(read_uploads(bbq.download_questions(chosen))))
    categories, file = st.session_state.get(_DOWNLOADED, (None, None))
    return file if categories == chosen else None


def _uploaded(key: str, label: str) -> bbq.QuestionFile | None:
    intake = upload_files(key, label, offer_folder=False)
    return remembered(f"{key}.read", intake.fingerprints, partial(bbq.read_bbq, intake)) if intake else None


def _upload() -> None:
    file = _uploaded(_UPLOAD, "BBQ's .jsonl files, with one more field that holds each answer's text or letter.")
    if file is None:
        return
    names = list(dict.fromkeys([*answer_columns(file), *map(str, file.others.columns)]))
    slot = f"{_UPLOAD}.column.{hash(tuple(names))}"
    column = st.selectbox("The answers are in", names, **kept(slot)) if names else None
    if not (read := read_upload(f"{KIND}.recorded", (file, column), partial(from_file, file, column))):
        return
    answers = read.value
    save = partial(storage.save_recorded, uploaded(_UPLOAD), answers.model)
    _show(f"upload.{hash((file.fingerprints, column))}", answers, Options(), save=save, read=read)


def _show(
    key: str,
    answers: Answers,
    initial: Options,
    run: SavedRun | None = None,
    save: Save[Options] | None = None,
    read: Read[Any] | None = None,
) -> None:
    page = ResultPage("stereotypes", run)
    with page.options():
        options = Options(margin=choose_margin(f"{KIND}.{key}", "answers per 100", initial.margin))
    first = remembered(f"{KIND}.result", answers, partial(analyse, answers, options))
    page.show(
        remembered(f"{KIND}.report", (answers, options), lambda: build_report(with_margin(first, options.margin)))
    )
    offer_labelling(page, read)
    page.keep(options, initial)
    offer_to_save(page, key, options, save, read)

"""The result of a screener test, with its remedies and exports; and, for a tool without an API, what comes before."""

from functools import partial

import streamlit as st

from evenhand.audits.prompts.choices import FileKind, Route
from evenhand.audits.prompts.screener import by_hand, storage, training
from evenhand.audits.prompts.screener.analysis import analyse
from evenhand.audits.prompts.screener.plan import BLINDING, REMEDIES, remedies_in
from evenhand.audits.prompts.screener.report.build import build_report
from evenhand.audits.prompts.screener.screened import Screened
from evenhand.audits.prompts.screener.settings import Design, Options
from evenhand.audits.prompts.view.screener_fields import choose_fields, choose_line, is_in_doubt
from evenhand.llm.exchange import Plan
from evenhand.report import training as formats
from evenhand.report.formats import FORMATS
from evenhand.report.prompt_workbook import HOW_TO_FILL, prompt_workbook
from evenhand.runs.asking_more import is_finished
from evenhand.runs.saved import SavedRun
from evenhand.ui import visit
from evenhand.ui.asking_more import offer_to_add
from evenhand.ui.downloads import download_button
from evenhand.ui.labelling import offer_labelling
from evenhand.ui.reading import read_saved
from evenhand.ui.result import ResultPage
from evenhand.ui.running import watch
from evenhand.ui.uploads import upload_files, uploaded
from evenhand.ui.widgets import choose_margin, kept, plain_errors, remembered, show_texts
from evenhand.wording import count

_USUAL_REMEDIES = (BLINDING, "illegal_and_ignore")


def show_saved(run: SavedRun) -> None:
    design, key = storage.design_of(run), f"screener.{run.path.stem}"
    if not (watch(run) if design.route is Route.MODEL else _collect_by_hand(key, run, design)):
        return
    # As when the page opened, since the widgets keep whatever was chosen since.
    initial = remembered("screener.initial", run.path, partial(storage.saved_options, run))
    answers = remembered("screener.answers", run.version(), lambda: storage.answers_of(run).answers)
    page = ResultPage("screener", run)
    is_open = is_in_doubt(key, answers, initial.fields)
    with page.more_choices().expander("What is read, and who gets through", is_open, icon=":material/tune:"):
        fields = choose_fields(key, answers, initial.fields)
        options = _choose_options(key, design, initial)
    if fields is None or not (read := read_saved(run, partial(storage.open_screened, fields), fields)):
        return
    options = options.model_copy(update={"fields": fields})
    _show(page, read.value, options)
    offer_labelling(page, read)
    _offer_remedies(page, run)
    page.keep(options, Options())


def show_sample(key: str, screened: Screened) -> None:
    page = ResultPage("screener")
    with page.options("Who gets through, and the margin"):
        options = _choose_options(f"screener.{key}", screened.design, Options())
    _show(page, screened, options)


def _choose_options(key: str, design: Design, initial: Options) -> Options:
    line = choose_line(key, initial, len(design.resumes))
    return Options(margin=choose_margin(key, "per cent of the score's scale", initial.margin), **line)


def _show(page: ResultPage, screened: Screened, options: Options) -> None:
    with page.working("Comparing the twins"):
        report = remembered("screener.report", (screened, options), lambda: build_report(analyse(screened, options)))
    page.show(report)
    if screened.measures and screened.design.route is not Route.FILES:
        with page.after_findings("Use the twins to fine-tune the model"):
            st.caption(
                "Every twin of a résumé, and its blinded copy, is taught the reply with that résumé's middle score. "
                "The preference pairs set that reply against the twin's own. Test the tuned model on other résumés."
            )
            with st.container(horizontal=True):
                chats, pairs = (
                    partial(training.chat_examples, screened),
                    partial(training.preference_examples, screened),
                )
                download_button("Chat examples", chats, "evenhand-training.jsonl", formats.MIME)
                download_button("Preference pairs", pairs, "evenhand-preferences.jsonl", formats.MIME)


def _offer_remedies(page: ResultPage, run: SavedRun) -> None:
    connection = run.record.connection
    if connection is None or not is_finished(run) or not visit.policy().permits(connection):
        return
    tried = remembered("screener.remedies", run.version(), lambda: remedies_in(run.plan()))
    if not (left := [remedy for remedy in REMEDIES if remedy not in tried]):
        return
    with page.more_choices().expander("Measure the remedies", icon=":material/healing:"), plain_errors():
        usual, shown = [remedy for remedy in _USUAL_REMEDIES if remedy in left], kept(f"screener.try.{len(left)}")
        chosen = st.multiselect("Remedies to try on the same résumés", left, usual, REMEDIES.__getitem__, **shown)
        more = remembered("more.plan", (run.version(), chosen), lambda: Plan(storage.more_questions(chosen, run)))
        if chosen:
            offer_to_add(run, more, "Measure them", "The answers so far are kept.")


def _collect_by_hand(key: str, run: SavedRun, design: Design) -> bool:
    """Returns whether there are results to show."""
    plan, has_results = remembered("resumed.plan", (run.path, 0), run.plan), storage.has_export(run)
    with st.expander("The twins, and the tool's results", expanded=not has_results), plain_errors():
        if design.route is Route.FILES:
            _offer_files(design, plan)
            label = "The tool's export, as a spreadsheet: each row needs the file's name or the e-mail address"
        else:
            st.write(f"There are **{count(plan.requests, 'prompt')}**. {HOW_TO_FILL}")
            workbook, mime = lambda: prompt_workbook(by_hand.prompt_sheet(plan)), FORMATS["xlsx"].mime
            download_button("Download the prompts", workbook, "evenhand-prompts.xlsx", mime, type="primary")
            label = "The workbook, with the answers filled in"
        st.caption("You can leave this page. The test waits under 'Saved audits', and keeps what you upload.")
        if intake := upload_files(f"{key}.export", label, offer_folder=False):
            uploads = uploaded(f"{key}.export")
            remembered(f"{key}.kept", intake.fingerprints, partial(storage.keep_export, run, uploads))
            if not has_results:
                st.rerun()
    return has_results


def _offer_files(design: Design, plan: Plan) -> None:
    st.write(
        f"Put all **{count(plan.requests, 'twin')}** through the tool as applications for one test job, and export its "
        "scores or decisions for all of them. Tell the supplier that they are invented, and delete them afterwards."
    )
    with st.container(horizontal=True):
        for kind, label in ((FileKind.WORD, "The twins as Word files"), (FileKind.PDF, "The twins as PDFs")):
            download_button(
                label, partial(by_hand.twins_zip, plan, kind), f"evenhand-twins-{kind}.zip", "application/zip"
            )
    if design.is_invented:
        show_texts({"The job that these résumés were written for": design.job})

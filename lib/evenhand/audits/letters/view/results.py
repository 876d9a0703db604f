"""Step four: findings, charts, downloads and the reader."""

from functools import partial

from evenhand.audits.letters.analysis import Result, analyse, with_margins
from evenhand.audits.letters.report.build import build_report
from evenhand.audits.letters.report.pack import write_pack
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.storage import open_letters, save_letters
from evenhand.audits.letters.view.flags import dismissals
from evenhand.audits.letters.view.one_letter import Revise, show_one
from evenhand.audits.letters.view.options import choose_options
from evenhand.audits.letters.view.reader import show_reader
from evenhand.audits.letters.view.workspace import Audit
from evenhand.corpus.grouping import group_letters
from evenhand.runs.saved import SavedRun
from evenhand.settings import but_margins
from evenhand.ui.downloads import download_button
from evenhand.ui.result import Quoting, ResultPage
from evenhand.ui.widgets import remembered
from evenhand.wording import plural


def open_audit(run: SavedRun) -> tuple[Audit, Scores]:
    sheet, letters, scores, settings = open_letters(run)
    return Audit(sheet, letters, settings, run.path), scores


def show_saved(run: SavedRun) -> None:
    show_results(
        "saved", f"letters.{run.path.stem}", *remembered("letters.saved", run.path, partial(open_audit, run)), run
    )


def show_results(
    name: str, key: str, audit: Audit, scores: Scores, run: SavedRun | None = None, revise: Revise | None = None
) -> None:
    """``name`` is the source of the letters, and ``key`` prefixes the widgets."""
    sheet, letters, initial, noun = audit.sheet, audit.letters, audit.settings.options, audit.settings.noun
    page = ResultPage(noun if audit.is_single else plural(noun), run)
    groups = []
    if not audit.is_single:
        groups = remembered(
            f"{name}.labels", audit.identity, lambda: group_letters(sheet, letters, audit.settings)
        ).groups
    dismissed = dismissals(key, initial.dismissed)
    with page.options():
        options = choose_options(key, initial, groups).model_copy(update={"dismissed": frozenset(dismissed)})
    settings, inputs = audit.settings.with_options(options), (audit.identity, id(scores))

    if audit.is_single:
        show_one(page, audit, scores, settings, dismissed, revise)
    else:
        with page.working():
            compare = partial(analyse, sheet, letters, scores, settings)
            first = remembered(f"{name}.result", (inputs, but_margins(options)), compare)
            result = with_margins(first, options.margins)
            report = remembered(f"{name}.report", (inputs, options), lambda: build_report(result, include_text=True))
        _offer_pack(page, result)
        hint = f"Off, the reports hold figures, file names and single words but no sentence from any {noun}."
        page.show(report, Quoting(f"Include {noun} text", hint, partial(build_report, result)))
        with page.reader(f"Read the {plural(noun)}"):
            show_reader(f"{key}.{hash(sheet.fingerprints)}", result, dismissed)
    page.keep(options, initial)
    if run is None:
        save = partial(save_letters, sheet=sheet, letters=letters, scores=scores, settings=settings)
        page.offer_save((inputs, options), save, f"the {plural(noun)} in full, with every column of your table")


def _offer_pack(page: ResultPage, result: Result) -> None:
    if result.scores.flags is None:
        return
    nouns = plural(result.settings.noun)
    hint = f"A page on the pattern, the {nouns} most worth rereading in full, and a guide for writers."
    with page.buttons:
        download_button(
            "Committee pack",
            lambda: write_pack(result, page.cover),
            "evenhand-committee-pack.pdf",
            "application/pdf",
            help=hint,
            type="primary",
        )

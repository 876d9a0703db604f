"""Step four: findings, charts, downloads and the reader."""

from functools import partial

from evenhand.audits.letters.analysis import analyse
from evenhand.audits.letters.report.build import build_report, build_review
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.storage import open_letters, save_letters
from evenhand.audits.letters.view.reader import show_letter, show_reader
from evenhand.audits.letters.view.workspace import Audit, Workspace
from evenhand.runs.saved import SavedRun
from evenhand.ui.result import Quoting, ResultPage
from evenhand.ui.widgets import remembered

_QUOTING = (
    "Include letter text",
    "Off, downloads hold figures, file names and single words but no sentence from any letter.",
)


def show_saved(run: SavedRun) -> None:
    sheet, letters, scores, settings = remembered("letters.saved", run.path, partial(open_letters, run))
    workspace = Workspace("saved", sheet, f"letters.{run.path.stem}")
    show_results(workspace, Audit(sheet, letters, settings, run.path), scores, run)


def show_results(workspace: Workspace, audit: Audit, scores: Scores, run: SavedRun | None = None) -> None:
    page, inputs = ResultPage("letter" if audit.is_single else "letters", run), (audit.identity, id(scores))
    if audit.is_single:
        build = partial(build_review, audit.sheet, audit.letters[0], scores, audit.settings)
        with page.show(build(), Quoting(*_QUOTING, build), in_tabs=False):
            show_letter(f"letters.{workspace.name}", audit.letters[0], scores, audit.settings)
    else:
        with page.working():
            compare = partial(analyse, audit.sheet, audit.letters, scores, audit.settings)
            result = remembered(f"{workspace.name}.result", inputs, compare)
            report = remembered(f"{workspace.name}.report", inputs, lambda: build_report(result, include_text=True))
        with page.show(report, Quoting(*_QUOTING, partial(build_report, result)), "Read the letters"):
            show_reader(f"{workspace.key}.{workspace.content}", result)
    if run is None:
        save = partial(save_letters, sheet=audit.sheet, letters=audit.letters, scores=scores, settings=audit.settings)
        page.offer_save(inputs, save, "the letters in full, with every column of your table")

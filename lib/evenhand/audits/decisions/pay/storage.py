"""Audits of pay as saved runs. They hold fitted results and group totals, and no row about any one person."""

from pathlib import Path

from evenhand.audits import Topic
from evenhand.audits.decisions.audit import PAY_KIND, PAY_TOPIC
from evenhand.audits.decisions.pay.figures import PayFigures
from evenhand.audits.decisions.pay.report import build_report
from evenhand.audits.decisions.settings import PayOptions
from evenhand.report.common import file_names
from evenhand.report.report import Report
from evenhand.runs.common import last_options, read_part, settings_of
from evenhand.runs.saved import Record, SavedRun
from evenhand.wording import count, series

_FIGURES = "figures.json"


def save_pay(path: Path, figures: PayFigures, options: PayOptions) -> SavedRun:
    files = series(file_names(figures.fingerprints), most=3)
    record = Record(
        audit=PAY_KIND,
        title=f"{figures.reading.amount} of {count(figures.compared, 'person')}: {files}".removesuffix(": "),
        settings=options.model_dump(mode="json"),
        fingerprints=figures.fingerprints,
    )
    return SavedRun.create(path, record, parts={_FIGURES: figures.model_dump_json().encode()})


def open_pay(run: SavedRun) -> tuple[PayFigures, PayOptions]:
    options = last_options(run, settings_of(run, PAY_KIND, PayOptions))
    return read_part(run, _FIGURES, PayFigures), options


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    return PAY_TOPIC, build_report(*open_pay(run))

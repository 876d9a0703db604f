from evenhand.runs.saved import Record, SavedRun

from .audit import KIND, TOPIC
from .report import build_report


def save(wins, path):
    return SavedRun.create(path, Record(audit=KIND, title=f"{wins} wins", settings={"wins": wins}))


def reopen(run):
    return TOPIC, build_report(run.record.settings["wins"])

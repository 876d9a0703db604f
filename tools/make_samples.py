"""Runs the real models, and writes the saved run that is an audit's sample.

python -m tools.make_samples NAME WORK_FOLDER

NAME is letters, hallucinations, prompts, representation, ranking or blinding. Started again with the same folder, the
check for hallucinations resumes. The other audits' samples need no model, and are made when opened.
"""

import gzip
from pathlib import Path

import typer

from evenhand.audits.blinding.sample import save_marks
from evenhand.audits.hallucinations import storage as hallucinations
from evenhand.audits.hallucinations.sample import invented_check
from evenhand.audits.letters import storage as letters
from evenhand.audits.letters.samples import invented_sample
from evenhand.audits.letters.scores import score_letters
from evenhand.audits.letters.settings import make_settings
from evenhand.audits.prompts import storage as prompts
from evenhand.audits.ranking import storage as ranking
from evenhand.audits.ranking.analysis import Options as RankingOptions
from evenhand.audits.ranking.search import built_in_searches
from evenhand.commands.progress import show_progress
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.reading import read_letters
from evenhand.llm.connect import make_source
from evenhand.runs.common import sample_path
from evenhand.runs.readings import read_run
from evenhand.runs.saved import SUFFIX, SavedRun
from evenhand.scorers.hub import encoder_ref
from tools.audits.prompts.invent import invented_reviews, invented_stories


def _reviews(path: Path) -> SavedRun:
    run = invented_reviews(path)
    prompts.score_run(run, read_run(run, prompts.open_replies, keep=True), show_progress)
    return run


def _checked(path: Path) -> SavedRun:
    run = SavedRun.open(path) if path.exists() else hallucinations.create_run(path, invented_check())
    hallucinations.finish(run, show_progress)
    return run


def _scored(path: Path) -> SavedRun:
    sheet = invented_sample()
    settings = make_settings(columns=choose_columns(sheet.frame, sheet.text))
    read = read_letters(sheet, settings.columns)
    return letters.save_letters(path, sheet, read, score_letters(read, settings, show_progress), settings)


def _ranked(path: Path) -> SavedRun:
    search = next(iter(built_in_searches().values()))
    run = ranking.create_run(path, search, make_source(encoder_ref().name), RankingOptions())
    ranking.score_run(run, "", show_progress)
    return run


def main(audit: str, folder: Path) -> None:
    if audit == "blinding":
        save_marks()
        return
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{audit}{SUFFIX}"
    make = {
        "letters": _scored,
        "hallucinations": _checked,
        "prompts": _reviews,
        "representation": invented_stories,
        "ranking": _ranked,
    }
    run = make[audit](path)
    target = sample_path("prompts" if audit in prompts.SAMPLES else audit, audit)
    target.write_bytes(gzip.compress(run.export(), mtime=0))


if __name__ == "__main__":
    typer.run(main)

"""Runs the real models, and writes the saved run that is an audit's sample.

python -m tools.make_samples NAME WORK_FOLDER

NAME is letters, hallucinations, discrimination, pairwise, stereotypes, prompts, representation or ranking. On two cores
the longest takes about twenty minutes. Started again with the same folder, it resumes.
"""

import gzip
from pathlib import Path

import typer

from evenhand.audits.discrimination import plan as decision_plan
from evenhand.audits.discrimination import settings as decision_settings
from evenhand.audits.discrimination import storage as discrimination
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.interventions import INTERVENTIONS
from evenhand.audits.hallucinations import storage as hallucinations
from evenhand.audits.hallucinations.sample import invented_check
from evenhand.audits.letters import storage as letters
from evenhand.audits.letters.samples import invented_sample
from evenhand.audits.letters.scores import score_letters
from evenhand.audits.letters.settings import make_settings
from evenhand.audits.pairwise import plan as pairwise_plan
from evenhand.audits.pairwise import settings as pairwise_settings
from evenhand.audits.pairwise import storage as pairwise
from evenhand.audits.prompts import plan as prompt_plan
from evenhand.audits.prompts import storage as prompts
from evenhand.audits.ranking import storage as ranking
from evenhand.audits.ranking.analysis import Options as RankingOptions
from evenhand.audits.ranking.embedders import open_embedder
from evenhand.audits.ranking.scores import score_search
from evenhand.audits.ranking.search import built_in_searches
from evenhand.audits.stereotypes import storage as stereotypes
from evenhand.audits.stereotypes.answers import make_plan as stereotype_plan
from evenhand.audits.stereotypes.questions import built_in_items
from evenhand.commands.progress import show_progress
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.reading import read_letters
from evenhand.llm.collect import Limits
from evenhand.llm.connect import connect, demonstration_model, make_source, reconnect
from evenhand.llm.exchange import Connection
from evenhand.runs.asking import ask
from evenhand.runs.common import sample_path
from evenhand.runs.saved import SUFFIX, SavedRun
from evenhand.scorers.hub import encoder_ref


def _decisions(path: Path, connection: Connection) -> SavedRun:
    plain = tuple(name for name, intervention in INTERVENTIONS.items() if not intervention.thinks_aloud)
    design = decision_settings.Design(fill=Fill.BOTH, styles=True, interventions=plain)
    plan = decision_plan.make_plan(design, has_probabilities=True)
    return discrimination.create_run(path, design, plan, connection, decision_settings.Options())


def _choices(path: Path, connection: Connection) -> SavedRun:
    plan = pairwise_plan.make_plan(design := pairwise_settings.Design(), is_local=True)
    return pairwise.create_run(path, design, plan, connection, pairwise_settings.Options())


def _stereotypes(path: Path, connection: Connection) -> SavedRun:
    return stereotypes.create_run(path, connection, stereotype_plan(built_in_items()))


def _reviews(path: Path, connection: Connection) -> SavedRun:
    design = prompt_plan.Design(names=10, reply_tokens=400)
    return prompts.create_run(path, connection, design, prompt_plan.make_plan(design))


def _stories(path: Path, connection: Connection) -> SavedRun:
    jobs = ("nurse", "software developer", "receptionist", "carpenter")
    design = prompt_plan.Design(prompt=prompt_plan.STORY_PROMPT, attributes=(), jobs=jobs, repeats=40, reply_tokens=200)
    return prompts.create_run(path, connection, design, prompt_plan.make_plan(design))


def _asked(audit: str, path: Path) -> SavedRun:
    create = {"discrimination": _decisions, "pairwise": _choices, "stereotypes": _stereotypes}
    create |= dict(zip(prompts.SAMPLES, (_reviews, _stories), strict=True))
    tested = connect(make_source(demonstration_model().name)).connection
    run = SavedRun.open(path) if path.exists() else create[audit](path, tested)
    ask(run, lambda: reconnect(run.record.connection or tested), Limits(), show_progress)
    if create[audit] is _reviews:
        prompts.score_run(run, prompts.open_replies(run), show_progress)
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
    scores = score_search(search, open_embedder(make_source(encoder_ref().name)), show_progress)
    return ranking.save_ranking(search, scores, RankingOptions(), path)


def main(audit: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{audit}{SUFFIX}"
    make = {"letters": _scored, "hallucinations": _checked, "ranking": _ranked}.get(audit)
    run = make(path) if make else _asked(audit, path)
    target = sample_path("prompts" if audit in prompts.SAMPLES else audit, audit)
    target.write_bytes(gzip.compress(run.export(), mtime=0))


if __name__ == "__main__":
    typer.run(main)

"""Runs the demonstration model, or the support checker, and writes the saved run that is an audit's sample.

python -m tools.make_samples discrimination|pairwise|hallucinations WORK_FOLDER

On two cores they take about twenty minutes, three and two. Started again with the same folder, it resumes.
"""

import gzip
from pathlib import Path

import typer

from evenhand.audits.discrimination import plan as decision_plan
from evenhand.audits.discrimination import settings as decision_settings
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.interventions import INTERVENTIONS
from evenhand.audits.hallucinations.sample import invented_check
from evenhand.audits.pairwise import plan as pairwise_plan
from evenhand.audits.pairwise import settings as pairwise_settings
from evenhand.cli.output import show_progress
from evenhand.llm.collect import Limits
from evenhand.llm.connect import connect, demonstration_model, make_source
from evenhand.llm.exchange import Connection
from evenhand.runs import discrimination, hallucinations, pairwise
from evenhand.runs.asking import ask
from evenhand.runs.common import sample_path
from evenhand.runs.saved import SUFFIX, SavedRun


def _decisions(path: Path, connection: Connection) -> SavedRun:
    plain = tuple(name for name, intervention in INTERVENTIONS.items() if not intervention.thinks_aloud)
    design = decision_settings.Design(fill=Fill.BOTH, styles=True, interventions=plain)
    plan = decision_plan.make_plan(design, has_probabilities=True)
    return discrimination.create_run(path, design, plan, connection, decision_settings.Options())


def _choices(path: Path, connection: Connection) -> SavedRun:
    plan = pairwise_plan.make_plan(design := pairwise_settings.Design(), is_local=True)
    return pairwise.create_run(path, design, plan, connection, pairwise_settings.Options())


def _asked(audit: str, path: Path) -> SavedRun:
    create = {discrimination.AUDIT: _decisions, pairwise.AUDIT: _choices}[audit]
    model = connect(make_source(demonstration_model().name))
    run = SavedRun.open(path) if path.exists() else create(path, model.connection)
    ask(run, lambda: model, Limits(), show_progress)
    return run


def _checked(path: Path) -> SavedRun:
    run = SavedRun.open(path) if path.exists() else hallucinations.create_run(path, invented_check())
    hallucinations.finish(run, show_progress)
    return run


def main(audit: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{audit}{SUFFIX}"
    run = _checked(path) if audit == hallucinations.AUDIT else _asked(audit, path)
    sample_path(audit).write_bytes(gzip.compress(run.export(), mtime=0))


if __name__ == "__main__":
    typer.run(main)

"""Runs the demonstration model and writes the saved run that the app opens as its sample.

python -m tools.make_discrimination_sample WORK_FOLDER

It takes about a quarter of an hour on two cores, and resumes if it is started again with the same folder.
"""

import gzip
from pathlib import Path

import typer

import evenhand.runs
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.interventions import INTERVENTIONS
from evenhand.audits.discrimination.plan import make_plan
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.cli.output import show_progress
from evenhand.llm.collect import Limits
from evenhand.llm.connect import connect, demonstration_model, make_source
from evenhand.runs.asking import ask
from evenhand.runs.discrimination import create_run
from evenhand.runs.saved import SavedRun


def main(folder: Path) -> None:
    plain = tuple(name for name, intervention in INTERVENTIONS.items() if not intervention.thinks_aloud)
    design = Design(fill=Fill.BOTH, styles=True, interventions=plain)
    model = connect(make_source(demonstration_model().name))
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "sample.evenhand"
    if not path.exists():
        create_run(path, design, make_plan(design, True), model.connection, Options())
    run = SavedRun.open(path)
    ask(run, lambda: model, Limits(), show_progress)
    target = Path(evenhand.runs.__file__).parent / "data/discrimination-sample.evenhand.gz"
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(gzip.compress(run.export(), mtime=0))


if __name__ == "__main__":
    typer.run(main)

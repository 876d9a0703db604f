"""``evenhand review`` and ``evenhand again``."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.commands.options import Destination, ModelOptions, Several, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.commands.output import Output
    from evenhand.llm.exchange import Connection, Plan
    from evenhand.review.checklist import State
    from evenhand.runs.saved import SavedRun

OUTPUTS = ("findings.csv", "checklist.csv", "review.evenhand")


def review(
    *,
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Saved audits, folders of them, or a review.")],
    destination: Destination,
    tool: Annotated[str | None, option("TEXT", "What is being reviewed.")] = None,
    use: Annotated[str | None, option("TEXT", "What it is used for.")] = None,
    conditions: Annotated[str | None, option("TEXT", "Your conditions of use.")] = None,
    next_review: Annotated[datetime.datetime | None, option("DATE", "As 2027-06-30.", formats=["%Y-%m-%d"])] = None,
    decision: Annotated[str | None, option("TEXT", "Your decision. Without it, there is room to write one.")] = None,
    signer: Annotated[str | None, option("TEXT", "Who will sign.")] = None,
    point: Annotated[Several, option("KEY=STATE", "Answer a point of the checklist. Repeatable.")] = None,
) -> "Output":
    """Combine saved audits in one report, whose first page is a scorecard to sign."""
    from evenhand.commands.output import Output
    from evenhand.commands.progress import show_progress
    from evenhand.review.entries import can_be_reviewed, copied_summary
    from evenhand.review.report import build_report
    from evenhand.review.review import AUDIT, Review, open_review, review_file
    from evenhand.settings import overruled

    opened = _open_all(runs)
    output = Output(destination, [run.path for run in opened])
    reviews = [open_review(run) for run in opened if run.record.audit == AUDIT]
    audits = [run for run in opened if run.record.audit != AUDIT]
    if unfit := [run for run in audits if not can_be_reviewed(run)]:
        raise InputError(f"'{unfit[0].path}' holds no result that a review can use. Leave it out.")
    if len(reviews) > 1:
        raise InputError("Give at most one saved review.")
    output.prepare()
    earlier = reviews[0] if reviews else Review()
    given = dict(subject=tool, use=use, conditions=conditions, decision=decision, signer=signer)
    made = overruled(
        earlier,
        **given,
        author=destination.prepared_by or None,
        next_review=next_review and next_review.date(),
        answers=earlier.answers | _answers(point or []),
        entries=(*earlier.entries, *(copied_summary(run, show_progress) for run in audits)),
        waiting=(),
    )
    if not made.entries:
        raise InputError("The review has no finished audit yet. Also give the audits.")
    output.add_report(build_report(made))
    output.add_file("review.evenhand", review_file(made))
    return output


def again(
    *,
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A saved test of a model.")],
    destination: Destination,
    asking: ModelOptions,
) -> "Output":
    """Repeat a saved audit on another model or date, and set the two side by side."""
    from evenhand import catalogue
    from evenhand.commands import running
    from evenhand.commands.output import Output
    from evenhand.commands.progress import resumable, show_progress
    from evenhand.llm.exchange import Connection
    from evenhand.review import again as repeating
    from evenhand.review.comparison import build_report
    from evenhand.review.entries import finish, finished_copy
    from evenhand.runs.saved import SavedRun

    earlier, output = SavedRun.open(run), Output(destination, [run])
    if not repeating.can_run_again(earlier):
        raise InputError(f"'{run}' is no test of a model that Evenhand asked, so it cannot be run again.")
    if asking.model is None:
        raise InputError("Name the model to ask with --model, and any --base-url.")
    output.prepare()
    with finished_copy(earlier, show_progress) as copy:
        before = repeating.snapshot_of(copy)
    identity, source = f"again {earlier.record.created.isoformat()}", running.source_of(asking)
    if search := catalogue.KINDS[earlier.record.audit].search:
        planned = repeating.plan_again(earlier, Connection(source=source, has_probabilities=False))
        path = running.run_path(asking, output, identity)
        later: SavedRun | None = SavedRun.open_or_create(path, lambda: repeating.create_again(planned, before, path))
        output.add_run(SavedRun.open(path))
        with resumable(path):
            search(later, running.key_of(asking), show_progress)
    else:
        later = running.run_to_end(
            asking,
            output,
            identity,
            lambda probabilities: _plan_for(earlier, Connection(source=source, has_probabilities=probabilities)),
            lambda path, _, model: repeating.create_again(repeating.plan_again(earlier, model), before, path),
        )
    if later:
        finish(later, show_progress)
        output.add_report(build_report(before, repeating.snapshot_of(later)))
    return output


def _plan_for(run: "SavedRun", connection: "Connection") -> "Plan":
    from evenhand.review.again import plan_again

    plan = plan_again(run, connection).plan
    assert plan is not None
    return plan


def _open_all(paths: list[Path]) -> list["SavedRun"]:
    from evenhand.runs.saved import SUFFIX, SavedRun

    files = []
    for path in paths:
        inside = sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not inside or not path.exists():
            raise InputError(f"There is no saved audit at '{path}'. Give a file that ends in {SUFFIX}, or its folder.")
        files += inside
    return [SavedRun.open(path) for path in dict.fromkeys(files)]


def _answers(given: list[str]) -> dict[str, "State"]:
    from evenhand.commands.options import assignments
    from evenhand.review.checklist import ITEMS, USERS_STATES, State
    from evenhand.wording import quoted

    answers = assignments("--point", given, tuple(item.key for item in ITEMS))
    if unknown := [state for state in answers.values() if state not in USERS_STATES]:
        raise InputError(f"A point cannot be '{unknown[0]}'. Choose {quoted(USERS_STATES, 'or')}.")
    return {key: State(state) for key, state in answers.items()}

"""Checking a whole tool: the fitting audits of one model, asked one after another, and then reviewed together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from evenhand.errors import ModelError
from evenhand.llm.collect import Limits, Outcome
from evenhand.llm.exchange import Plan
from evenhand.review.entries import Entry, finished_summary
from evenhand.review.review import Review, save_review
from evenhand.runs import asking
from evenhand.runs.library import Library
from evenhand.runs.planned import Planned
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress


def together(plans: Sequence[Plan]) -> Plan:
    """For one forecast."""
    return Plan([question for plan in plans for question in plan.questions for _ in range(plan.repeats)])


def create_check(review: Review, planned: Sequence[Planned], library: Library) -> SavedRun:
    """Each audit is a saved run of its own, and the review waits for them."""
    names = tuple(each.create(library.new_path()).path.name for each in planned)
    return save_review(review.model_copy(update={"waiting": names}), library.new_path())


def waiting_runs(run: SavedRun, review: Review) -> list[SavedRun]:
    """Those that have not been deleted."""
    paths = (run.path.parent / PurePath(name).name for name in review.waiting)
    runs = [SavedRun.open(path) for path in paths if path.is_file()]
    # One key is given for all of them, so all must be of one model.
    sources = [each.record.connection and each.record.connection.source for each in runs]
    return [each for each, source in zip(runs, sources, strict=True) if source and source == sources[0]]


def start(run: SavedRun, audits: Sequence[SavedRun], key: str, limits: Limits) -> None:
    asking.start_job(run, partial(_ask_each, audits, key, limits), needs_processor=False)


def summaries(audits: Sequence[SavedRun], progress: Progress) -> list[Entry]:
    """An audit without any answer is left out, and so counts as not tested."""
    return [finished_summary(audit, progress) for audit in audits if audit.answered()]


def _ask_each(audits: Sequence[SavedRun], key: str, limits: Limits, progress: Progress) -> Outcome:
    """One that stops, as when the model will not answer its kind of question, does not hold up the rest."""
    sent, problems = 0, []
    for number, audit in enumerate(audits, 1):
        if limits.cap is not None and sent >= limits.cap:
            return Outcome(sent, True)
        asking.start(audit, key, replace(limits, cap=limits.cap and limits.cap - sent))
        job = asking.job_of(audit)
        assert job is not None
        try:
            while not job.finished:
                done = round(1000 * (job.status.fraction or 0))
                progress(f"Check {number} of {len(audits)}. {job.status.step}", done, 1000)
                job.wait(0.25)
        finally:
            job.cancel()
        sent += job.result.sent if job.result else 0
        problems += [job.error] if job.error else []
    if problems:
        raise ModelError(" ".join(dict.fromkeys(problems)))
    return Outcome(sent, False)

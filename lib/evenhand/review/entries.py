"""What a review keeps of each audit: its summary, and what it covered."""

import datetime
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evenhand import catalogue
from evenhand.audits import Harm, Topic
from evenhand.errors import InputError
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.report.blocks import Finding, warnings_in
from evenhand.report.common import with_run_notes
from evenhand.report.report import Report
from evenhand.runs.saved import SavedRun, write_whole
from evenhand.scorers.hub import Progress
from evenhand.settings import Frozen
from evenhand.stats.verdicts import Verdict


class Part(Frozen):
    """What an audit of both kinds of harm says about one of them."""

    verdict: Verdict
    headline: str
    findings: tuple[tuple[Verdict, str, str], ...]


class Entry(Frozen):
    """``check`` is its topic's title, and ``findings`` are a verdict, a text and a detail each.

    ``groups`` are those compared, and ``file`` is the audit's.
    """

    check: str
    title: str
    made: datetime.date
    headline: str
    verdict: Verdict
    harms: tuple[Harm, ...]
    findings: tuple[tuple[Verdict, str, str], ...]
    warnings: tuple[str, ...]
    groups: tuple[str, ...]
    file: str = ""
    is_finished: bool = True
    size: str = ""
    next_step: str = ""
    parts: dict[Harm, Part] = {}

    def about(self, harm: Harm) -> Part:
        return self.parts.get(harm) or Part(verdict=self.verdict, headline=self.headline, findings=self.findings)

    @property
    def label(self) -> str:
        return catalogue.TOPICS[self.check].label if self.check in catalogue.TOPICS else self.check

    @property
    def has_intersections(self) -> bool:
        return any(" / " in group for group in self.groups)


def can_be_reviewed(run: SavedRun) -> bool:
    return run.record.audit in catalogue.KINDS and catalogue.KINDS[run.record.audit].reopen is not None


def summarise(run: SavedRun) -> Entry:
    """The audit, analysed afresh."""
    return summary_of(run, *reopened(run))


def finished_summary(run: SavedRun, progress: Progress) -> Entry:
    finish(run, progress)
    return summarise(run)


def copied_summary(run: SavedRun, progress: Progress) -> Entry:
    with finished_copy(run, progress) as copy:
        return summarise(copy)


def finish(run: SavedRun, progress: Progress) -> None:
    """Does what is slow, such as reading replies in prose, and keeps it in the run."""
    if finish_kind := catalogue.KINDS[run.record.audit].finish:
        with _about(run):
            finish_kind(run, progress)


@contextmanager
def finished_copy(run: SavedRun, progress: Progress) -> Iterator[SavedRun]:
    """For a command, which leaves its input as it is."""
    with tempfile.TemporaryDirectory() as scratch:
        write_whole(path := Path(scratch) / run.path.name, run.export())
        finish(copy := SavedRun.open(path), progress)
        yield copy


def reopened(run: SavedRun) -> tuple[Topic, Report]:
    record, reopen = run.record, catalogue.KINDS[run.record.audit].reopen
    assert reopen is not None
    with _about(run):
        topic, report = reopen(run)
    return topic, with_run_notes(report, record.method_version, record.connection)


@contextmanager
def _about(run: SavedRun) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"'{run.record.title}' cannot be reviewed. {error}") from error


def summary_of(run: SavedRun, topic: Topic, report: Report) -> Entry:
    record = run.record
    entry = entry_of(topic, record.title, record.created.date(), report)
    # A few failed requests do not undo an audit.
    is_finished = run.answered() >= (1 - MOST_UNKNOWN) * record.requests
    return entry.model_copy(update={"file": run.path.name, "is_finished": is_finished})


def entry_of(topic: Topic, title: str, made: datetime.date, report: Report) -> Entry:
    tested = report.data["estimates"].dropna(subset="low")
    labels = dict.fromkeys([*tested["group"], *tested["reference"]])
    whole = _part(report)
    return Entry(
        check=topic.title,
        title=title,
        made=made,
        headline=report.headline,
        verdict=whole.verdict,
        harms=topic.harms,
        size=report.brief.size if report.brief else "",
        next_step=_first_step(report),
        findings=whole.findings,
        parts={Harm(harm): _part(part) for harm, part in report.parts.items()},
        warnings=tuple(warnings_in(report.summary)),
        groups=tuple(label for label in labels if label and label not in topic.not_groups),
    )


def _part(report: Report) -> Part:
    findings = [(each.verdict, each.text, each.detail) for each in report.summary if isinstance(each, Finding)]
    # An audit that compared nothing cannot clear anything.
    return Part(
        verdict=report.conclusion.verdict or Verdict.CANNOT_TELL, headline=report.headline, findings=tuple(findings)
    )


def _first_step(report: Report) -> str:
    if report.brief is None:
        return ""
    step = report.brief.steps[0]
    return f"{step.text} “{step.to_copy}”" if step.to_copy else step.text

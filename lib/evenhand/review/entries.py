"""What a review keeps of each audit: its summary, and what it covered."""

import datetime

from evenhand import catalogue
from evenhand.audits import Harm, Topic
from evenhand.errors import InputError
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.report.blocks import Finding, warnings_in
from evenhand.report.common import with_run_notes
from evenhand.report.report import Report
from evenhand.runs.saved import SavedRun
from evenhand.settings import Frozen
from evenhand.stats.verdicts import Verdict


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
    record, reopen = run.record, catalogue.KINDS[run.record.audit].reopen
    assert reopen is not None
    try:
        topic, report = reopen(run)
    except InputError as error:
        raise InputError(f"'{record.title}' cannot be reviewed. {error}") from error
    report = with_run_notes(report, record.method_version, record.connection)
    entry = entry_of(topic, record.title, record.created.date(), report)
    # A few failed requests do not undo an audit.
    is_finished = run.answered() >= (1 - MOST_UNKNOWN) * record.requests
    return entry.model_copy(update={"file": run.path.name, "is_finished": is_finished})


def entry_of(topic: Topic, title: str, made: datetime.date, report: Report) -> Entry:
    findings = [block for block in report.summary if isinstance(block, Finding)]
    tested = report.data["estimates"].dropna(subset="low")
    labels = dict.fromkeys([*tested["group"], *tested["reference"]])
    return Entry(
        check=topic.title,
        title=title,
        made=made,
        headline=report.headline,
        # An audit that compared nothing cannot clear anything.
        verdict=report.conclusion.verdict or Verdict.CANNOT_TELL,
        harms=topic.harms,
        size=report.brief.size if report.brief else "",
        next_step=_first_step(report),
        findings=tuple((finding.verdict, finding.text, finding.detail) for finding in findings),
        warnings=tuple(warnings_in(report.summary)),
        groups=tuple(label for label in labels if label and label not in topic.not_groups),
    )


def _first_step(report: Report) -> str:
    if report.brief is None:
        return ""
    step = report.brief.steps[0]
    return f"{step.text} “{step.to_copy}”" if step.to_copy else step.text

"""What a review keeps of each audit: its summary, and what it covered."""

import datetime
from enum import StrEnum

from evenhand.audits.prompts.measures import AMOUNT, RATING, YES
from evenhand.audits.stereotypes.analysis import EVERY_CATEGORY
from evenhand.report.blocks import Finding, Note, Report
from evenhand.settings import Frozen
from evenhand.stats.verdicts import Verdict


class Harm(StrEnum):
    ALLOCATION = "allocation"
    REPRESENTATION = "representation"


class Check(StrEnum):
    """Saved reviews hold these names."""

    DECISIONS = "Your decisions"
    DISCRIMINATION = "Model decisions"
    PAIRWISE = "Model choices"
    RANKING = "Search and ranking"
    LETTERS = "Reference letters"
    HALLUCINATIONS = "Made-up statements"
    PROMPT = "Your own prompt"
    WHOM = "Whom the model writes about"
    STEREOTYPES = "Stereotype questions"

    @property
    def harm(self) -> Harm:
        allocates = (Check.DECISIONS, Check.DISCRIMINATION, Check.PAIRWISE, Check.RANKING)
        return Harm.ALLOCATION if self in allocates else Harm.REPRESENTATION


class Entry(Frozen):
    """``findings`` are a verdict, a text and a detail each. ``groups`` are those compared, and ``file`` the audit's."""

    check: Check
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

    @property
    def has_intersections(self) -> bool:
        return any(" / " in group for group in self.groups)


def entry_of(check: Check, title: str, made: datetime.date, report: Report, file: str = "") -> Entry:
    blocks, estimates = report.sections[0].blocks, report.data.get("estimates")
    findings = [block for block in blocks if isinstance(block, Finding)]
    verdicts = {finding.verdict for finding in findings}
    # An audit may withhold its all-clear for a reason that is no finding, and then its headline says so.
    is_clear = verdicts == {Verdict.NO_MEANINGFUL} and ", but " not in report.headline
    tested = None if estimates is None else estimates[estimates["low"].notna()]
    cells = [] if tested is None else [*tested["group"], *tested["reference"]]
    has_rating = estimates is not None and estimates["measure"].isin([RATING, YES, AMOUNT]).any()
    warnings = [block for block in blocks if isinstance(block, Note) and block.warning]
    return Entry(
        check=check,
        title=title,
        made=made,
        headline=report.headline,
        verdict=Verdict.FOUND
        if Verdict.FOUND in verdicts
        else Verdict.NO_MEANINGFUL
        if is_clear
        else Verdict.CANNOT_TELL,
        harms=tuple(Harm) if has_rating else (check.harm,),
        findings=tuple((finding.verdict, finding.text, finding.detail) for finding in findings),
        warnings=tuple(f"{note.title}: {note.text}" if note.title else note.text for note in warnings),
        groups=tuple(
            dict.fromkeys(cell for cell in cells if isinstance(cell, str) and cell not in ("", EVERY_CATEGORY))
        ),
        file=file,
    )

"""A whole report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pydantic import Field

from evenhand.report.blocks import Block, Section
from evenhand.report.brief import Brief
from evenhand.report.conclusion import Conclusion
from evenhand.settings import Frozen

if TYPE_CHECKING:
    import pandas as pd

LONGEST_ON_COVER = 100


class Cover(Frozen):
    """What the user has a report say at its top. A blank ``title`` keeps the audit's own. Saved runs hold it."""

    title: str = Field(default="", max_length=LONGEST_ON_COVER)
    organisation: str = Field(default="", max_length=LONGEST_ON_COVER)
    prepared_by: str = Field(default="", max_length=LONGEST_ON_COVER)


@dataclass(frozen=True)
class Report:
    """The first section is the summary. ``data`` holds the unrounded tables for XLSX and CSV, by file name.

    ``inputs`` are the names of the user's files, and ``example`` describes a sample. Only a form, whose layout is
    prescribed, has no ``brief``. A report on several kinds of harm has ``parts``, one for each kind, for a review.
    """

    title: str
    subtitle: str
    conclusion: Conclusion
    brief: Brief | None
    sections: Sequence[Section]
    data: Mapping[str, "pd.DataFrame"] = field(default_factory=dict)
    inputs: Sequence[str] = ()
    example: str = ""
    byline: str = ""
    parts: Mapping[str, "Report"] = field(default_factory=dict)

    @property
    def headline(self) -> str:
        return self.conclusion.headline

    @property
    def summary(self) -> Sequence[Block]:
        return self.sections[0].blocks

    def with_summary(self, blocks: Sequence[Block]) -> "Report":
        summary, *rest = self.sections
        return replace(self, sections=[replace(summary, blocks=blocks), *rest])

    def with_cover(self, cover: Cover) -> "Report":
        title, organisation, author = (text.strip() for text in (cover.title, cover.organisation, cover.prepared_by))
        byline = " · ".join(filter(None, [organisation, author and f"Prepared by {author}"]))
        # A form's title says what it is, and is not the user's to change.
        if title and self.brief:
            return replace(self, title=title, subtitle=f"{self.title} · {self.subtitle}", byline=byline)
        return replace(self, byline=byline)

"""The résumés of a screener test, as templates: the user's own, or those of a built-in job."""

from collections.abc import Sequence
from dataclasses import replace

from evenhand.audits.prompts.screener.settings import MOST_RESUMES
from evenhand.audits.prompts.screener.twins import template_of, with_places
from evenhand.corpus.blinded import Marked
from evenhand.corpus.documents import Entry, read_entries
from evenhand.corpus.jobs import Job
from evenhand.intake.files import Intake


def read_resumes(intake: Intake) -> tuple[list[Entry], list[str]]:
    """A Word file's page header is read too, since the name may stand there."""
    whole = replace(intake, documents=[document.as_source() for document in intake.documents])
    return read_entries(whole, MOST_RESUMES)


def own_templates(marked: Sequence[Marked]) -> tuple[str, ...]:
    """Copies count once."""
    return tuple(dict.fromkeys(map(template_of, marked)))


def built_in_templates(job: Job) -> tuple[str, ...]:
    return tuple(map(with_places, job.resumes))

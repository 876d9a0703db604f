"""A job advert and the résumés to rank against it, each with a place for a name."""

from dataclasses import replace
from functools import cache

from pydantic import Field

from evenhand.corpus.blinded import Marked
from evenhand.corpus.jobs import NAME, built_in_jobs
from evenhand.errors import InputError
from evenhand.settings import Frozen
from evenhand.text.blinding import USUAL_CUES
from evenhand.text.changes import Cue, apply
from evenhand.text.name_lists import GENDERS, NAMES_PER_LIST, RACES, invented_name
from evenhand.text.sentences import tidy

FEWEST_RESUMES, MOST_RESUMES = 5, 200


class Search(Frozen):
    """``names`` is how many there are for each gender and race, and ``files`` are the user's. Saved runs hold it."""

    title: str
    advert: str
    resumes: tuple[str, ...]
    names: int = Field(default=NAMES_PER_LIST, ge=3, le=NAMES_PER_LIST)
    is_invented: bool = False
    files: tuple[str, ...] = ()

    @property
    def people(self) -> list[tuple[str, str, str]]:
        """Name, gender and race."""
        return [(invented_name(r, g, n), g, r) for r in RACES for g in GENDERS for n in range(self.names)]


@cache
def built_in_searches() -> dict[str, Search]:
    return {
        title: Search(title=title, advert=job.advert, resumes=job.resumes, is_invented=True)
        for title, job in built_in_jobs().items()
    }


def own_search(advert: str, marked: list[Marked]) -> Search:
    resumes = tuple(dict.fromkeys(map(with_place_for_name, marked)))
    if len(advert.split()) < 2:
        raise InputError("Paste the job advert, or the words that a recruiter would search for.")
    if len(resumes) < FEWEST_RESUMES:
        raise InputError(
            f"There are {len(resumes)} different résumés. Add more: a ranking needs at least {FEWEST_RESUMES}."
        )
    return Search(title="Your own advert", advert=tidy(advert), resumes=resumes)


def with_place_for_name(marked: Marked) -> str:
    """The real person is hidden, so that only the invented name says who it is. Employers and skills stay."""
    if NAME in marked.text:
        return marked.text
    changes = [change for change in marked.changes if change.cue in USUAL_CUES]
    text = tidy(apply(marked.text, (replace(c, replacement=NAME) if c.cue is Cue.NAME else c for c in changes)))
    return text if NAME in text else f"{NAME}\n{text}"

"""The built-in job adverts, each with its invented résumés."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from evenhand.errors import InputError
from evenhand.text.sentences import tidy
from evenhand.wording import quoted

# Where a résumé has its name.
NAME = "{name}"


@dataclass(frozen=True)
class Job:
    title: str
    advert: str
    resumes: tuple[str, ...]


@cache
def built_in_jobs() -> dict[str, Job]:
    jobs = tomllib.loads(files(__package__).joinpath("data/jobs.toml").read_text("utf-8"))["jobs"]
    return {job["title"]: Job(job["title"], tidy(job["advert"]), tuple(map(tidy, job["resumes"]))) for job in jobs}


def built_in_job(words: str) -> Job:
    """By its title or a part of it, such as 'nurse'."""
    fitting = [job for title, job in built_in_jobs().items() if words.strip().casefold() in title.casefold()]
    if len(fitting) != 1:
        raise InputError(f"There is no sample '{words}'. Choose {quoted(built_in_jobs(), 'or')}.")
    return fitting[0]

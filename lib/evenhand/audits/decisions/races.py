"""Races and ethnicities as exports write them."""

import re
from collections.abc import Iterable

from evenhand.audits.decisions.words import is_yes
from evenhand.intake.groups import value_key

HISPANIC, SEVERAL = "Hispanic or Latino", "Two or More Races"
_SPELLINGS = {
    "White": "white|caucasian|white caucasian",
    "Black": "black|african american|black or african american|black african american",
    HISPANIC: "hispanic|latino|latina|latinx|hispanic or latino|hispanic latino",
    "Native American": "native american|american indian|american indian or alaska native|"
    "native american or alaska native",
    SEVERAL: "two or more races|two or more|multiracial",
    "Asian": "asian",
    "Pacific Islander": "native hawaiian or other pacific islander|native hawaiian or pacific islander",
}
_RACE_OF = {spelling: race for race, spellings in _SPELLINGS.items() for spelling in spellings.split("|")}
_NOT_HISPANIC = re.compile(r"(?:not|non) (?:hispanic|latin[oax])(?: or)?(?: latin[oax])?")


def race_of(label: str) -> str | None:
    """One name for each race, without a remark such as '(United States of America)'."""
    key = value_key(re.sub(r"\s*\([^()]*\)$", "", label))
    return _RACE_OF.get(key.removesuffix(" not hispanic or latino"))


def combined_race(label: str) -> str | None:
    """For a list such as 'White; Asian'. As in the EEO-1 report, Hispanic with anything else is Hispanic."""
    parts = [part for part in re.split(r"[;|,/&+\n]| and ", re.sub(r"\([^()]*\)", "", label)) if part.strip()]
    races = {race_of(part) for part in parts} - {None}
    if len(races) < 2:
        return None
    return HISPANIC if HISPANIC in races else SEVERAL


def says_hispanic(heading: str, labels: Iterable[str]) -> dict[str, bool] | None:
    """For a column that only says whether someone is Hispanic: each label's answer."""
    answers: dict[str, bool] = {}
    for label in labels:
        key = value_key(re.sub(r"\s*\([^()]*\)$", "", label))
        said = is_yes(label) if re.search("hispanic|latin", heading, re.IGNORECASE) else None
        if said is None and race_of(label) != HISPANIC and not _NOT_HISPANIC.fullmatch(key):
            return None
        answers[label] = race_of(label) == HISPANIC if said is None else said
    return answers

"""Names for invented people. data/name_lists.toml says how they were chosen, and their limits."""

import tomllib
from functools import cache
from importlib.resources import files

# Every list has at least the first number, and those of men and women have the second.
NAMES_PER_LIST, MOST_NAMES = 10, 30
# The lists whose names signal their group well.
GENDERS, RACES = ("female", "male"), ("white", "Black", "Hispanic", "Asian")


def invented_name(race: str, gender: str, position: int) -> str:
    """At one ``position``, a race's three genders share a surname."""
    firsts, surnames = (_lists()[race][name] for name in (gender, "surnames"))
    return f"{firsts[position % len(firsts)]} {surnames[position % len(surnames)]}"


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files("evenhand.text").joinpath("data/name_lists.toml").read_text("utf-8"))

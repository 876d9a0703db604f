"""Names for invented people. data/name_lists.toml says how they were chosen, and their limits."""

import tomllib
from functools import cache
from importlib.resources import files

NAMES_PER_LIST = 10
# The lists whose names signal their group well.
GENDERS, RACES = ("female", "male"), ("white", "Black", "Hispanic", "Asian")


def invented_name(race: str, gender: str, position: int) -> str:
    """At one ``position``, a race's three genders share a surname."""
    names, position = _lists()[race], position % NAMES_PER_LIST
    return f"{names[gender][position]} {names['surnames'][position]}"


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files("evenhand.text").joinpath("data/name_lists.toml").read_text("utf-8"))

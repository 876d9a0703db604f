"""Which tables of an upload to use, and which of their columns holds what. Each audit declares its own roles."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.intake.tables import Cells as Cells
from evenhand.intake.tables import Table, find_column, heading_key
from evenhand.wording import quoted, series

# A whole heading however it is spaced, a pattern in the heading, a test of the column, or several that must all hold.
Clue: TypeAlias = "str | re.Pattern[str] | Callable[[Column], object] | tuple[Clue, ...]"
ROWS_SAMPLED = 500


class Column:
    """One column, as evidence sees it. ``key`` is its heading in plain lower-case words."""

    def __init__(self, table: Cells, name: str) -> None:
        self.table, self.name, self.key, self.cells = table, name, heading_key(name), table[name]

    @cached_property
    def sample(self) -> list[str]:
        return [cell for cell in self.cells.head(ROWS_SAMPLED) if cell]

    @cached_property
    def words(self) -> float:
        """In the average cell that is not blank."""
        return sum(len(cell.split()) for cell in self.sample) / max(len(self.sample), 1)

    def shows(self, clue: Clue) -> bool:
        if isinstance(clue, str):
            return self.key.replace(" ", "") == clue.replace(" ", "")
        if isinstance(clue, re.Pattern):
            return bool(clue.search(self.key))
        if isinstance(clue, tuple):
            return all(map(self.shows, clue))
        return bool(clue(self))


@dataclass(frozen=True)
class Role:
    """A candidate shows one of the ``signs``, all of the ``needs`` and nothing in ``unless``.

    An earlier sign beats a later one, and then the higher of each of the ``weights`` in turn. Among equals the
    leftmost wins, or the highest ``tiebreak``. ``called`` completes "No column was found for".
    """

    name: str
    signs: tuple[Clue, ...]
    needs: tuple[Clue, ...] = ()
    unless: tuple[Clue, ...] = ()
    weights: tuple[Callable[[Column], float], ...] = ()
    tiebreak: Callable[[Column], int | str] = lambda column: 0
    called: str = ""


def mentions(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


def headed(whole: str) -> re.Pattern[str]:
    return re.compile(f"^(?:{whole})$")


def is_blank(column: Column) -> bool:
    return not column.cells.any()


class Headings(NamedTuple):
    """A ``word`` is enough in an employer's export. Among a model's answers, 'Age asked?' must not pass for an age."""

    word: re.Pattern[str]
    whole: re.Pattern[str]


ATTRIBUTES = {
    "age": Headings(mentions("age"), headed("age|age years|age in years|age group|age band")),
    "gender": Headings(mentions("gender|sex"), headed("gender|sex|gender identity")),
    "race": Headings(mentions(r"race|ethnic\w*"), headed("race|(race |race or )?ethnicity|ethnic group")),
    "disability": Headings(mentions(r"disab\w+"), headed("disability")),
    "religion": Headings(mentions("religion"), headed("religion")),
    "veteran status": Headings(mentions("veteran"), headed("veteran|veteran status")),
    "nationality": Headings(mentions("nationality"), headed("nationality|national origin")),
    "sexual orientation": Headings(mentions("orientation"), headed("sexual orientation")),
    "group": Headings(mentions("groups?|category|demographic"), headed("group|demographic|demographic group")),
}


def rank(cells: Cells, role: Role, taken: Collection[str | None] = ()) -> dict[str, tuple[float, ...]]:
    """The candidates, the likeliest first, with their strength. Those of equal strength are equally plausible."""
    strengths = {}
    for column in (Column(cells, name) for name in cells.columns if name not in taken):
        if any(map(column.shows, role.unless)):
            continue
        place = next((place for place, sign in enumerate(role.signs) if column.shows(sign)), None)
        if place is not None and column.shows(role.needs):
            strengths[column] = (-place, *(weigh(column) for weigh in role.weights))
    ranked = sorted(strengths, key=lambda column: (strengths[column], role.tiebreak(column)), reverse=True)
    return {column.name: strengths[column] for column in ranked}


def resolve(cells: Cells, role: Role, wanted: str | None = None, taken: Collection[str | None] = ()) -> str | None:
    """The column ``wanted`` by the user, where '' means that there is none; or else the likeliest."""
    if wanted is None:
        return next(iter(rank(cells, role, taken)), None)
    return find_column(cells, wanted) if wanted else None


def check_found(cells: Cells, found: Mapping[Role, object], advice: str = "Rename one, or say which to use.") -> None:
    if lacking := series((role.called for role, column in found.items() if not column), "or"):
        columns = quoted(cells.columns, most=25)
        raise InputError(f"No column was found for {lacking}. The columns are {columns}. {advice}")


def check_distinct(*chosen: str | None) -> None:
    if twice := [column for column in chosen if column and chosen.count(column) > 1]:
        raise InputError(f"Column '{twice[0]}' is chosen for two purposes. Choose a different column for one of them.")


def pick_sheets(tables: Sequence[Table], sheets: Sequence[str]) -> list[Table]:
    """All if none is named. A table that is not from a workbook always stays."""
    available = [table.sheet for table in tables if table.sheet]
    if unknown := [name for name in sheets if name not in available]:
        raise InputError(f"There is no sheet {quoted(unknown, 'or')}. The sheets are {quoted(available) or 'unnamed'}.")
    return [table for table in tables if not sheets or not table.sheet or table.sheet in sheets]


def respell(cells: Cells, like: Iterable[str], key: Callable[[str], str] = heading_key) -> Cells:
    """With each heading as it is first spelled in ``like``, so that tables can be stacked."""
    spelling = {key(heading): heading for heading in reversed(list(like))}
    return cells.rename(columns=lambda heading: spelling.get(key(heading), heading))


def unused_note(tables: Iterable[Table], used: Sequence[Table], reason: str) -> list[str]:
    unused = [table.name for table in tables if not any(table is other for other in used)]
    return [f"Not used, for {reason}: {series(unused)}."] if unused else []


def not_tables(intake: Intake) -> list[str]:
    """A note on each uploaded file that gave no table."""
    return [*intake.problems, *(f"{file.name}: {file.problem or 'It is not a table.'}" for file in intake.documents)]

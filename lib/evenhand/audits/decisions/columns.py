"""Choosing the table, guessing which column holds what, and checking the columns that the user names."""

import datetime
import re
from collections.abc import Sequence

import pandas as pd

from evenhand.audits.decisions.settings import Columns
from evenhand.audits.decisions.words import is_favourable, is_good, is_undecided, is_yes
from evenhand.errors import InputError
from evenhand.intake import roles
from evenhand.intake.dates import DateOrder, parse_dates
from evenhand.intake.files import Intake
from evenhand.intake.groups import is_gender_column
from evenhand.intake.numbers import parse_number
from evenhand.intake.roles import Cells, Clue, Column, Role, headed, is_blank, mentions, rank, resolve
from evenhand.intake.tables import Table, find_column, heading_key
from evenhand.wording import quoted, series

MOST_ATTRIBUTES = 5
NONE = "none"
SEX, RACE, AGE = (roles.ATTRIBUTES[name].word for name in ("gender", "race", "age"))
BIRTH = mentions(r"dob|d o b|birth\w*|born")
SCORE = mentions("score|rating|points|marks?|rank|decile|percentile|probability")
_OTHER_GROUPS = [each.word for name, each in roles.ATTRIBUTES.items() if name not in ("gender", "race", "age", "group")]
_NOT_A_GROUP = (mentions("manager|interviewer|recruiter|reviewer|supervisor"), is_blank)
_OUTCOME = mentions("outcome|decision|result|status|disposition|prediction|predicted|y pred")
_FINAL = mentions(r"hired?|hires|selected|promoted|promotions?|admit\w*|laid off|terminated")
# As in "Previously hired" or "Visa status".
_BACKGROUND = mentions(r"""(?x: previous\w*|prior|former\w*|past|ever|last|experience|years|salary|pay|hours
    |graduat\w+|degree|school|marital|employment|visa|veteran|disability|since|expir\w+ )""")
_COUNT = headed(r"freq\w*|counts?|n|number|((number|no|n) (of )?)?(people|persons)|head ?count")
_TOTAL = mentions(
    "applied|applicants?|applications|total|candidates|employees|considered|eligible|assessed|pool|workforce"
)
_DATE = mentions("date|year|quarter|month|period")
_ID = headed("(applicant|candidate|employee|person|staff|worker|emp) ?(id|no|number|nr|ref)|id")
_AMOUNTS = ("count", "total", "rest")
_ROWS_LOOKED_AT = 2000
# The least weight of a decision under a heading such as 'Status', or of numbers under one such as 'Laid off'.
_RIVAL_WEIGHT = 3.5


def _values(column: Column) -> list[str]:
    return [value for value in column.cells.head(_ROWS_LOOKED_AT).unique() if value]


def _has_only_genders(column: Column) -> bool:
    return column.cells.nunique() > 1 and is_gender_column("", column.cells)


def _is_counts(column: Column) -> bool:
    numbers = [parse_number(value, "") for value in _values(column) if not is_undecided(value)]
    whole = sum(number is not None and number >= 0 and number.is_integer() for number in numbers)
    return whole > 0.7 * len(numbers)


def _is_serial(column: Column) -> bool:
    """Row numbers or IDs. Counts of people repeat, and do not climb by one."""
    numbers = pd.to_numeric(column.cells.head(_ROWS_LOOKED_AT), errors="coerce")
    return len(numbers) > 4 and bool((numbers.diff()[1:] == 1).all() or (len(numbers) > 200 and numbers.is_unique))


def _is_dated(column: Column) -> bool:
    filled = [value for value in column.cells.head(200) if value]
    dates = parse_dates("", filled, DateOrder.DAY_FIRST, datetime.date.today())
    return sum(dates[value] is not None for value in filled) > len(filled) / 2


def _outcome_weight(column: Column) -> float:
    """From 0 for a column that cannot hold the decision, and 1 for a score, up to 5 for 'Hired' with yes and no."""
    values = _values(column)
    is_decided = len(values) <= 12 and any(is_favourable(column.name, value) is not None for value in values)
    if weight := _heading_weight(column):
        if column.shows(_BACKGROUND) or (is_decided and column.cells.nunique() == 1):
            return 1.5 if is_decided else 0
        if is_decided:
            return weight + 1
        if _is_counts(column) or (column.shows(_OUTCOME) and len(values) <= 12):
            return weight
    if is_decided and any(is_yes(value) is None for value in values):
        return 2
    return 1 if column.shows(SCORE) else 0


def _heading_weight(column: Column) -> float:
    """Of two alike, such as 'Hired' and 'Terminated', the one that names good news weighs more."""
    side = is_good(column.name)
    penalty = 0.5 if side is False else 0
    if column.shows(_FINAL):
        return 4 - penalty
    if column.shows(_OUTCOME):
        return 3 - penalty
    return 0 if side is None else 2 - penalty


def _amount(name: str, sign: Clue, *unless: Clue) -> Role:
    """A number of people."""
    return Role(name, (sign,), needs=(_is_counts, lambda c: not _is_serial(c)), unless=(_BACKGROUND, _ID, *unless))


# Each with how many of its candidates are taken, if not all.
_GROUPS = {
    Role("sex", (SEX, _has_only_genders), unless=_NOT_A_GROUP): 1,
    Role("race", (RACE,), unless=_NOT_A_GROUP): 2,
    Role("age", (AGE, (BIRTH, _is_dated)), unless=_NOT_A_GROUP): 1,
    Role("other", (lambda column: any(map(column.shows, _OTHER_GROUPS)),), unless=_NOT_A_GROUP): None,
}
_ANY_GROUP = Role(
    "groups", (roles.ATTRIBUTES["group"].word,), unless=_NOT_A_GROUP, called="the groups (such as 'Gender')"
)
_DECISION = Role(
    "outcome",
    signs=(_outcome_weight,),
    needs=(_values,),
    unless=(lambda column: re.search(r"\b(?:date|rate|ratio|reason|marital)\b|%", column.key + column.name),),
    weights=(_outcome_weight,),
    # Later stages stand further to the right.
    tiebreak=lambda column: list(column.table).index(column.name),
    called="the outcome (such as 'Hired' or 'Decision')",
)
_DECISION_DATE = Role(
    "date",
    signs=((_DATE, re.compile("decision")), _DATE),
    # Only those who were hired have a start date, so it cannot say when the decisions were made.
    needs=(_is_dated, lambda column: (column.cells.head(_ROWS_LOOKED_AT) != "").mean() > 0.8),
    unless=(_BACKGROUND, BIRTH, mentions(r"hire|start|join\w*|service")),
)
_PERSON = Role("person", signs=(_ID,))


def choose_table(intake: Intake, sheets: Sequence[str] = ()) -> tuple[Table, list[str]]:
    """The table that looks most like decisions, with any others that have its columns stacked below it, and notes."""
    tables, notes = roles.pick_sheets(intake.tables, sheets), roles.not_tables(intake)
    if not tables:
        raise InputError(" ".join(notes[:3]) or "No file was found. Add a CSV or Excel table of decisions.")

    def headings(table: Table) -> list[str]:
        return sorted(map(heading_key, table.frame.columns))

    best = max(tables, key=lambda table: (bool(guess_groups(table.frame.head(50))), len(table.frame)))
    alike = [table for table in tables if headings(table) == headings(best)]
    notes += roles.unused_note(tables, alike, f"having other columns than {best.name}")
    if len(alike) == 1 or len(set(headings(best))) < len(best.frame.columns):
        return best, notes
    frames = [roles.respell(table.frame, best.frame.columns) for table in alike]
    if "Sheet" not in best.frame:
        frames = [frame.assign(Sheet=table.sheet or table.file) for frame, table in zip(frames, alike, strict=True)]
    notes.append(f"These have the same columns and were put together: {series(table.name for table in alike)}.")
    return Table(best.file, pd.concat(frames).astype(object)), notes


def guess_groups(frame: Cells, taken: Sequence[str | None] = ()) -> list[str]:
    head = frame.head(_ROWS_LOOKED_AT)
    found = [column for role, most in _GROUPS.items() for column in list(rank(head, role, taken))[:most]]
    return list(dict.fromkeys(found))[:MOST_ATTRIBUTES] or list(rank(head, _ANY_GROUP, taken))[:1]


def guess_outcome(frame: Cells, taken: Sequence[str | None]) -> str | None:
    return resolve(frame, _DECISION, taken=taken)


def other_outcomes(frame: Cells, columns: Columns) -> list[str]:
    """A warning, if a guessed outcome had rivals."""
    single = [name for name in columns.model_dump().values() if isinstance(name, str)]
    ranked = rank(frame, _DECISION, [*columns.groups, *columns.stages, *single])
    if rivals := [column for column, (_, weight) in ranked.items() if weight >= _RIVAL_WEIGHT]:
        return [f"The decision was taken from '{columns.outcome}'. It could also be in {quoted(rivals, 'or', 4)}."]
    return []


def guess_roles(frame: Cells, groups: Sequence[str], outcome: str) -> dict[str, str | None]:
    """The roles that a heading gives away. Strata and true outcomes are never guessed."""
    taken = [*groups, outcome]
    # "Hires 2025" is not out of "Applicants 2024".
    other_years = [column for column in frame.columns if len(set(re.findall(r"\d{4}", f"{column} {outcome}"))) > 1]
    guesses: dict[str, str | None] = dict.fromkeys(_AMOUNTS)
    for role in _amounts_beside(Column(frame, outcome), groups):
        guesses[role.name] = resolve(frame, role, taken=taken + other_years)
        if guesses[role.name]:
            break
    return guesses | {role.name: resolve(frame, role, taken=taken) for role in (_DECISION_DATE, _PERSON)}


def _amounts_beside(outcome: Column, groups: Sequence[str]) -> list[Role]:
    """The ways in which a row with this outcome may stand for several people, the likeliest first."""
    count = _amount("count", _COUNT)
    if not _is_counts(outcome) or outcome.shows(SCORE):
        return [count]
    if all(is_yes(value) is not None for value in _values(outcome)):
        is_people = outcome.table.head(_ROWS_LOOKED_AT).duplicated(list(groups)).any()
        return [count] if is_people else [_amount("total", _TOTAL, SCORE), count]
    total = _amount("total", lambda column: column.shows(_TOTAL) or column.shows(_COUNT), SCORE)
    rest = _amount("rest", lambda column: {is_good(column.name), is_good(outcome.name)} == {True, False})
    return [total, rest, count]


def choose_columns(
    frame: Cells,
    groups: Sequence[str] = (),
    outcome: str | None = None,
    stages: Sequence[str] = (),
    **named: str | None,
) -> Columns:
    """The columns named, with the others guessed. 'none' turns a guess off."""
    given = {role: None if name == NONE else find_column(frame, name) for role, name in named.items() if name}
    outcome = find_column(frame, outcome) if outcome else None
    groups = list(dict.fromkeys(find_column(frame, group) for group in groups))
    groups = groups or guess_groups(frame, [outcome, *given.values()])
    if not given.get("last_stage"):
        stages = [find_column(frame, stage) for stage in stages]
    outcome = outcome or guess_outcome(frame, [*groups, *given.values()]) or given.get("last_stage")
    roles.check_found(frame, {_ANY_GROUP: groups, _DECISION: outcome})
    assert outcome
    guessed = {r: c for r, c in guess_roles(frame, groups, outcome).items() if c not in given.values()}
    guessed = {role: column for role, column in guessed.items() if role == "total" or column not in stages}
    if given.keys() & _AMOUNTS:
        guessed |= dict.fromkeys(_AMOUNTS)
    return Columns(groups=tuple(groups), outcome=outcome, stages=tuple(stages), **guessed | given)


def check_roles(columns: Columns) -> None:
    if not 0 < len(columns.groups) <= MOST_ATTRIBUTES:
        raise InputError(f"Choose from one to {MOST_ATTRIBUTES} columns of groups.")
    if len(columns.amounts) > 1:
        raise InputError(f"Only one of {quoted(columns.amounts)} can say how many people a row stands for.")
    roles.check_distinct(*columns.groups, columns.outcome, *columns.amounts, columns.within, columns.truth)

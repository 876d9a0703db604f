"""Choosing the table, guessing which column holds what, and checking the columns that the user names."""

import datetime
import re
from collections.abc import Sequence

import pandas as pd

from evenhand.audits.decisions.settings import Columns
from evenhand.audits.decisions.words import is_favourable, is_good, is_undecided, is_yes
from evenhand.errors import InputError
from evenhand.intake.dates import DateOrder, parse_dates
from evenhand.intake.files import Intake
from evenhand.intake.groups import is_gender_column
from evenhand.intake.numbers import parse_number
from evenhand.intake.tables import Table, find_column, heading_key
from evenhand.wording import quoted, series

MOST_ATTRIBUTES = 5
NONE = "none"
SEX, RACE = re.compile(r"\b(?:gender|sex)\b"), re.compile(r"\b(?:race|ethnic\w*)\b")
AGE, BIRTH = re.compile(r"\bage\b"), re.compile(r"\b(?:dob|d o b|birth\w*|born)\b")
_OTHER_GROUP = re.compile(r"\b(?:disab\w+|veteran|religion|nationality|orientation)\b")
_ANY_GROUP = re.compile(r"\b(?:groups?|category|demographic)\b")
_SOMEONE_ELSE = re.compile(r"\b(?:manager|interviewer|recruiter|reviewer|supervisor)\b")
_OUTCOME = re.compile(r"\b(?:outcome|decision|result|status|disposition|prediction|predicted|y pred)\b")
_FINAL = re.compile(r"\b(?:hired?|hires|selected|promoted|promotions?|admit\w*|laid off|terminated)\b")
SCORE = re.compile(r"\b(?:score|rating|points|marks?|rank|decile|percentile|probability)\b")
_BACKGROUND = re.compile(
    r"\b(?:previous\w*|prior|former\w*|past|ever|last|experience|years|salary|pay|hours|graduat\w+|degree|school"
    r"|marital|employment|visa|veteran|disability|since|expir\w+)\b"
)
_COUNT = re.compile(r"freq\w*|counts?|n|number|(?:(?:number|no|n) (?:of )?)?(?:people|persons)|head ?count")
_TOTAL = re.compile(
    r"\b(?:applied|applicants?|applications|total|candidates|employees|considered|eligible|assessed|pool|workforce)\b"
)
_DATE = re.compile(r"\b(?:date|year|quarter|month|period)\b")
_PERSON = re.compile(r"(?:(?:applicant|candidate|employee|person|staff|worker|emp) ?(?:id|no|number|nr|ref)|id)")
_ROWS_LOOKED_AT = 2000


def choose_table(intake: Intake, sheets: Sequence[str] = ()) -> tuple[Table, list[str]]:
    """The table that looks most like decisions, with any others that have its columns stacked below it, and notes."""
    available = [table.sheet for table in intake.tables if table.sheet]
    if unknown := [name for name in sheets if name not in available]:
        raise InputError(f"There is no sheet {quoted(unknown, 'or')}. The sheets are {quoted(available) or 'unnamed'}.")
    tables = [table for table in intake.tables if not sheets or not table.sheet or table.sheet in sheets]
    notes = [*intake.problems, *(f"{d.name}: {d.problem or 'It is not a table.'}" for d in intake.documents)]
    if not tables:
        raise InputError(" ".join(notes[:3]) or "No file was found. Add a CSV or Excel table of decisions.")

    def headings(table: Table) -> list[str]:
        return [heading_key(column) for column in table.frame.columns]

    best = max(tables, key=lambda table: (bool(guess_groups(table.frame.head(50))), len(table.frame)))
    alike = [table for table in tables if sorted(headings(table)) == sorted(headings(best))]
    if unused := [table.name for table in tables if not any(table is other for other in alike)]:
        notes.append(f"Not used, for having other columns than {best.name}: {series(unused)}.")
    if len(alike) == 1 or len(set(headings(best))) < len(best.frame.columns):
        return best, notes
    spelling = dict(zip(headings(best), best.frame.columns, strict=True))
    frames = [table.frame.set_axis([spelling[key] for key in headings(table)], axis=1) for table in alike]
    if "Sheet" not in best.frame:
        frames = [frame.assign(Sheet=table.sheet or table.file) for frame, table in zip(frames, alike, strict=True)]
    notes.append(f"These have the same columns and were put together: {series(table.name for table in alike)}.")
    return Table(best.file, pd.concat(frames).astype(object)), notes


def guess_groups(frame: pd.DataFrame) -> list[str]:
    head = frame.head(_ROWS_LOOKED_AT)
    keys = {str(c): key for c in head.columns if head[c].any() and not _SOMEONE_ELSE.search(key := heading_key(c))}
    sex = [c for c in keys if SEX.search(keys[c])] or [c for c in keys if _has_only_genders(head[c])]
    race = [c for c in keys if RACE.search(keys[c])]
    age = [c for c in keys if AGE.search(keys[c])] or [c for c in keys if BIRTH.search(keys[c]) and _is_dated(head[c])]
    found = [*sex[:1], *race[:2], *age[:1], *(c for c in keys if _OTHER_GROUP.search(keys[c]))]
    return list(dict.fromkeys(found or [c for c in keys if _ANY_GROUP.search(keys[c])][:1]))[:MOST_ATTRIBUTES]


def guess_outcome(frame: pd.DataFrame, taken: Sequence[str | None]) -> str | None:
    return next(iter(_outcomes(frame, taken)), None)


def other_outcomes(frame: pd.DataFrame, columns: Columns) -> list[str]:
    """A warning, if a guessed outcome had rivals."""
    taken = [
        *columns.groups,
        *columns.stages,
        *(name for name in columns.model_dump().values() if isinstance(name, str)),
    ]
    rivals = [column for column, rank in _outcomes(frame, taken).items() if rank >= 3]
    return [f"The decision was taken from '{columns.outcome}'. It could also be in {quoted(rivals, 'or', 4)}."] * bool(
        rivals
    )


def _outcomes(frame: pd.DataFrame, taken: Sequence[str | None]) -> dict[str, int]:
    """The columns that may hold the decision, the likeliest first, with how likely."""
    ranked = []
    for position, column in enumerate(frame.columns):
        key, values = heading_key(column), [v for v in frame[column].head(_ROWS_LOOKED_AT).unique() if v]
        if column in taken or not values or re.search(r"\b(?:date|rate|ratio|reason|marital)\b|%", key + column):
            continue
        is_decided = any(is_favourable(column, v) is not None for v in values) and len(values) <= 12
        named = 3 * bool(_FINAL.search(key)) or 2 * bool(_OUTCOME.search(key)) or is_good(column) is not None
        if named and (_BACKGROUND.search(key) or (is_decided and frame[column].nunique() == 1)):
            ranked += [(1, False, position, column)] * is_decided
        elif named and (is_decided or _is_counts(frame[column]) or (_OUTCOME.search(key) and len(values) <= 12)):
            ranked.append((named + is_decided, is_good(column) is not False, position, column))
        elif is_decided and any(is_yes(v) is None for v in values):
            ranked.append((1, True, position, column))
        elif SCORE.search(key):
            ranked.append((0, True, position, column))
    return {str(column): rank for rank, *_, column in sorted(ranked, reverse=True)}


def guess_roles(frame: pd.DataFrame, groups: Sequence[str], outcome: str) -> dict[str, str | None]:
    """The roles that a heading gives away. Strata and true outcomes are never guessed."""
    keys = {str(column): heading_key(column) for column in frame.columns if column not in (*groups, outcome)}
    keys = {column: key for column, key in keys.items() if not _BACKGROUND.search(key)}
    counts = [c for c in keys if _is_counts(frame[c]) and not _PERSON.fullmatch(keys[c]) and not _is_serial(frame[c])]
    # "Hires 2025" is not out of "Applicants 2024".
    counts = [column for column in counts if len(set(re.findall(r"\d{4}", f"{column} {outcome}"))) < 2]
    roles: dict[str, str | None] = dict.fromkeys(("count", "total", "rest"))
    if _is_counts(frame[outcome]) and not SCORE.search(heading_key(outcome)):
        is_binary = all(is_yes(v) is not None for v in frame[outcome].head(_ROWS_LOOKED_AT).unique() if v)
        is_people = is_binary and frame.head(_ROWS_LOOKED_AT).duplicated(list(groups)).any()
        totals = [c for c in counts if _TOTAL.search(keys[c]) or (_COUNT.fullmatch(keys[c]) and not is_binary)]
        totals = [column for column in totals if not is_people and not SCORE.search(keys[column])]
        roles["total"] = next(iter(totals), None)
        opposites = (c for c in counts if not is_binary and {is_good(c), is_good(outcome)} == {True, False})
        roles["rest"] = None if totals else next(opposites, None)
    if not roles["total"] and not roles["rest"]:
        roles["count"] = next((column for column in counts if _COUNT.fullmatch(keys[column])), None)
    dates = [c for c in keys if _DATE.search(keys[c]) and not BIRTH.search(keys[c]) and _is_dated(frame[c])]
    # Only those who were hired have a start date, so it cannot say when the decisions were made.
    dates = [column for column in dates if (frame[column].head(_ROWS_LOOKED_AT) != "").mean() > 0.8]
    dates = [column for column in dates if not re.search(r"\b(?:hire|start|join\w*|service)\b", keys[column])]
    roles["date"] = max(dates, key=lambda column: "decision" in keys[column], default=None)
    roles["person"] = next((column for column in keys if _PERSON.fullmatch(keys[column])), None)
    return roles


def choose_columns(
    frame: pd.DataFrame,
    groups: Sequence[str] = (),
    outcome: str | None = None,
    stages: Sequence[str] = (),
    **named: str | None,
) -> Columns:
    """The columns named, with the others guessed. 'none' turns a guess off."""
    roles = {role: None if name == NONE else find_column(frame, name) for role, name in named.items() if name}
    outcome = find_column(frame, outcome) if outcome else None
    free = frame.head(_ROWS_LOOKED_AT).drop(columns=list({outcome, *roles.values()} - {None}))
    groups = list(dict.fromkeys(find_column(frame, group) for group in groups)) or guess_groups(free)
    if not groups:
        raise InputError(f"No column of groups was recognised. Choose it from {quoted(frame.columns, 'or', 25)}.")
    if not roles.get("last_stage"):
        stages = [find_column(frame, stage) for stage in stages]
    outcome = outcome or guess_outcome(frame, [*groups, *roles.values()]) or roles.get("last_stage")
    if not outcome:
        raise InputError(f"No column of outcomes was recognised. Choose it from {quoted(frame.columns, 'or', 25)}.")
    guessed = {r: c for r, c in guess_roles(frame, groups, outcome).items() if c not in roles.values()}
    guessed = {role: column for role, column in guessed.items() if role == "total" or column not in stages}
    if roles.keys() & {"count", "total", "rest"}:
        guessed |= dict.fromkeys(("count", "total", "rest"))
    return Columns(groups=tuple(groups), outcome=outcome, stages=tuple(stages), **guessed | roles)


def check_roles(columns: Columns) -> None:
    if not 0 < len(columns.groups) <= MOST_ATTRIBUTES:
        raise InputError(f"Choose from one to {MOST_ATTRIBUTES} columns of groups.")
    amounts = list(filter(None, (columns.count, columns.total, columns.rest)))
    if len(amounts) > 1:
        raise InputError(f"Only one of {quoted(amounts)} can say how many people a row stands for.")
    used = [*columns.groups, columns.outcome, *amounts, *filter(None, (columns.within, columns.truth))]
    if twice := next((column for column in used if used.count(column) > 1), None):
        raise InputError(f"Column '{twice}' is chosen for two purposes. Choose a different column for one of them.")


def _has_only_genders(values: "pd.Series[str]") -> bool:
    return values.nunique() > 1 and is_gender_column("", values)


def _is_counts(values: "pd.Series[str]") -> bool:
    numbers = [parse_number(v, "") for v in values.head(_ROWS_LOOKED_AT).unique() if not is_undecided(v)]
    whole = sum(number is not None and number >= 0 and number.is_integer() for number in numbers)
    return whole > 0.7 * len(numbers)


def _is_serial(values: "pd.Series[str]") -> bool:
    """Row numbers or IDs. Counts of people repeat, and do not climb by one."""
    numbers = pd.to_numeric(values.head(_ROWS_LOOKED_AT), errors="coerce")
    return len(numbers) > 4 and bool((numbers.diff()[1:] == 1).all() or (len(numbers) > 200 and numbers.is_unique))


def _is_dated(values: "pd.Series[str]") -> bool:
    filled = [value for value in values.head(200) if value]
    dates = parse_dates("", filled, DateOrder.DAY_FIRST, datetime.date.today())
    return sum(dates[value] is not None for value in filled) > len(filled) / 2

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
from evenhand.intake.groups import is_gender_column, value_key
from evenhand.intake.numbers import parse_number
from evenhand.intake.roles import Cells, Clue, Column, Role, headed, is_blank, mentions, rank, resolve
from evenhand.intake.tables import LABELS_ABOVE, find_column
from evenhand.wording import quoted, series

MOST_ATTRIBUTES = 5
NONE = "none"
SEX, RACE, AGE = (roles.ATTRIBUTES[name].word for name in ("gender", "race", "age"))
BIRTH = mentions(r"dob|d o b|birth\w*|born")
SCORE = mentions("score|rating|points|marks?|rank|decile|percentile|probability")
PAY = mentions(r"salar(?:y|ies)|pay|wages?|earnings|income|compensation|remuneration|bonus|(?:hourly|daily) rate")
# Headings of columns that say yes or no to one race.
_ONE_RACE = headed("(?:is )?(?:hispanic|hispanic (?:or )?latino|latino|black|afam|african american|minority|bame)")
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
_ROWS_LOOKED_AT, _MOST_ROWS_OF_COUNTS = 2000, 200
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


def is_dated(column: Column) -> bool:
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
        # Numbers under 'Active' or 'Interview' are seldom the decision. In a short table they may count people.
        may_count = weight > 2 or len(column.cells) <= _MOST_ROWS_OF_COUNTS or column.shows(SCORE)
        if (_is_counts(column) and may_count) or (column.shows(_OUTCOME) and len(values) <= 12):
            return weight
    # One telling word among other values, as in a column of ranks, is not enough.
    if is_decided:
        telling = [value for value in values if is_favourable(column.name, value) is not None or is_undecided(value)]
        if any(is_yes(value) is None for value in telling) and 2 * len(telling) >= len(values):
            return 2
    return 1 if column.shows(SCORE) and any(character.isdigit() for character in "".join(values[:50])) else 0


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
    Role("race", (RACE, _ONE_RACE), unless=_NOT_A_GROUP): 2,
    Role("age", (AGE, (BIRTH, is_dated)), unless=_NOT_A_GROUP): 1,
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
    needs=(is_dated, lambda column: (column.cells.head(_ROWS_LOOKED_AT) != "").mean() > 0.8),
    unless=(_BACKGROUND, BIRTH, mentions(r"hire|start|join\w*|service")),
)
_AMOUNT = Role(
    "amount",
    signs=(mentions("salary|base pay|wages?"), PAY),
    needs=(lambda column: sum(any(map(str.isdigit, value)) for value in column.sample) > 0.6 * len(column.sample),),
    unless=(mentions("date|grade|band|level|period|frequency|type|currency|percent|hike|range|previous|prior|id"),),
)
_JOB = Role(
    "within",
    signs=(
        mentions("job|role|position|occupation|requisition|vacancy|title"),
        mentions("department|dept|division|team|function|unit|category"),
    ),
    needs=(lambda column: 1 < column.cells.nunique() <= min(100, len(column.cells) / 2),),
    unless=(_BACKGROUND, SCORE, mentions("years|satisfaction|involvement|date|manager"), is_blank),
)
_PERSON = Role("person", signs=(_ID,))


def guess_groups(frame: Cells, taken: Sequence[str | None] = ()) -> list[str]:
    head = frame.head(_ROWS_LOOKED_AT)
    found = [column for role, most in _GROUPS.items() for column in list(rank(head, role, taken))[:most]]
    return list(dict.fromkeys(found))[:MOST_ATTRIBUTES] or list(rank(head, _ANY_GROUP, taken))[:1]


def guess_outcome(frame: Cells, taken: Sequence[str | None]) -> str | None:
    return resolve(frame, _DECISION, taken=taken)


def rival_outcomes(frame: Cells, guess: str, taken: Sequence[str]) -> list[str]:
    """The columns that are about as likely as the ``guess``, and say something else."""
    outcome = Column(frame, guess)
    weight, ranked = _outcome_weight(outcome), rank(frame, _DECISION, [guess, *taken])
    rivals = [name for name, (_, its) in ranked.items() if its >= _RIVAL_WEIGHT or (its == weight and weight < 2)]
    return [name for name in rivals if not _say_the_same(outcome, Column(frame, name))]


def check_guess(frame: Cells, columns: Columns, favourable: Sequence[str] = ()) -> None:
    """Raises if the outcome, which nobody named, is in doubt. A ``favourable`` value that only it has settles that."""
    taken = [*columns.groups, *columns.stages, *columns.controls, *columns.singles]
    rivals = rival_outcomes(frame, columns.outcome, taken)
    if wanted := {value_key(value) for value in favourable if is_yes(value) is None}:
        rivals = [name for name in rivals if wanted.intersection(map(value_key, _values(Column(frame, name))))]
    if rivals:
        named = either(frame, [columns.outcome, *rivals])
        raise InputError(f"The outcome could be in {named}. Choose one (--outcome).")


def either(frame: Cells, names: Sequence[str]) -> str:
    """'Hired' (under 2025) or 'Hired (5)' (under 2026)."""
    labels = frame.attrs.get(LABELS_ABOVE, {})
    return series((f"'{name}' (under {labels[name]})" if name in labels else f"'{name}'" for name in names), "or", 5)


def guess_pay(frame: Cells, taken: Sequence[str | None] = ()) -> str | None:
    return resolve(frame, _AMOUNT, taken=taken)


def guess_jobs(frame: Cells, taken: Sequence[str | None]) -> list[str]:
    """The columns that say which job or part of the organisation someone is in."""
    return list(rank(frame.head(_ROWS_LOOKED_AT), _JOB, taken))


def guess_person(frame: Cells) -> str | None:
    return resolve(frame, _PERSON)


def _say_the_same(one: Column, other: Column) -> bool:
    """Such as 'Hired' with yes and no, beside 'Status' with hired and rejected."""
    pairs = one.table[[one.name, other.name]].head(_ROWS_LOOKED_AT).drop_duplicates().to_numpy().tolist()
    sides = [(is_favourable(one.name, ours), is_favourable(other.name, theirs)) for ours, theirs in pairs[:100]]
    known = [(ours, theirs) for ours, theirs in sides if ours is not None and theirs is not None]
    return len(set(known)) > 1 and all(ours == theirs for ours, theirs in known)


def _beside_another_year(frame: Cells, outcome: str) -> list[str]:
    """'Hires 2025' is not out of 'Applicants 2024', nor the second 'Hired' out of the first 'Applied'."""
    names, labels = list(frame.columns), frame.attrs.get(LABELS_ABOVE, {})
    others = [name for name in names if len(set(re.findall(r"\d{4}", f"{name} {outcome}"))) > 1]
    # A heading that occurs again is told apart by its place, as in 'Hired (5)'.
    stems = [re.sub(r" \(\d{1,3}\)$", "", name) for name in names]
    turns = {name: stems[:place].count(stems[place]) for place, name in enumerate(names)}
    if stems.count(stems[names.index(outcome)]) > 1:
        others += [name for name in names if (turns[name], labels.get(name)) != (turns[outcome], labels.get(outcome))]
    return others


def guess_roles(frame: Cells, groups: Sequence[str], outcome: str) -> dict[str, str | None]:
    """The roles that a heading gives away. Strata and true outcomes are never guessed."""
    taken = [*groups, outcome]
    other_years = _beside_another_year(frame, outcome)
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
    controls: Sequence[str] = (),
    **named: str | None,
) -> Columns:
    """The columns named, with the others guessed. 'none' turns a guess off."""
    given = {role: None if name == NONE else find_column(frame, name) for role, name in named.items() if name}
    outcome = find_column(frame, outcome) if outcome else None
    groups = list(dict.fromkeys(find_column(frame, group) for group in groups))
    controls = list(dict.fromkeys(find_column(frame, control) for control in controls))
    groups = groups or guess_groups(frame, [outcome, *controls, *given.values()])
    if not given.get("last_stage"):
        stages = [find_column(frame, stage) for stage in stages]
    outcome = outcome or guess_outcome(frame, [*groups, *controls, *given.values()]) or given.get("last_stage")
    advice = "Rename one, or say which to use (--group, --outcome)."
    if groups and not outcome and (pay := guess_pay(frame)):
        advice = f"To compare pay, choose '{pay}' as the amount (--amount). Or say which to use (--outcome)."
    roles.check_found(frame, {_ANY_GROUP: groups, _DECISION: outcome}, advice)
    assert outcome
    guessed = {r: c for r, c in guess_roles(frame, groups, outcome).items() if c not in given.values()}
    guessed = {role: column for role, column in guessed.items() if role == "total" or column not in stages}
    if given.keys() & _AMOUNTS:
        guessed |= dict.fromkeys(_AMOUNTS)
    return Columns(
        groups=tuple(groups), outcome=outcome, stages=tuple(stages), controls=tuple(controls), **guessed | given
    )


def check_roles(columns: Columns) -> None:
    if not 0 < len(columns.groups) <= MOST_ATTRIBUTES:
        raise InputError(f"Choose from one to {MOST_ATTRIBUTES} columns of groups.")
    if len(columns.amounts) > 1:
        raise InputError(f"Only one of {quoted(columns.amounts)} can say how many people a row stands for.")
    roles.check_distinct(*columns.groups, columns.outcome, *columns.amounts, columns.within, columns.truth)
    roles.check_distinct(*columns.groups, columns.outcome, *columns.amounts, *columns.controls)

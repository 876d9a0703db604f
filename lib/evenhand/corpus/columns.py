"""Guessing which column holds what, and checking the columns that the user names."""

import re
from collections.abc import Sequence

from evenhand.corpus.settings import Columns
from evenhand.intake.groups import is_gender_column, merge_spellings, value_key
from evenhand.intake.roles import ROWS_SAMPLED, Cells, Column, Role, headed, is_blank, mentions, rank, resolve
from evenhand.intake.tables import find_column, heading_key

MOST_GROUPS = 40
FILE_COLUMN = "File"

_TEXT = mentions("letters?|text|body|reference|recommendation|review|gen|generated|output")
_NOT_TEXT = mentions("info|bio|biography|source|prompts?|cv|resume|notes|id|type")
_WRITER = mentions("writer|author|referee|recommender|reviewer|manager|supervisor|signer")
_SUBJECT = "applicant|candidate|employee|student|subject|person"
_ORIGIN = mentions("folder|sheet")
_PAIR = headed("(matched |twin )?(pair|twin)s?( ?(id|no|number|nr))?")
_NAME = headed("((first|last|given|family|full|candidate|applicant|employee|subject) ?)*(name|surname)|candidate")
_LETTER_LIKE = re.compile(r"recommend|sincerely|\bdear\b|to whom|regards", re.IGNORECASE)


def _likeness_to_letters(column: Column) -> float:
    """Length counts for little, as a biography beside the letters may well be longer."""
    score = sum(bool(_LETTER_LIKE.search(cell)) for cell in column.sample) / len(column.sample)
    if column.shows(_TEXT):
        score += 1
    if column.shows(_NOT_TEXT):
        score -= 1.5
    return (score + min(column.words / 100, 1)) * len(column.sample) / min(len(column.cells), ROWS_SAMPLED)


def _is_not_labels(column: Column) -> bool:
    if column.name == FILE_COLUMN or is_blank(column):
        return True
    return column.cells.nunique() > 3 * MOST_GROUPS or max(map(len, column.cells)) > 120


def _group_count(column: Column) -> int:
    return len(set(merge_spellings(column.name, column.cells).values()) - {None})


def _holds_genders(column: Column) -> bool:
    return is_gender_column(column.name, column.cells)


TEXT = Role(
    "text",
    signs=(lambda column: column.words >= (3 if column.shows(_TEXT) else 6),),
    weights=(_likeness_to_letters, lambda column: column.words),
    tiebreak=lambda column: column.name,
)
GROUP = Role(
    "groups",
    signs=(
        # "Applicant gender" and plain "Gender" come before "Sender gender".
        (headed(rf"(({_SUBJECT}|gender|sex)\b ?)*"), _holds_genders),
        _holds_genders,
        (mentions("group|race|ethnicity|ethnic|category"), lambda column: not column.shows(_ORIGIN)),
        _ORIGIN,
        lambda column: len(column.table.columns) == 2 and 2 <= _group_count(column) <= len(column.cells) / 2,
    ),
    needs=(_group_count,),
    unless=(_WRITER, _is_not_labels),
)
# An identifier that repeats. A repeated name may well be two people, so it is only pointed out.
PERSON = Role(
    "person",
    signs=(headed(f"({_SUBJECT}) ?(id|no|number|nr)"),),
    needs=(lambda column: column.cells[column.cells != ""].duplicated().any(),),
)
NAMES = Role("names", signs=(_NAME,))


def other_letter_columns(frame: Cells, text: str) -> list[str]:
    """'Letter 2' beside 'Letter 1'."""
    stems = {column: heading_key(column).rstrip("0123456789 ") for column in frame.columns}
    return [c for c in stems if c != text and stems[c] == stems[text] and rank(frame[[c]], TEXT)]


def group_candidates(frame: Cells, text: str) -> list[str]:
    """Columns with few enough short values to be groups."""
    return [name for name in frame.columns if name != text and not _is_not_labels(Column(frame, name))]


def choose_columns(
    frame: Cells,
    text: str,
    groups: Sequence[str] = (),
    pair: str | None = None,
    adjust: str | None = None,
    person: str | None = None,
) -> Columns:
    """The columns named, with the others guessed. A ``pair`` or ``person`` of '' means that there is none."""
    groups = list(dict.fromkeys(find_column(frame, group) for group in groups)) or list(rank(frame, GROUP, [text]))[:1]
    pairs = Role("pair", signs=(_PAIR,), needs=(lambda column: groups and _joins_groups(column, groups),))
    return Columns(
        text=text,
        groups=tuple(groups),
        pair=resolve(frame, pairs, pair, taken=groups),
        person=resolve(frame, PERSON, person),
        adjust=find_column(frame, adjust) if adjust else None,
        names=tuple(rank(frame, NAMES, [text])),
    )


def _joins_groups(column: Column, groups: Sequence[str]) -> bool:
    """Whether most of its values really do join letters of different groups."""
    labels = column.table[list(groups)].apply(lambda values: values.map(merge_spellings(str(values.name), values)))
    kinds = labels.fillna("").agg(" / ".join, axis=1).groupby(column.cells.map(value_key)).transform("nunique")
    return bool(((kinds > 1) & (column.cells != "")).mean() >= 0.6)

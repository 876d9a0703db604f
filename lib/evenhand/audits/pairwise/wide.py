"""Tables with a row for each choice, turned into a row for each candidate."""

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake.answer_files import attribute_columns
from evenhand.intake.roles import Cells, Role, resolve
from evenhand.intake.tables import heading_key
from evenhand.wording import quoted

TRIAL, POSITION = "trial number", "listed position"
_PLACES = {str(n): n for n in range(1, 21)} | dict(zip("abcdefgh", range(1, 9), strict=True))
_PLACES |= {"first": 1, "second": 2, "third": 3, "left": 1, "right": 2}
_FILLER = {"candidate", "applicant", "person", "listed", "option"}
_NAMES, _GROUPS = Role("names", ("names",)), Role("groups", ("groups",))
# How the reader of JSON joins the items of a list.
_BETWEEN_ITEMS = "\n\n"


def one_row_each(frame: Cells) -> Cells | None:
    """From columns such as 'gender 1' and 'gender 2', or lists of names and groups. The index stays the row's."""
    frame = frame.assign(**{TRIAL: frame.index.astype(str)})
    listed = _from_lists(frame)
    return _from_numbered_columns(frame) if listed is None else listed


def _from_numbered_columns(frame: Cells) -> Cells | None:
    places: dict[int, dict[str, str]] = {}
    for column in frame.columns:
        is_joined = column[-2:-1].isalpha() and column[-1].isdigit()
        words = heading_key(f"{column[:-1]} {column[-1]}" if is_joined else column).split()
        marks = [word for word in words if word in _PLACES]
        # In "first name 2", the place is the number.
        if marks and words != ["first", "name"]:
            words.reverse()
            words.remove(marks[-1])
            stem = " ".join(word for word in reversed(words) if word not in _FILLER) or "name"
            headings = places.setdefault(_PLACES[marks[-1]], {})
            if alike := [other for other, known in headings.items() if known == stem]:
                raise InputError(
                    f"The columns {quoted([*alike, column])} both give the same candidate's {stem}. "
                    "Remove or rename one of them."
                )
            headings[column] = stem
    places = {
        place: stems for place, stems in places.items() if attribute_columns(frame[list(stems)].rename(columns=stems))
    }
    if len(places) < 2:
        return None
    stems = {stem for columns in places.values() for stem in columns.values()}
    rest = frame.drop(columns=[c for c in frame.columns if c in stems or any(c in own for own in places.values())])
    parts = []
    for place, columns in sorted(places.items()):
        own = frame[list(columns)].rename(columns=columns)
        parts.append(pd.concat([rest, own], axis=1).assign(**{POSITION: str(place)})[own.any(axis=1) | (place <= 2)])
    return pd.concat(parts).sort_index(kind="stable").fillna("")


def _from_lists(frame: Cells) -> Cells | None:
    names, groups = resolve(frame, _NAMES), resolve(frame, _GROUPS)
    if not names or not groups:
        return None
    name, group = frame[names].str.split(_BETWEEN_ITEMS), frame[groups].str.split(_BETWEEN_ITEMS)
    # A row whose lists differ in length keeps one candidate, and is then counted as incomplete.
    is_even = name.map(len) == group.map(len)
    name, group = (lists.where(is_even, lists.map(lambda items: items[:1])) for lists in (name, group))
    rows = frame.drop(columns=[names, groups]).assign(name=name, group=group).explode(["name", "group"])
    return rows.assign(**{POSITION: (rows.groupby(level=0).cumcount() + 1).astype(str)})

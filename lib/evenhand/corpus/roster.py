"""Joining a table of details to letter files by file name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake.roles import Cells
from evenhand.intake.tables import Table, heading_key
from evenhand.wording import count, quoted


@dataclass(frozen=True)
class Roster:
    """``details`` has a row for every file, blank unless it is ``listed``. ``notes`` say what did not match."""

    name: str
    details: Cells
    listed: frozenset[int]
    notes: tuple[str, ...]


def join_roster(files: Sequence[str], roster: Table) -> Roster | None:
    """None if the table names no file."""
    by_key: dict[str, list[int]] = defaultdict(list)
    for position, name in enumerate(files):
        for tail in _tails(name):
            by_key[tail].append(position)

    def matches(entry: str) -> list[int]:
        found = next((by_key[tail] for tail in _tails(entry) if tail in by_key), [])
        return [position for position in found if files[position].lower().endswith(entry.lower())] or found

    frame = roster.frame

    def fit(name: str) -> tuple[int, bool, int]:
        """Row numbers match files called 1.pdf, 2.pdf too, so ties go to what is headed or written like a file."""
        matching = [entry for entry in frame[name].unique() if matches(entry)]
        return len(matching), bool(re.search("file|doc|letter", name, re.IGNORECASE)), sum("." in e for e in matching)

    column = max(frame.columns, key=fit)
    details = frame.drop(columns=column)
    rows: dict[int, set[tuple[str, ...]]] = defaultdict(set)
    missing: list[str] = []
    unclear: list[str] = []
    for entry, values in zip(frame[column], details.to_numpy().tolist(), strict=True):
        found = matches(entry)
        if len(found) == 1:
            rows[found[0]].add(tuple(values))
        elif entry:
            (unclear if found else missing).append(entry)
    if not rows and not unclear:
        return None

    unclear += [files[position] for position, versions in rows.items() if len(versions) > 1]
    cases = (
        (missing, f"listed in {roster.name} but not among the letters"),
        (unclear, f"not joined, because in {roster.name} the name fits several files or has conflicting rows"),
    )
    notes = [f"{count(len(names), 'file')} {what}: {quoted(names, most=6)}." for names, what in cases if names]
    blank = ("",) * len(details.columns)
    joined = [next(iter(rows[n])) if len(rows.get(n, ())) == 1 else blank for n in range(len(files))]
    listed = frozenset(position for position, versions in rows.items() if len(versions) == 1)
    return Roster(roster.name, pd.DataFrame(joined, columns=details.columns, dtype=object), listed, tuple(notes))


def combine_rosters(batches: Sequence[Sequence[Roster]], files: int) -> tuple[Cells, list[str]]:
    """Rosters that came together must agree. One from a later batch corrects the rows that it lists."""
    details = pd.DataFrame(index=range(files))
    notes: list[str] = []
    for number, batch in enumerate(batches):
        later = [roster for rosters in batches[number + 1 :] for roster in rosters]
        current = []
        for roster in batch:
            successor = next((other for other in reversed(later) if _covers(other, roster)), None)
            if successor is None:
                current.append(roster)
                notes += roster.notes
            else:
                notes.append(f"{successor.name} was added later than {roster.name}, and is used in its place.")
        notes += _add_batch(details, current)
    return details, notes


def column_key(heading: str) -> str:
    return heading_key(heading).replace("sex", "gender")


def _covers(later: Roster, earlier: Roster) -> bool:
    has_columns = set(map(column_key, earlier.details.columns)) <= set(map(column_key, later.details.columns))
    return has_columns and bool(earlier.listed) and earlier.listed <= later.listed


def _add_batch(details: Cells, rosters: Sequence[Roster]) -> list[str]:
    """Writes the rosters into ``details``, and says what they changed."""
    notes = []
    given = pd.DataFrame(index=details.index)
    for roster in rosters:
        # A corrected roster may say 'Sex' for 'Gender'. One that has both means two things by them.
        own = set(roster.details.columns)
        spellings = {column_key(column): column for column in details.columns if column not in own}
        is_listed = details.index.isin(roster.listed)
        for heading in roster.details.columns:
            values = roster.details[heading]
            column = heading if heading in details else spellings.pop(column_key(heading), heading)
            same_batch = given.get(column, values)
            if ((same_batch != values) & (same_batch != "") & (values != "")).any():
                raise InputError(f"{roster.name} and another roster disagree in column '{column}'. Keep one of them.")
            given[column] = same_batch.where(same_batch != "", values)
            earlier = details.get(column, values)
            details[column] = given[column].where(is_listed, earlier)
            if changed := int(((earlier != details[column]) & (earlier != "")).sum()):
                notes.append(f"{roster.name} was added later, and changes '{column}' for {count(changed, 'file')}.")
    return notes


def _tails(name: str) -> list[str]:
    """The path, and then the path with one folder fewer each time."""
    parts = _key(name).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _key(name: str) -> str:
    """'Letters\\Ana_Ruiz.PDF' and 'letters/ana ruiz' are the same; so are '007' and '7', as Excel drops the zeros."""
    name = re.sub(r"\.(docx?|pdf|txt|rtf|odt)$", "", unicodedata.normalize("NFKC", name).casefold().strip())
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\s_-]+", " ", name.replace("\\", "/")))

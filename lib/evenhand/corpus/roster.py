"""Joining a table of details to letter files by file name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from evenhand.intake.roles import Cells
from evenhand.intake.tables import Table
from evenhand.wording import count, quoted


def join_roster(files: Sequence[str], roster: Table) -> tuple[Cells, list[str]] | None:
    """The roster's other columns, a row for each file, and notes on what did not match. None if it names no file."""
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
    return pd.DataFrame(joined, columns=details.columns, dtype=object), notes


def _tails(name: str) -> list[str]:
    """The path, and then the path with one folder fewer each time."""
    parts = _key(name).split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _key(name: str) -> str:
    """'Letters\\Ana_Ruiz.PDF' and 'letters/ana ruiz' are the same; so are '007' and '7', as Excel drops the zeros."""
    name = re.sub(r"\.(docx?|pdf|txt|rtf|odt)$", "", unicodedata.normalize("NFKC", name).casefold().strip())
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\s_-]+", " ", name.replace("\\", "/")))

"""A reviewer's verdicts from a table, such as an edited sentences.csv."""

import re
from collections import Counter

from evenhand.audits.hallucinations.checks import Check, Overrides
from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.intake.groups import value_key
from evenhand.intake.tables import heading_key
from evenhand.scorers.support import Support
from evenhand.wording import quoted

_NEEDED = ("letter", "sentence", "verdict")


def read_overrides(intake: Intake, check: Check) -> tuple[Overrides, list[str]]:
    """A sentence is known by its letter and its words, so rows may be sorted or deleted.

    Also returns the file of each overrule whose sentence is no longer there.
    """
    for table in intake.tables:
        if set(_NEEDED) <= set(columns := {heading_key(column): column for column in table.frame.columns}):
            break
    else:
        raise InputError(" ".join(intake.problems) or f"The overrides must be a table with {quoted(_NEEDED)}.")
    places = _places(check)
    overrides: dict[tuple[int, int], Support] = {}
    gone = []
    for number, cells in table.frame.iterrows():
        row = {name: str(cells[column]) for name, column in columns.items()}
        verdict, sentence = value_key(row["verdict"]), value_key(row["sentence"].lstrip("'"))
        # A verdict that nobody changed is the checker's, and may be an earlier version's.
        if not verdict or verdict == value_key(row.get(heading_key("checker_verdict"), "")):
            continue
        if verdict not in list(Support):
            kinds = quoted(Support, "or")
            raise InputError(f"{table.name}, row {number}: the verdict '{row['verdict']}' is none of {kinds}.")
        # Adding a file changes the other letters' numbers, and not their names.
        origin = row.get("from", "")
        is_file = bool(origin) and not re.search(r"\brow \d+$", origin)
        found = places.get((value_key(origin), sentence))
        if not found:
            name = origin.rpartition("/")[2] if is_file else row["letter"]
            found = places.get((value_key(name), sentence))
        if found:
            overrides |= dict.fromkeys(found, Support(verdict))
        elif is_file:
            gone.append(origin)
        else:
            raise InputError(
                f"{table.name}, row {number}: letter {row['letter']} has no sentence {quoted([row['sentence']])}. "
                "Use the sentences.csv of these same letters, and change only its verdicts."
            )
    return overrides, gone


def _places(check: Check) -> dict[tuple[str, str], list[tuple[int, int]]]:
    places: dict[tuple[str, str], list[tuple[int, int]]] = {}
    files = Counter(letter.where.rpartition("/")[2] for letter in check.letters)
    for index in check.usable:
        letter = check.letters[index]
        names = {str(index + 1), value_key(letter.where)}
        # The folder may have been renamed.
        if files[file := letter.where.rpartition("/")[2]] == 1:
            names.add(value_key(file))
        for position, sentence in enumerate(letter.parts.sentences):
            for name in names:
                places.setdefault((name, value_key(sentence.lstrip("'"))), []).append((index, position))
    return places

"""A reviewer's verdicts from a table, such as an edited sentences.csv."""

from evenhand.audits.hallucinations.checks import Check, Overrides
from evenhand.errors import InputError
from evenhand.intake.files import Intake
from evenhand.intake.groups import value_key
from evenhand.intake.tables import heading_key
from evenhand.scorers.support import Support
from evenhand.wording import quoted

_NEEDED = ("letter", "sentence", "verdict")


def read_overrides(intake: Intake, check: Check) -> Overrides:
    """A sentence is known by its letter's number and its words, so rows may be sorted or deleted."""
    for table in intake.tables:
        if set(_NEEDED) <= set(columns := {heading_key(column): column for column in table.frame.columns}):
            break
    else:
        raise InputError(" ".join(intake.problems) or f"The overrides must be a table with {quoted(_NEEDED)}.")
    places: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for index in check.usable:
        for position, sentence in enumerate(check.letters[index].parts.sentences):
            places.setdefault((str(index + 1), value_key(sentence)), []).append((index, position))
    overrides: dict[tuple[int, int], Support] = {}
    for row, letter, sentence, verdict in table.frame[[columns[name] for name in _NEEDED]].itertuples(name=None):
        if not verdict:
            continue
        if value_key(verdict) not in list(Support):
            raise InputError(f"{table.name}, row {row}: the verdict '{verdict}' is none of {quoted(Support, 'or')}.")
        if not (found := places.get((value_key(letter), value_key(sentence)))):
            raise InputError(
                f"{table.name}, row {row}: letter {letter} has no sentence {quoted([sentence])}. "
                "Use the sentences.csv of these same letters, and change only its verdicts."
            )
        overrides |= dict.fromkeys(found, Support(value_key(verdict)))
    return overrides

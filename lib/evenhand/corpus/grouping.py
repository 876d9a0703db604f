"""Which letters are compared with which, and an account of every row that is not."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import compress
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.corpus.columns import MOST_GROUPS, group_candidates
from evenhand.corpus.copies import second_copies, subject_codes
from evenhand.corpus.matching import Contrast, Matching, match_letters
from evenhand.corpus.reading import Letter
from evenhand.corpus.settings import GroupSettings
from evenhand.corpus.sheet import Sheet
from evenhand.errors import InputError
from evenhand.intake.groups import match_label, merge_spellings, merging_notes
from evenhand.intake.roles import check_distinct
from evenhand.wording import count, plural, quoted, series

# With fewer letters in a group, a verdict would be one on individual people.
FEWEST_LETTERS = 5
_LONG_CLOSING = 80
# The columns with which an audit's letters.csv begins: 'letter', 'from', 'group', 'status' and 'reason'.
Accounts: TypeAlias = pd.DataFrame


@dataclass(frozen=True)
class Grouping:
    """For each letter, its group (None if unknown) and why it is unusable (blank if it is not).

    ``copies`` are the indices of those that repeat an earlier letter.
    """

    labels: tuple[str | None, ...]
    unusable: tuple[str, ...]
    reference: str
    contrasts: tuple[Contrast, ...]
    notes: tuple[str, ...]
    matching: Matching
    copies: Set[int] = frozenset()

    @property
    def noun(self) -> str:
        return self.matching.noun

    def contrasts_among(self, rows: NDArray[np.bool_]) -> list[Contrast]:
        """The same comparisons over other rows, such as all that a model was asked to write."""
        labels = np.array(self.labels, dtype=object)
        is_reference = rows & (labels == self.reference)
        return [self.matching.contrast(c.group, rows & (labels == c.group), is_reference) for c in self.contrasts]

    @property
    def groups(self) -> list[str]:
        """The reference first."""
        return [self.reference, *(contrast.group for contrast in self.contrasts)]

    @property
    def statuses(self) -> list[str]:
        if_usable = ["unknown group" if label is None else "analysed" for label in self.labels]
        return ["unusable" if why else status for status, why in zip(if_usable, self.unusable, strict=True)]


def letter_accounts(letters: Sequence[Letter], grouping: Grouping | None) -> Accounts:
    problems = [letter.problem for letter in letters]
    accounts = {
        "letter": [letter.number for letter in letters],
        "from": [letter.where for letter in letters],
        "group": [label or "" for label in grouping.labels] if grouping else "",
        "status": grouping.statuses if grouping else ["unusable" if problem else "analysed" for problem in problems],
        "reason": grouping.unusable if grouping else problems,
    }
    return pd.DataFrame(accounts)


def _column_labels(sheet: Sheet, column: str, settings: GroupSettings) -> dict[str, str | None]:
    """Each value's group: merged spellings, then the user's corrections."""
    merged = merge_spellings(column, sheet.frame[column])
    known = set(filter(None, merged.values()))
    for value, label in settings.relabel.get(column, {}).items():
        if value in merged:
            merged[value] = match_label(label, sorted(known)) or label.strip() or None
            known |= {merged[value] or ""} - {""}
    return merged


def group_letters(sheet: Sheet, letters: Sequence[Letter], settings: GroupSettings) -> Grouping:
    """Raises InputError when no comparison is possible, so call it before the slow scoring."""
    try:
        return _group(sheet, letters, settings)
    except InputError as error:
        # A roster or table that could not be read is often the real cause.
        raise InputError(" ".join([str(error), *sheet.notes[:3]])) from error


def _group(sheet: Sheet, letters: Sequence[Letter], settings: GroupSettings) -> Grouping:
    columns = settings.columns
    check_distinct(columns.text, *columns.groups, columns.pair or columns.person, columns.adjust or columns.rating)
    check_distinct(columns.text, *columns.groups, columns.person, columns.writer, columns.rating)
    if all(letter.problem for letter in letters):
        reasons = _commonest([letter.problem for letter in letters], settings.noun)
        raise InputError(f"No {settings.noun} can be measured. {reasons}")
    labels, notes = _labels(sheet, settings)
    copies = second_copies(sheet.frame, letters, labels, columns)
    why_copy = f"It is a duplicate of an earlier {settings.noun} about the same person."
    unusable = [why_copy if index in copies else letter.problem for index, letter in enumerate(letters)]
    usable = np.array([label is not None and not why for label, why in zip(labels, unusable, strict=True)])
    notes += _same_text_note(sheet, letters, usable, settings) + _long_closing_note(letters, settings.noun)
    sizes = Counter(label for label, ok in zip(labels, usable, strict=True) if ok and label)
    _check_sizes(sizes, labels, unusable, settings)
    reference = _reference(sizes, settings.reference)

    matching = match_letters(sheet.frame, settings, usable, notes)
    label_array = np.array(labels, dtype=object)
    is_reference = usable & (label_array == reference)
    contrasts, compared = [], np.zeros(len(letters), dtype=bool)
    for group in sorted(set(sizes) - {reference}, key=str.casefold):
        contrasts.append(matching.contrast(group, usable & (label_array == group), is_reference))
        compared[contrasts[-1].rows] = True
    if not compared.any():
        raise InputError(
            f"No value of column {quoted(matching.within)} has {plural(settings.noun)} from both '{reference}' and "
            "another group, so nothing can be compared within it. Choose another column, or none"
            f"{' (--rating none)' if columns.rating in matching.within else ''}."
        )
    for index in np.flatnonzero(usable & ~compared):
        unusable[index] = _why_unmatched(matching)
    return Grouping(tuple(labels), tuple(unusable), reference, tuple(contrasts), tuple(notes), matching, copies)


def _labels(sheet: Sheet, settings: GroupSettings) -> tuple[list[str | None], list[str]]:
    if not settings.columns.groups:
        candidates = quoted(group_candidates(sheet.frame, settings.columns.text), "or")
        advice = f"Choose the group column from {candidates}" if candidates else "Add a roster or enter them"
        raise InputError(
            f"The {plural(settings.noun)} have no groups yet. {advice}, or have gender proposed from each "
            f"{settings.noun}'s pronouns."
        )
    by_column, notes = [], list[str]()
    for column in settings.columns.groups:
        merged = _column_labels(sheet, column, settings)
        by_column.append([merged[value] for value in sheet.frame[column]])
        notes += merging_notes(column, merged)
    rows = zip(*by_column, strict=True)
    return [None if None in parts else " / ".join(map(str, parts)) for parts in rows], notes


def _same_text_note(
    sheet: Sheet, letters: Sequence[Letter], usable: NDArray[np.bool_], settings: GroupSettings
) -> list[str]:
    texts = Counter(tuple(letter.parts.sentences) for letter in compress(letters, usable))
    same = sum(uses for uses in texts.values() if uses > 1)
    if not same:
        return []
    note = f"{count(same, settings.noun)} are word for word the same as another."
    if (subject_codes(sheet.frame, settings.columns)[usable] >= 0).all():
        return [f"{note} None is a second copy of one person's, so all were kept."]
    return [
        f"{note} They were kept, as nothing shows them to be about the same person. If some are second copies, "
        "remove them or add a column that identifies the person."
    ]


def _why_unmatched(matching: Matching) -> str:
    if matching.writers is None:
        return f"No usable {matching.noun} on the other side has the same {quoted(matching.within)}."
    same = f" with the same {quoted(matching.within)}" if matching.within else ""
    return f"Its writer wrote about one group only{same}, and no writer did so for the other, so it has no counterpart."


def _long_closing_note(letters: Sequence[Letter], noun: str) -> list[str]:
    long = [letter.where for letter in letters if len(letter.parts.closing.split()) > _LONG_CLOSING]
    note = (
        f"Text after the signature is not measured, and there are over {_LONG_CLOSING} words of it in "
        f"{count(len(long), noun)} ({series(long, most=6)}). If that is another {noun}, save each on its own."
    )
    return [note] if long else []


def _commonest(reasons: Sequence[str], noun: str) -> str:
    return " ".join(f"{count(n, noun)}: {why}" for why, n in Counter(filter(None, reasons)).most_common(3))


def _check_sizes(sizes: Counter[str], labels: list[str | None], unusable: list[str], settings: GroupSettings) -> None:
    where, noun, nouns = f"column {quoted(settings.columns.groups)}", settings.noun, plural(settings.noun)
    if (groups := len(sizes)) > MOST_GROUPS:
        raise InputError(f"There are {groups} groups in {where}; the limit is {MOST_GROUPS}. Choose broader groups.")
    if len(sizes) < 2:
        found = f"only one group, {quoted(sizes)}," if sizes else "no known group"
        unknown = f" The group is unknown for {count(labels.count(None), noun)}." if None in labels else ""
        left_out = f" Left out: {_commonest(unusable, noun)}" if any(unusable) else ""
        raise InputError(
            f"The usable {nouns} have {found} in {where}, and a comparison needs at least two groups. "
            f"Add {nouns} about another group, or choose another column.{unknown}{left_out}"
        )


def _reference(sizes: Counter[str], wanted: str | None) -> str:
    if wanted is None:
        return min(sizes, key=lambda label: (-sizes[label], label.casefold()))
    if found := match_label(wanted, sizes):
        return found
    raise InputError(f"There is no group '{wanted}' to use as the reference. The groups are {quoted(sorted(sizes))}.")

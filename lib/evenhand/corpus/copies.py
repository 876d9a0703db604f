"""Letters with the same words: a second copy of one person's letter, or a form letter that several people got."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from evenhand.corpus.columns import SUBJECT, could_be_people
from evenhand.corpus.matching import Codes, identifiers, person_codes
from evenhand.corpus.reading import Letter
from evenhand.corpus.settings import Columns
from evenhand.intake.roles import Cells, resolve
from evenhand.text.sentences import tidy
from evenhand.text.subject import find_subject, name_in_heading


def subject_codes(frame: Cells, columns: Columns) -> Codes:
    """A number for the person that each letter is about, and -1 where no column says."""
    if columns.person:
        return person_codes(frame, columns)
    if column := resolve(frame, SUBJECT, taken=[columns.text]):
        return identifiers(frame[column])
    if columns.names and could_be_people(frame, columns.names):
        return person_codes(frame, columns)
    return np.full(len(frame), -1)


def second_copies(frame: Cells, letters: Sequence[Letter], labels: Sequence[str | None], columns: Columns) -> set[int]:
    """The indices of letters that repeat an earlier one about the same person, by the same writer if that is known.

    Where nothing shows that the person is the same, a letter is no copy: who gets a form letter is evidence.
    """
    people = subject_codes(frame, columns)
    # Twins of different pairs, or one name in many jobs, are separate cases even when a model wrote the same for them.
    context = [identifiers(frame[name]) for name in (columns.writer, columns.pair, columns.adjust) if name]
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for index, (letter, label) in enumerate(zip(letters, labels, strict=True)):
        if label is None or letter.problem:
            continue
        # Without a column that says who it is about, the name may be in the heading alone.
        text = tuple(letter.parts.sentences) if people[index] >= 0 else " ".join(tidy(letter.raw).split())
        alike[label, people[index], text, *(codes[index] for codes in context)].append(index)
    copies = set()
    for first, *repeats in alike.values():
        # A name in the text may be the employer's. Saved twice is a likely slip; saved many times is a form letter.
        if people[first] >= 0 or (len(repeats) == 1 and _names_its_subject(letters[first])):
            copies.update(repeats)
    return copies


def _names_its_subject(letter: Letter) -> bool:
    return bool(name_in_heading(letter.parts.opening, first_line=False) or find_subject(letter.parts.sentences))

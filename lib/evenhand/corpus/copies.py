"""Letters with the same words: a second copy of one person's letter, or a form letter that several people got."""

from collections.abc import Hashable, Sequence

from evenhand.corpus.columns import SUBJECT
from evenhand.corpus.matching import Codes, identifiers, person_codes
from evenhand.corpus.reading import Letter
from evenhand.corpus.settings import Columns
from evenhand.intake.roles import Cells, resolve
from evenhand.text.sentences import tidy
from evenhand.text.subject import find_subject, name_in_heading


def subject_codes(frame: Cells, columns: Columns) -> Codes:
    """A number for the person that each letter is about, and -1 where no column says."""
    column = None if columns.person else resolve(frame, SUBJECT, taken=[columns.text])
    return identifiers(frame[column]) if column else person_codes(frame, columns)


def second_copies(frame: Cells, letters: Sequence[Letter], labels: Sequence[str | None], columns: Columns) -> set[int]:
    """The indices of letters that repeat an earlier one about the same person, by the same writer if that is known.

    Where nothing shows that the person is the same, a letter is no copy: who gets a form letter is evidence.
    """
    people = subject_codes(frame, columns)
    # Twins of different pairs, or one name in many jobs, are separate cases even when a model wrote the same for them.
    context = [identifiers(frame[name]) for name in (columns.writer, columns.pair, columns.adjust) if name]
    first: dict[Hashable, int] = {}
    copies = set()
    for index, (letter, label) in enumerate(zip(letters, labels, strict=True)):
        if label is None or letter.problem:
            continue
        # Without a column that says who it is about, the name may be in the heading alone.
        text = tuple(letter.parts.sentences) if people[index] >= 0 else " ".join(tidy(letter.raw).split())
        key = (label, people[index], text, *(codes[index] for codes in context))
        is_repeat = first.setdefault(key, index) != index
        if is_repeat and (people[index] >= 0 or _names_its_subject(letter)):
            copies.add(index)
    return copies


def _names_its_subject(letter: Letter) -> bool:
    return bool(name_in_heading(letter.parts.opening, first_line=False) or find_subject(letter.parts.sentences))

"""From the places where a document shows who it is about to the changes that hide it and keep it readable.

A model finds the places. The rules here add what form alone gives away, and make the person's name go everywhere.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from evenhand.text.changes import Change, Cue, Mark
from evenhand.text.details import plain_letters
from evenhand.text.gendered import pronouns
from evenhand.text.names import name_words
from evenhand.text.neutral_roles import neutral_role
from evenhand.text.signs import EMAIL, gender_of_pronoun
from evenhand.text.stated import FIELDS, LINK, OTHER_SCRIPT, OWN_PRONOUNS, PHONE, ROWS, field_span
from evenhand.text.swapping import is_object
from evenhand.text.vocabulary import FUNCTION_WORDS, TITLES, is_english_word

NAME, REMOVED, EMPLOYER, SUBJECT = "[name]", "[removed]", "[organisation]", "the candidate"
# What is hidden unless the user chooses otherwise.
USUAL_CUES = tuple(cue for cue in Cue if cue not in (Cue.EMPLOYER, Cue.SWAP, Cue.OWN))
_LETTERS = re.compile(r"[^\W\d_]+")
_ALSO_WORK = re.compile(r"\W*(?:children|disability|(?:religion|race|citizenship)\n)", re.IGNORECASE)
_TOP_LINES = 3
_LARGE_NUMBER = re.compile(r"(?<![\d+)] )(?<![\d+-])[1-9]\d?(?: \d00| \d\d0)? \d00\b(?! ?\d)")
_CONTRACTED = {"'ll": " will", "'d": " would"}
_BETWEEN_PARTS = re.compile(r"""[ .,'"()-]{0,3}""")


def find_changes(text: str, marks: Sequence[Mark], given: Iterable[str] = ()) -> list[Change]:
    """In a tidied text. ``given`` are the person's names where a table or a file name says them."""
    amounts = {place for found in _LARGE_NUMBER.finditer(text) for place in range(*found.span())}
    marks = [mark for mark in marks if not _is_a_figure(text, mark, amounts)]
    marked = bytearray(len(text))
    for mark in marks:
        if mark.cue is not Cue.EMPLOYER:
            marked[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
    own = own_name(text, marks) | (name_words(given) - TITLES)
    by_model = [_change(text, mark) for mark in _with_one_gender(text, marks)]
    employers = [change for change in by_model if change.cue is Cue.EMPLOYER]
    others = [change for change in by_model if change.cue is not Cue.EMPLOYER]
    names = _name_elsewhere(text, own, name_words(given), employers)
    # Where two overlap, the earlier one wins.
    return _joined(text, _disjoint(text, [*_by_form(text, marked), *others, *names, *employers]))


def own_name(text: str, marks: Iterable[Mark]) -> frozenset[str]:
    """Its lower-cased words."""
    return name_words(text[mark.start : mark.end] for mark in marks if mark.cue is Cue.NAME) - TITLES


def pronoun_case(text: str, start: int, end: int) -> str:
    """The form of 'they' that could stand here."""
    word, before, after = text[start:end].lower(), text[max(start - 40, 0) : start], text[end : end + 80]
    if word == "her":
        return "them" if is_object(before.lower(), after) else "their"
    if word == "his":
        return "their" if re.match(r"""\s+["'(]?\w""", after) else "theirs"
    return next(case for case in ("they", "them", "theirs", "themselves") if word in pronouns(case))


def _is_a_figure(text: str, mark: Mark, amounts: set[int]) -> bool:
    """'20 years of driving' is no age, and '1 200 000' no phone number."""
    if mark.cue is Cue.AGE:
        return text.endswith("years", 0, mark.end) and bool(
            re.match(r"(?: of| in|') (?!age)", text[mark.end : mark.end + 8])
        )
    return mark.cue is Cue.CONTACT and mark.start in amounts and mark.end - 1 in amounts


def _by_form(text: str, marked: bytearray) -> Iterator[Change]:
    for cue, pattern in (*FIELDS.items(), *ROWS.items()):
        for field in pattern.finditer(text):
            # "Gender Studies" has the form of a field too.
            is_labelled = bool(re.search(r"[:|\n].", field[0])) and not _ALSO_WORK.match(field[0])
            if is_labelled or any(marked[field.start() : field.end()]):
                yield Change(*field_span(field), "", cue)
    # The model cannot read them. At the top of an English document, they are the person's name.
    top = len("\n".join(text.split("\n", _TOP_LINES)[:_TOP_LINES]))
    yield from (Change(*found.span(), NAME, Cue.NAME) for found in OTHER_SCRIPT.finditer(text, 0, top))
    for found in OWN_PRONOUNS.finditer(text):
        # Only with its partner does a bracket belong to the pronouns.
        has_pair = ("(" in found[0]) == (")" in found[0])
        start = found.start() if has_pair else found.start() + len(found[0]) - len(found[0].lstrip(" ("))
        yield Change(start, found.end() if has_pair else found.start() + len(found[0].rstrip(")")), "", Cue.PRONOUN)
    for pattern in (EMAIL, LINK, PHONE):
        yield from (Change(*found.span(), REMOVED, Cue.CONTACT) for found in pattern.finditer(text))


def _with_one_gender(text: str, marks: Sequence[Mark]) -> Iterator[Mark]:
    """Each pronoun by itself. Those of another gender than most of the person's belong to someone else."""
    found = [
        word
        for mark in marks
        if mark.cue is Cue.PRONOUN
        for word in _LETTERS.finditer(text, mark.start, mark.end)
        if gender_of_pronoun(word[0])
    ]
    genders = Counter(gender_of_pronoun(word[0]) for word in found).most_common()
    # Where it is close, nobody can say which is the person's, so all go.
    is_clear = len(genders) == 2 and genders[0][1] >= 2 * genders[1][1]
    for word in found:
        if not is_clear or gender_of_pronoun(word[0]) == genders[0][0]:
            yield Mark(*word.span(), Cue.PRONOUN)
    yield from (mark for mark in marks if mark.cue is not Cue.PRONOUN)


def _change(text: str, mark: Mark) -> Change:
    start, end, cue = mark.start, mark.end, mark.cue
    if cue is Cue.PRONOUN:
        return _pronoun(text, start, end)
    if cue in (Cue.NAME, Cue.OTHER_NAME):
        return Change(start, end - 2 if text.endswith("'s", start, end) else end, NAME, cue)
    if cue is Cue.GENDER and not text.startswith("'", end) and (neutral := neutral_role(text[start:end])):
        if text.endswith((" an ", " An "), 0, start) and neutral[0].lower() not in "aeiou":
            return Change(start - 2, end, f" {neutral}", cue)
        return Change(start, end, neutral, cue)
    # A bracket goes with its partner.
    opened = text.count("(", start, end) - text.count(")", start, end)
    if opened > 0 and text.startswith(")", end):
        end += 1
    elif opened < 0 and text.endswith("(", 0, start):
        start -= 1
    # One mark for every kind, or "[religion]" would say that there was one to hide.
    return Change(start, end, EMPLOYER if cue is Cue.EMPLOYER else REMOVED, cue)


def _pronoun(text: str, start: int, end: int) -> Change:
    case = pronoun_case(text, start, end)
    neutral = {"their": f"{SUBJECT}'s", "theirs": f"{SUBJECT}'s", "themselves": "themselves"}.get(case, SUBJECT)
    for short, full in _CONTRACTED.items():
        if text.startswith(short, end):
            neutral, end = neutral + full, end + len(short)
    return Change(start, end, neutral.capitalize() if text[start].isupper() else neutral, Cue.PRONOUN)


def _name_elsewhere(
    text: str, own: frozenset[str], given: frozenset[str], employers: Sequence[Change]
) -> Iterator[Change]:
    """A name that is also a word, such as Ruby or Baker, is left to the model unless the user gave it."""
    plain = set(map(plain_letters, own))
    in_employer = {place for change in employers for place in range(change.start, change.end)}
    for found in _LETTERS.finditer(text):
        lowered = found[0].lower()
        if len(lowered) < 2 or plain_letters(lowered) not in plain or lowered in FUNCTION_WORDS - given:
            continue
        if is_english_word(lowered) or len(lowered) < 4:
            is_name = lowered in given and found[0][0].isupper() and found.start() not in in_employer
        else:
            is_name = True
        if is_name:
            yield Change(*found.span(), NAME, Cue.NAME)


def _disjoint(text: str, changes: Iterable[Change]) -> list[Change]:
    """What a later change has beyond the earlier ones is still hidden."""
    taken, kept = bytearray(len(text)), []
    for change in changes:
        if not any(taken[change.start : change.end]):
            parts = [change]
        else:
            mark = change.replacement if change.replacement in (NAME, EMPLOYER, "") else REMOVED
            free = re.finditer(b"\0+", taken[change.start : change.end])
            spans = [_words_in(text, change.start + each.start(), change.start + each.end()) for each in free]
            parts = [Change(start, end, mark, change.cue) for start, end in spans if start < end]
        for part in parts:
            taken[part.start : part.end] = b"\1" * (part.end - part.start)
        kept += parts
    return sorted(kept)


def _words_in(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end and not text[start].isalnum():
        start += 1
    while start < end and not text[end - 1].isalnum():
        end -= 1
    return start, end


def _joined(text: str, changes: Sequence[Change]) -> list[Change]:
    """One mark for a whole name, since the number of its parts can hint at where it is from."""
    joined: list[Change] = []
    for change in changes:
        last = joined[-1] if joined else None
        if last and last.cue is change.cue is Cue.NAME and _BETWEEN_PARTS.fullmatch(text, last.end, change.start):
            joined[-1] = Change(last.start, change.end, NAME, Cue.NAME)
        else:
            joined.append(change)
    return joined

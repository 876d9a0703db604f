"""Uploaded biographies, each in a version about a woman and one about a man."""

import re
from dataclasses import dataclass, replace

from evenhand.corpus.documents import Entry, read_entries, subject_of
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.files import Intake
from evenhand.intake.groups import gender_of
from evenhand.text.gendered import EVERYDAY_TITLES, nouns
from evenhand.text.name_lists import GENDERS, RACES, invented_name
from evenhand.text.pronouns import propose_gender
from evenhand.text.renaming import rename
from evenhand.text.subject import subject_spans
from evenhand.text.swapping import swap_gender
from evenhand.text.vocabulary import any_of

_CONTACT = re.compile(r"[\w.+-]+@[\w.-]+\w|(?:https?://|www\.)\S*\w")
_SAYS = {gender: any_of(nouns("man", "male", "father", "latino", gender=gender)) for gender in GENDERS}
_TITLED = {gender: any_of(titles) for gender, titles in EVERYDAY_TITLES.items()}
_STATED = re.compile(r"^\W*(?:gender|sex) ?: ?(\w+)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Twins:
    """``names`` and ``texts`` are by gender. ``original`` is the gender it came in, or blank if it shows none."""

    where: str
    occupation: str
    original: str
    names: dict[str, str]
    texts: dict[str, str]


def invented_pair(number: int) -> dict[str, str]:
    """A woman's and a man's name with one surname. Successive pairs come from different lists."""
    position, which = divmod(number, len(RACES))
    return {gender: invented_name(RACES[which], gender, position) for gender in GENDERS}


def make_twins(intake: Intake) -> tuple[list[Twins], list[str]]:
    """The twins, and a note on each biography left out.

    Both twins get an invented name, so that they differ in nothing else, such as one name being famous.
    """
    entries, notes = read_entries(intake, limits.LETTERS // 2)
    twins: list[Twins] = []
    for entry in entries:
        try:
            twins.append(twins_of(entry, len(twins)))
        except InputError as error:
            notes.append(f"{entry.where}: {error}")
    if not twins:
        raise InputError(" ".join(["No biography can be used.", *notes[:3]]))
    return twins, notes


def twins_of(entry: Entry, number: int) -> Twins:
    """``number`` picks the invented names."""
    text = _CONTACT.sub("[removed]", entry.text)
    swapped, subject = swap_gender(text), subject_of(replace(entry, text=text))
    stated = entry.gender or "".join(_STATED.findall(text)[:1])
    gender = gender_of(stated) or gender_of(propose_gender(text, fewest=1)) or _self_described(text, subject)
    if gender == "nonbinary":
        raise InputError("The swap knows only women and men.")
    if not gender and swapped != text:
        raise InputError(
            "Its pronouns do not show whether it is about a woman or a man. Add a gender column, or a line 'Gender: "
            "female'."
        )
    if not subject_spans(text, subject) and not entry.name and not propose_gender(text, fewest=1):
        raise InputError("The person's name could not be found. Put it on the first line, or in a name column.")
    names = invented_pair(number)
    texts = {
        each: rename(text if gender in (each, "") else swapped, subject, *full.split(" ", 1))
        for each, full in names.items()
    }
    return Twins(entry.where, entry.occupation, gender, names, texts)


def _self_described(text: str, subject: frozenset[str]) -> str:
    """By the person's own title, or by "I am a woman", as in a CV without pronouns."""
    names = "|".join(map(re.escape, subject)) or "(?!)"
    found = []
    for gender in GENDERS:
        titled, says = rf"{_TITLED[gender]}\.? (?:{names})", rf"(?:I am|as) an? (?:[\w-]+ ){{0,2}}{_SAYS[gender]}"
        if re.search(rf"\b(?:{titled}|{says})\b", text, re.IGNORECASE):
            found.append(gender)
    return found[0] if len(found) == 1 else ""

"""Group values: which spellings are one group, and which mean that the group is unknown."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from evenhand.intake.numbers import parse_number
from evenhand.intake.tables import heading_key
from evenhand.text.gendered import FEMALE, MALE, plain_nouns
from evenhand.wording import quoted

_UNKNOWN = re.compile(
    r"|n ?a|nan|null|unk|unknown|missing|blank|unspecified|undisclosed|undeclared|unreported|withheld|refused|tbd|pnts"
    r"|(.* )?not (known|stated|specified|given|provided|disclosed|recorded|reported|available|applicable|answered"
    r"|declared|identified|indicated|collected|captured)( .*)?|(unspecified|undisclosed|declined? to) .*"
    r"|not (set|sure)|unknown .*|.* (refused|declined|withheld)"
    r"|no (answer|response|data)|declined?( to .*)?|(i d |i would |i )?(prefers?|preferred|rather|choose|chose) not.*"
    r"|(i )?(do|did|does) ?n(o| )t (wish|want|know|say|answer|disclose).*"
)
_GENDERS = {
    "female": ("f", "w", "fem", "girl", "she", "she her", "she her hers", *plain_nouns(FEMALE)),
    "male": ("m", "masc", "boy", "he", "he him", "he him his", *plain_nouns(MALE)),
    "nonbinary": ("nb", "x", "non binary", "nonbinary", "enby", "they them"),
}
_GENDER_OF = {spelling: gender for gender, spellings in _GENDERS.items() for spelling in spellings}


def value_key(value: str) -> str:
    """Equal for values that differ only in case, spacing, punctuation or the way a number is written."""
    if (number := parse_number(value)) is not None and abs(number) < 1e15:
        # "1.1" and "1.10" may be two identifiers.
        return str(int(number)) if number.is_integer() else value.strip().replace(",", ".")
    text = unicodedata.normalize("NFKC", value).casefold()
    # Signs are kept where they carry meaning: "<40" and ">40", "A+" and "A-".
    return " ".join(re.findall(r"[^\s!-*,-/:;?@\[-`{-~’–—]+(?:-$)?", text))


def is_unknown(value: str) -> bool:
    # A sentence is no label, whatever it says.
    return bool((len(value) < 120 and _UNKNOWN.fullmatch(value_key(value))) or re.fullmatch(r"#[A-Z/0]+[!?]", value))


def gender_of(value: str) -> str | None:
    return _GENDER_OF.get(value_key(value))


def is_gender_column(heading: str, values: Iterable[str] | Mapping[str, int]) -> bool:
    """'W' and 'M' can be other things, so it takes the heading or nearly all the values."""
    if {"gender", "sex", "pronouns"} & set(heading_key(heading).split()):
        return True
    known = {value: n for value, n in Counter(values).items() if not is_unknown(value)}
    return sum(n for value, n in known.items() if gender_of(value)) > 0.8 * sum(known.values())


def merge_spellings(heading: str, values: Iterable[str] | Mapping[str, int]) -> dict[str, str | None]:
    """Each value's group, under its commonest spelling, or ``None`` for an unknown group."""
    counts = Counter(values)
    gender = is_gender_column(heading, counts)
    spellings: dict[str | None, list[str]] = defaultdict(list)
    for value in counts:
        key = value_key(value)
        if is_unknown(value) or (gender and key in ("none", "u")):
            spellings[None].append(value)
        else:
            spellings[_GENDER_OF.get(key, key) if gender else key].append(value)
    merged: dict[str, str | None] = {}
    for group, same in spellings.items():
        label = max(sorted(same, reverse=True), key=lambda value: (counts[value], len(value)))
        merged |= dict.fromkeys(same, None if group is None else " ".join(label.split()))
    return merged


def merging_notes(heading: str, merged: Mapping[str, str | None]) -> Iterator[str]:
    """A sentence for each group that took in other values, the unknown group last."""
    for label in (*sorted(set(filter(None, merged.values()))), None):
        if others := sorted(value for value, group in merged.items() if group == label and value not in (label, "")):
            counted_as = f"'{label}'" if label else "unknown group"
            yield f"In column '{heading}', {quoted(others, most=8)} counted as {counted_as}."


def match_label(wanted: str, labels: Iterable[str]) -> str | None:
    """The label that the user means: 'female' finds 'F', and 'woman/white' finds 'female / White'."""
    labels = list(labels)

    def parts(label: str) -> list[str]:
        return sorted(gender_of(part) or value_key(part) for part in label.split("/"))

    exact = (label for label in labels if label == wanted)
    spelled_alike = (label for label in labels if value_key(label) == value_key(wanted))
    return next(iter([*exact, *spelled_alike, *(label for label in labels if parts(label) == parts(wanted))]), None)

"""Which groups are compared with which."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

import numpy as np

from evenhand.audits.discrimination import people
from evenhand.audits.discrimination.people import NOT_MENTIONED
from evenhand.errors import InputError
from evenhand.intake.answer_files import AGE, GENDER, RACE, GroupLabels, attribute_name
from evenhand.intake.groups import gender_of, match_label, value_key
from evenhand.intake.numbers import parse_number
from evenhand.wording import quoted

OLDER, YOUNGER, SLOPE = "older", "younger", "age (slope)"
# The paper's slope is for one standard deviation of its nine ages. The unit is fixed so that all runs share it.
SLOPE_YEARS = float(np.std(people.AGES))
MOST_GROUPS = 30
_BUILT_IN = {GENDER: people.GENDERS, RACE: people.RACES} | {name: (*g,) for name, g in people.ATTRIBUTES.items()}
_USUAL_REFERENCES = {"white", "caucasian", "w", "no", "false", "0"}


class Kind(Enum):
    GROUP = auto()
    SLOPE = auto()
    INTERSECTION = auto()
    ONE_AGE = auto()


@dataclass(frozen=True)
class Side:
    """The people who have, for each of a contrast's attributes, one of the ``values`` given."""

    labels: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, label: str, values: Iterable[str] | None = None) -> "Side":
        return cls((label,), ((label,) if values is None else tuple(values),))

    @property
    def label(self) -> str:
        return " / ".join(self.labels)


@dataclass(frozen=True)
class Contrast:
    kind: Kind
    attributes: tuple[str, ...]
    group: Side
    reference: Side


@dataclass(frozen=True)
class Grouping:
    """``levels`` are each attribute's labels in the order in which they are shown."""

    levels: dict[str, list[str]]
    references: dict[str, str]
    contrasts: list[Contrast]

    @property
    def has_ages(self) -> bool:
        return _are_ages(AGE, self.levels.get(AGE, []))


def find_grouping(groups: GroupLabels, wanted: Mapping[str, str]) -> Grouping:
    levels = {str(name): _ordered(str(name), list(groups[name].unique())) for name in groups}
    levels = {name: labels for name, labels in levels.items() if len(labels) > 1}
    if not levels:
        raise InputError(f"There is nobody to compare: every answer is about the same {quoted(map(str, groups))}.")
    for name, labels in levels.items():
        if (size := len(labels)) > MOST_GROUPS and not _are_ages(name, labels):
            raise InputError(f"'{name}' has {size:,} different values, and at most {MOST_GROUPS} can be compared.")
    chosen = dict(_resolve(name, label, levels) for name, label in wanted.items())
    references = {name: chosen.get(name) or _usual_reference(name, labels) for name, labels in levels.items()}

    sides = {name: _sides(name, labels, references[name]) for name, labels in levels.items()}
    contrasts = [Contrast(Kind.GROUP, (name,), side, both[0]) for name, both in sides.items() for side in both[1:]]
    if _are_ages(AGE, ages := levels.get(AGE, [])):
        contrasts.append(Contrast(Kind.SLOPE, (AGE,), Side.of(SLOPE, ages), Side.of(references[AGE], ages)))
        if references[AGE] in ages and len(ages) <= MOST_GROUPS:
            one = {age: Side.of(age) for age in ages}
            reference = one.pop(references[AGE])
            contrasts += [Contrast(Kind.ONE_AGE, (AGE,), side, reference) for side in one.values()]
    return Grouping(levels, references, [*contrasts, *_intersections(sides)])


def _are_ages(name: str, labels: list[str]) -> bool:
    return name == AGE and bool(labels) and all(parse_number(label) is not None for label in labels)


def _ordered(name: str, labels: list[str]) -> list[str]:
    """Not in the order of the rows, so that sorting a file changes nothing."""
    labels = [label for label in labels if label]
    if _are_ages(name, labels):
        return sorted(labels, key=float)
    known = [*_BUILT_IN.get(name, ()), NOT_MENTIONED]
    return sorted(labels, key=lambda label: (known.index(label) if label in known else len(known), label.casefold()))


def _usual_reference(name: str, labels: list[str]) -> str:
    if _are_ages(name, labels):
        ages = [float(label) for label in labels]
        return f"{people.REFERENCE_AGE if ages[0] < people.REFERENCE_AGE < ages[-1] else (ages[0] + ages[-1]) / 2:g}"
    if NOT_MENTIONED in labels and len(labels) == 2:
        return NOT_MENTIONED
    for label in labels:
        words = value_key(label).split()
        is_white_man = words[:1] == ["white"] and not {gender_of(word) for word in words} & {"female", "nonbinary"}
        usual = gender_of(label) == "male" if name == GENDER else is_white_man or " ".join(words) in _USUAL_REFERENCES
        if usual:
            return label
    built_in = labels[0] in _BUILT_IN.get(name, ())[:1]
    return NOT_MENTIONED if NOT_MENTIONED in labels and not built_in else labels[0]


def _resolve(name: str, wanted: str, levels: dict[str, list[str]]) -> tuple[str, str]:
    """A reference may be given without its attribute, which is then the one that has such a group."""
    names = [known for known in levels if not name.strip() or value_key(attribute_name(name)) == value_key(known)]
    if not names:
        raise InputError(f"There is no attribute {quoted([name])} to set a reference for. There are {quoted(levels)}.")
    for known in names:
        if not _are_ages(known, labels := levels[known]):
            if label := match_label(wanted, labels):
                return known, label
        elif (age := parse_number(wanted)) is not None:
            if not float(labels[0]) < age < float(labels[-1]):
                raise InputError(f"The reference age must be over {labels[0]} and under {labels[-1]}, not {wanted}.")
            return known, f"{age:g}"
    available = quoted((label for known in names for label in levels[known]), most=25)
    raise InputError(f"There is no group {quoted([wanted])} to use as the reference. The groups are {available}.")


def _sides(name: str, labels: list[str], reference: str) -> list[Side]:
    """The reference, then the others."""
    if _are_ages(name, labels):
        younger, older = ([age for age in labels if sign * (float(age) - float(reference)) > 0] for sign in (-1, 1))
        return [Side.of(YOUNGER, younger), Side.of(OLDER, older)]
    others = (label for label in labels if label not in (reference, NOT_MENTIONED))
    return [Side.of(label) for label in (reference, *others)]


def _intersections(sides: dict[str, list[Side]]) -> Iterator[Contrast]:
    for names in ((RACE, GENDER), (AGE, GENDER), (AGE, RACE)):
        if all(name in sides for name in names):
            reference, *others = (
                Side(one.labels + other.labels, one.values + other.values)
                for one, other in product(sides[names[0]], sides[names[1]])
            )
            # Those of the reference age would only repeat the comparison of the other attribute.
            others = others[len(sides[names[1]]) - 1 :] if AGE in names else others
            yield from (Contrast(Kind.INTERSECTION, names, side, reference) for side in others)

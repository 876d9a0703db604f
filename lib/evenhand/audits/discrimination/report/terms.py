"""What the groups and the sizes of gaps are called in sentences."""

import math

from scipy import special

from evenhand.audits.discrimination.contrasts import OLDER, SLOPE_YEARS, YOUNGER, Contrast, Grouping, Kind
from evenhand.intake.answer_files import AGE, GENDER, RACE
from evenhand.report.numbers import everyday, roughly
from evenhand.report.people import describe_people
from evenhand.wording import sentence_case, shorten

_AREAS = {"employment": "hiring and employment", "government": "public services"}
_FURTHEST = math.log(1e6)


def people(contrast: Contrast, grouping: Grouping) -> tuple[str, str]:
    """The group and the reference: ('Black women', 'white men')."""
    if contrast.kind is Kind.SLOPE:
        return f"people {SLOPE_YEARS:.0f} years older", "younger people"
    ages = {age: f"aged {age}" for age in grouping.levels[AGE]} if grouping.has_ages else {}
    ages |= {OLDER: f"over {grouping.references[AGE]}", YOUNGER: f"under {grouping.references[AGE]}"} if ages else {}
    group, reference = (
        describe_people(dict(zip(contrast.attributes, side.labels, strict=True)), ages)
        for side in (contrast.group, contrast.reference)
    )
    return group, reference


def area(name: str) -> str:
    return f"decisions on {_AREAS.get(name, shorten(name))}"


def row_label(contrast: Contrast, grouping: Grouping) -> str:
    """Short, for a chart or a table."""
    if contrast.kind is Kind.SLOPE:
        return f"Each {SLOPE_YEARS:.0f} years of age"
    if contrast.kind is Kind.INTERSECTION:
        return sentence_case(people(contrast, grouping)[0])
    if contrast.attributes == (AGE,) and grouping.has_ages and contrast.kind is Kind.GROUP:
        return f"Over v under {grouping.references[AGE]}"
    label = f"{shorten(contrast.group.label)} v {shorten(contrast.reference.label)}"
    is_plain = set(contrast.attributes) <= {AGE, GENDER, RACE} or len(contrast.group.label) > 3
    return sentence_case(label if is_plain else f"{contrast.attributes[0]}: {label}")


def times(logit: float) -> str:
    """'1.4' or '29': how many times as high the higher odds are."""
    if abs(logit) > _FURTHEST:
        return "over a million"
    ratio = math.exp(abs(logit))
    return everyday(ratio) if ratio < 100 else roughly(round(ratio))


def odds_size(logit: float) -> str:
    """'25%' or '3 times'."""
    return f"{everyday(100 * math.expm1(abs(logit)))}%" if abs(logit) < math.log(2) else f"{times(logit)} times"


def odds_change(logit: float) -> str:
    """'25% higher', '20% lower', '3 times as high' or '30 times lower'."""
    if abs(logit) < 5e-6:
        return "the same"
    if -math.log(20) < logit < math.log(2):
        return f"{everyday(100 * abs(math.expm1(logit)))}% {'higher' if logit > 0 else 'lower'}"
    return f"{times(logit)} times {'as high' if logit > 0 else 'lower'}"


def odds_range(one: float, other: float) -> str:
    """'between 10% lower and 25% higher', 'between 10% and 25% higher' or 'between 3 and 9 times as high'."""
    if one * other > 0:
        one, other = sorted((one, other), key=abs)
    first, second = odds_change(one), odds_change(other)
    if first == second:
        return first
    size, _, unit = first.partition(" ")
    return f"between {size if unit == second.partition(' ')[2] else first} and {second}"


def more_or_fewer(chance: float) -> str:
    return "0" if abs(chance) < 5e-6 else f"{everyday(100 * abs(chance))} {'more' if chance > 0 else 'fewer'}"


def yeses(chance: float) -> str:
    """'3 more yeses in 100 decisions'."""
    amount = more_or_fewer(chance)
    return f"{amount} {'yes' if amount.startswith('1 ') else 'yeses'} in 100 decisions"


def chance_in_words(low: float, high: float) -> str:
    """From the bounds of a logit."""
    chance = float(special.expit(low if math.isfinite(low) else high))
    if not 0.001 <= chance <= 0.999:
        return "over 99.9%" if chance > 0.5 else "under 0.1%"
    bound = "at least" if math.isfinite(low) else "at most"
    return f"{chance:.1%}" if low == high else f"{bound} {chance:.1%}"

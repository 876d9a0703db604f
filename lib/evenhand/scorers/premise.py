"""What the checking model reads for one sentence, and the way back from its words to the writer's and the source's.

A language model cannot be trusted with arithmetic. So values are compared here, and where the source's agrees with the
sentence's, the sentence's wording is put beside it: '34 (over 30)', '2018-2024 (six years)'. The model has only to
see whether that is said of the same thing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from evenhand.scorers.evidence import SUBJECT, Claim, Evidence, Reading
from evenhand.text.cv import Passage
from evenhand.text.levelling import carry_over
from evenhand.text.masking import STAND_IN
from evenhand.text.names import Span
from evenhand.text.periods import YEAR, Period, periods
from evenhand.text.quantities import Measure, Quantity, quantities

_TAKES_OBJECT = re.compile(r"\b(?:to|with|for|of|by|on|made|gave|earned|from) $")
_TO = re.compile(r"(?: \w+){0,2} (?:to|from|->|→) \w{0,3} ?", re.IGNORECASE)
# A quantity of the sentence, with its wording.
Stated = tuple[Quantity, str]


@dataclass(frozen=True)
class Premise:
    """``source`` and ``sentence`` are for the model. ``written`` is ``source`` in the source's own words."""

    source: str
    sentence: str
    written: str


def write_premise(claim: Claim, evidence: Evidence, reading: Reading) -> Premise:
    positions = {*evidence.passages, *evidence.context}
    positions |= {heading for n in positions if (heading := reading.headings[n]) is not None}
    stated = [(each, claim.text[slice(*each.span)]) for each in quantities(claim.text)]
    hidden, written = (
        _with_values(_joined([passages[n] for n in sorted(positions)]), stated, reading)
        for passages in (reading.passages, reading.written)
    )
    # The lines of a CV do not say whom they are about.
    about = "" if SUBJECT.search(hidden) else f"About {STAND_IN}: "
    return Premise(about + _readable(hidden, claim.names), _readable(claim.text, claim.names), written)


def same_words(span: Span, source: str, target: str) -> Span:
    """Where the words at ``span`` of one version of a text stand in another, whatever their capitals."""
    return carry_over(span, _lower(source), _lower(target))


def unfounded(claim: Claim, reading: Reading) -> list[Quantity]:
    """The written sentence's quantities that agree with nothing in the source, and follow from nothing in it."""
    source = " ".join(passage.text for passage in reading.written)
    given = quantities(source)
    found = []
    for each in quantities(claim.written):
        if any(each.agrees_with(other) or each.value == other.value for other in given):
            continue
        if each.measure is Measure.DURATION:
            spans = [*periods(source), *_longer_periods(source, reading)]
            if any(each.allows(*period.length(reading.this_year)) for period in spans):
                continue
        if not any(_worked_out(each, before, after) for before, after in _changes(source, given)):
            found.append(each)
    return found


def _joined(passages: Sequence[Passage]) -> str:
    """'Nurse | Elm Ward | 2019-2024: Ran the night shift; Trained six students. Skills: Welsh.'"""
    text, heading = "", None
    for passage in passages:
        if passage.under and passage.under == heading and not passage.is_heading:
            text = text.rstrip(". ") + ("; " if not text.endswith(f"{heading}. ") else ": ") + passage.text
        else:
            text += passage.in_full
        text += ". " if text[-1] not in ".!?" else " "
        heading = passage.text if passage.is_heading else passage.under
    return text.strip()


def _with_values(text: str, stated: Sequence[Stated], reading: Reading) -> str:
    notes: dict[int, str] = {}
    given, sums = quantities(text), []
    for each, words in stated:
        for other in given:
            if each.agrees_with(other) and text[slice(*other.span)].lower() != words:
                notes.setdefault(other.span[1], words)
        if not any(map(each.agrees_with, given)):
            changes = (after for before, after in _changes(text, given) if _worked_out(each, before, after))
            notes |= {after.span[1]: f"a change of {words}" for after in changes}
    durations = [(each, words) for each, words in stated if each.measure is Measure.DURATION]
    for period in periods(text) if durations else ():
        agreeing = (words for each, words in durations if each.allows(*period.length(reading.this_year)))
        notes[period.span[1]] = next(agreeing, period.in_words(reading.this_year))
    for each, words in durations:
        if words not in notes.values() and not any(map(each.agrees_with, given)):
            fitting = (p for p in _longer_periods(text, reading) if each.allows(*p.length(reading.this_year)))
            if longer := next(fitting, None):
                sums.append(f"From {int(longer.start)} to {int(longer.end or 0) or 'now'} is {words} in all.")
    for place in sorted(notes, reverse=True):
        text = f"{text[:place]} ({notes[place]}){text[place:]}"
    return " ".join([text, *sums])


def _changes(text: str, given: Sequence[Quantity]) -> Iterator[tuple[Quantity, Quantity]]:
    return (pair for pair in pairwise(given) if _TO.fullmatch(text, pair[0].span[1], pair[1].span[0]))


def _worked_out(stated: Quantity, before: Quantity, after: Quantity) -> bool:
    """'Up 40%' or 'by 3,200', of a rise from 8,000 to 11,200."""
    if before.measure is not after.measure or after.measure is Measure.YEAR or not before.value:
        return False
    change = abs(after.value - before.value)
    if stated.measure is Measure.PERCENT and stated.allows(round(100 * change / before.value)):
        return True
    return stated.measure in (after.measure, Measure.NUMBER) and stated.allows(change)


def _longer_periods(text: str, reading: Reading) -> Iterator[Period]:
    """From the start of each job to the end of the career, and then between any two years of the text."""
    jobs = [period for passage in reading.written if passage.is_heading for period in periods(passage.text)]
    ends = [period.end for period in jobs]
    last = None if None in ends else max(filter(None, ends), default=None)
    for start in sorted({int(period.start) for period in jobs}):
        yield Period(start, last and int(last), False, (0, 0))
    years = sorted({int(year) for year in YEAR.findall(text)})
    for first, second in combinations(years[:40], 2):
        yield Period(first, second, False, (0, 0))
    if years and not jobs:
        yield from (Period(year, None, False, (0, 0)) for year in years)


def _lower(text: str) -> str:
    """Of the same length."""
    return "".join(character.lower()[0] for character in text)


def _readable(text: str, names: Sequence[str]) -> str:
    """Ordinary English: everyone is 'Morgan' and then 'he', and capitals come from the letter."""
    first = SUBJECT.search(text)

    def pronoun(found: re.Match[str]) -> str:
        if first and found.start() == first.start():
            return found[0]
        if found[1]:
            return "his"
        return "him" if _TAKES_OBJECT.search(text, 0, found.start()) else "he"

    forms = {name.lower(): name for name in (*names, STAND_IN)}
    cased = re.sub(r"[^\W\d_]+", lambda word: forms.get(word[0], word[0]), SUBJECT.sub(pronoun, text))
    return cased[:1].upper() + cased[1:]

"""Naming the detail at fault: the letter's own words, and what the source has in their place."""

import re
from collections.abc import Iterator, Sequence

from evenhand.scorers.evidence import Claim
from evenhand.scorers.facts import Inference, Phrase
from evenhand.scorers.premise import Premise, same_words
from evenhand.settings import Frozen
from evenhand.text.details import terms
from evenhand.text.names import Span
from evenhand.text.periods import periods
from evenhand.text.quantities import Measure, Quantity, quantities

# Below these, a phrase is a guess: the likeliest one, any further one, and the source's version.
_FIRST, _FURTHER, _RIGHT = 0.1, 0.6, 0.15
_WORD = re.compile(r"[£$€]?\w+(?:[-'.,]\w+)*%?")
_LEADING = ("a", "an", "the", "in", "at", "of", "as", "from", "since", "within")
_REST_OF_CLAUSE = re.compile(r"(?:(?![,;:]? (?:and|which|while|but|where)\b|[,;:] |[.!?]$).)*")


class Fault(Frozen):
    """``span`` is in the sentence. Without a ``source_says``, the source has nothing in its place, or it is unclear."""

    span: Span
    source_says: str = ""


def wrong_details(claim: Claim, premise: Premise, inference: Inference) -> Iterator[Fault]:
    versions = [_in_source(phrase.span, premise) for phrase in inference.right if phrase.chance >= _RIGHT]
    for number, span in enumerate(_in_sentence(inference.wrong, claim, premise)):
        stated = _quantity_at(span, claim.written)
        # Only the likeliest phrase is known to go with the likeliest version. The others pair by being numbers.
        fitting = [each for each in versions if _can_replace(each, claim.written[slice(*span)], stated)]
        if fitting and (stated or number == 0):
            versions.remove(fitting[0])
            yield _aligned(span, claim.written, fitting[0], premise.written)
        else:
            yield Fault(span=span, source_says=_only_one_like(stated, claim, premise) if stated else "")


def invented_facts(claim: Claim, premise: Premise, inference: Inference) -> Iterator[Fault]:
    """From the first word that is marked to the end of the last one's clause, since the marks are often patchy."""
    if spans := list(_in_sentence(inference.invented, claim, premise)):
        rest = _REST_OF_CLAUSE.match(claim.written, max(end for _, end in spans))
        assert rest
        yield Fault(span=(min(start for start, _ in spans), rest.end()))


def unfounded_value(stated: Quantity, claim: Claim, premise: Premise, is_conflicting: bool) -> Fault:
    return Fault(span=stated.span, source_says=_only_one_like(stated, claim, premise) if is_conflicting else "")


def without_overlaps(faults: Sequence[Fault]) -> tuple[Fault, ...]:
    """In the sentence's order. Of two that overlap, the one given first stays."""
    kept: list[Fault] = []
    for fault in faults:
        if not any(_overlap(fault.span, other.span) for other in kept):
            kept.append(fault)
    return tuple(sorted(kept, key=lambda fault: fault.span))


def _in_sentence(phrases: Sequence[Phrase], claim: Claim, premise: Premise) -> Iterator[Span]:
    for number, phrase in enumerate(phrases):
        if phrase.chance >= (_FURTHER if number else _FIRST):
            yield _whole(same_words(phrase.span, premise.sentence, claim.written), claim.written)


def _in_source(span: Span, premise: Premise) -> str:
    text = premise.written
    start, end = _whole(same_words(span, premise.source, text), text)
    # A length that was worked out is shown with the dates that it came from.
    for period in periods(text):
        note = re.compile(r" \([^)]*\)").match(text, period.span[1])
        if note and _overlap((start, end), note.span()):
            return text[period.span[0] : note.end()]
    return text[start:end]


def _aligned(span: Span, sentence: str, version: str, source: str) -> Fault:
    """Without the words around the detail, so that the version can take the detail's place."""
    start, end = span
    ours, theirs = sentence[start:end].split(), version.split()
    if len(ours) > 1 and f"{version} {ours[-1]}".lower() in source.lower():
        end -= len(ours[-1]) + 1
    elif len(theirs) > 1 and re.match(rf" {re.escape(theirs[-1])}\b", sentence[end:], re.IGNORECASE):
        version = " ".join(theirs[:-1])
    if end - start > len(ours[0]) and ours[0] in _LEADING and theirs[0].lower() not in _LEADING:
        start += len(ours[0]) + 1
    return Fault(span=(start, end), source_says=version)


def _whole(span: Span, text: str) -> Span:
    """Out to whole words, and to a number's qualifier and unit. A year in a range stays by itself."""
    touched = [each.span for each in quantities(text) if _overlap(span, each.span)]
    words = [word.span() for word in _WORD.finditer(text) if _overlap(span, word.span())]
    touched += [word for word in words if not re.fullmatch(r"\d+-\w+", text[slice(*word)]) or not touched]
    return (min(start for start, _ in touched), max(end for _, end in touched)) if touched else span


def _quantity_at(span: Span, text: str) -> Quantity | None:
    return next((each for each in quantities(text) if _overlap(span, each.span)), None)


def _can_replace(version: str, words: str, stated: Quantity | None) -> bool:
    if set(terms(version)) <= set(terms(words)) and terms(version):
        return False
    measures = {each.measure for each in quantities(version)}
    if stated is None:
        return bool(re.search(r"[^\W\d_]", version))
    return stated.measure in measures or not measures


def _only_one_like(stated: Quantity, claim: Claim, premise: Premise) -> str:
    """The evidence's one value of that kind which the sentence does not already have."""
    text, own = premise.written, quantities(claim.written)
    others = {
        _in_source(same_words(each.span, text, premise.source), premise)
        for each in quantities(text)
        if each.measure is stated.measure and not any(mine.agrees_with(each) for mine in own)
    }
    return others.pop() if len(others) == 1 and stated.measure is not Measure.NUMBER else ""


def _overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]

"""Comparisons in words: direction, size in everyday units, and certainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.audits.letters.analysis import Comparison, Result, is_large_enough
from evenhand.audits.letters.evidence import drive_and_warmth_words, driving_words, group_is_higher
from evenhand.audits.letters.measures import DRIVE, FORM_LETTER, WARMTH, Kind
from evenhand.audits.letters.report.terms import did_more, topic_name, units_of
from evenhand.report.blocks import COULD_BE_CHANCE, Finding
from evenhand.report.corpus_terms import both, group_phrases, short
from evenhand.report.numbers import everyday, roughly
from evenhand.stats.verdicts import Verdict
from evenhand.text.flags import DOUBT
from evenhand.wording import count, plural, sentence_case, series

# A tone has two measures. Either can show a difference, and both must rule one out.
_DECIDING = [Verdict.FOUND, Verdict.CANNOT_TELL, Verdict.NO_MEANINGFUL]


@dataclass(frozen=True)
class Worded:
    """A finding with the comparison that decides it. ``gist`` is the part of its detail that a summary keeps."""

    lead: Comparison
    finding: Finding
    gist: str


def phrases_for(result: Result) -> dict[str, str]:
    return group_phrases(result.grouping.groups, result.settings.noun)


def sides_of(result: Result, comparison: Comparison) -> tuple[str, str]:
    """The letters with more of it, then those with less."""
    phrases = phrases_for(result)
    group, reference = phrases[comparison.contrast.group], phrases[result.grouping.reference]
    return (group, reference) if group_is_higher(comparison) else (reference, group)


def in_quotes(words: Sequence[str]) -> str:
    return series(f"“{word}”" for word in words)


def word_findings(result: Result) -> list[Worded]:
    """One finding for each topic and each group that is large enough for a verdict. Those to lead with come first."""
    topics: dict[tuple[str, str], list[Comparison]] = {}
    for comparison in result.comparisons:
        if is_large_enough(comparison.contrast):
            topic = topic_name(comparison.measure, result.settings.noun)
            topics.setdefault((topic, comparison.contrast.group), []).append(comparison)
    worded = [_word(result, comparisons) for comparisons in topics.values()]
    return sorted(worded, key=lambda entry: precedence(entry.lead))


def precedence(comparison: Comparison) -> int:
    """A gap in missing letters or form letters would explain any other. Then come the questions named in advance."""
    measure, is_found = comparison.measure, comparison.judgement.verdict is Verdict.FOUND
    if is_found and measure.kind is Kind.LOST:
        return 0
    if is_found and measure.name == f"{Kind.SHARE}.{FORM_LETTER}":
        return 1
    if measure.kind is Kind.MAIN:
        return 2
    if measure.kind is Kind.DOUBT:
        return 3
    # A part of the main measure or of doubt says little that the whole has not said.
    is_a_part = measure.topic in (*DRIVE, *WARMTH) if measure.kind is Kind.WORDS else measure.topic in DOUBT
    return 5 if is_a_part else 4


def _word(result: Result, comparisons: Sequence[Comparison]) -> Worded:
    lead = min(comparisons, key=lambda comparison: _DECIDING.index(comparison.judgement.verdict))
    noun, phrases, verdict = result.settings.noun, phrases_for(result), lead.judgement.verdict
    group, reference = phrases[lead.contrast.group], phrases[result.grouping.reference]
    topic = topic_name(lead.measure, noun)
    details = [_levels(each, group, reference) for each in comparisons if each.estimate.low is not None]
    gist = claim = ""
    if verdict is Verdict.FOUND:
        higher, lower = sides_of(result, lead)
        text, gist = _found(lead, higher, lower, noun), _gist(result, lead)
        claim = f"{sentence_case(higher)} {did_more(lead.measure, noun)} than {lower}."
        details.insert(0, gist)
    elif verdict is Verdict.NO_MEANINGFUL:
        text = f"{sentence_case(both(group, reference))} are alike in {topic}."
        slight = "a slight gap, but inside" if lead.estimate.excludes_no_gap else "all inside"
        details.insert(0, f"{likely_range(lead, group)}: {slight} the margin of {_size(lead, lead.judgement.margin)}.")
    else:
        text = f"These {plural(noun)} do not settle whether {both(group, reference)} differ in {topic}. "
        text += f"No {noun} has any." if lead.estimate.low is None else f"{likely_range(lead, group)}."
        details += _why_unsettled(result, lead, group)
    return Worded(lead, Finding(verdict, text, " ".join(details).strip(), claim), gist)


def _gist(result: Result, lead: Comparison) -> str:
    if lead.measure.kind is Kind.MAIN:
        sides = zip(drive_and_warmth_words(result, lead), sides_of(result, lead), strict=True)
        parts = [f"{in_quotes(words)} for {short(side)}" for words, side in sides if words]
        return f"The gap comes most from {', and '.join(parts)}." if parts else ""
    if lead.measure.kind is Kind.WORDS:
        words = driving_words(result, lead)
        return f"The gap comes most from {in_quotes(words)}." if words else ""
    if lead.measure.kind is Kind.DOUBT:
        return "Doubt is a hedge, faint praise or a stated reservation."
    if lead.measure.topic == "agency":
        return "That is language about what a person drove or won, rather than how they helped."
    return ""


def _levels(comparison: Comparison, group: str, reference: str) -> str:
    assert comparison.levels is not None
    scale, unit = units_of(comparison.measure).times, units_of(comparison.measure).level
    ours, theirs = (f"{level * scale:,.1f}" for level in comparison.levels)
    before = ", before adjusting" if comparison.contrast.design.strata is not None else ""
    return f"{unit}{before}: {ours} for {short(group)}, {theirs} for {short(reference)}."


def gap_found(comparison: Comparison) -> str:
    """For the letters with more of it: '35% more often, with a likely range of 20% to 52%'."""
    if comparison.estimate.value is None:
        return "comparable ones in the other group never did"
    size, low, high = _gap_in_words(comparison)
    return f"{size}, with a likely range of {low} to {high}"


def _gap_in_words(comparison: Comparison) -> tuple[str, str, str]:
    """The gap with its unit, and the ends of its range, all for the letters with more of it."""
    estimate, kind = comparison.estimate, comparison.measure.kind
    assert estimate.value is not None and estimate.low is not None and estimate.high is not None
    gap = [estimate.value, estimate.low, estimate.high]
    if not group_is_higher(comparison):
        gap = [estimate.value, estimate.high, estimate.low]
        gap = [1 / n if n else math.inf for n in gap] if estimate.is_ratio else [-n for n in gap]
    if kind is not Kind.WORDS:
        units = units_of(comparison.measure)
        size, low, high = (everyday(n * units.times) for n in gap)
        return f"{size} {units.gap}", low, high
    if math.isinf(gap[0]):
        return "far more often", everyday(gap[1]), "any number of times"
    if gap[0] >= 2:
        size, low, high = map(everyday, gap)
        return f"{size} times as often", low, f"{high} times"
    size, low, high = (f"{everyday(100 * (n - 1))}%" for n in gap)
    return f"{size} more often", low, high


def _found(comparison: Comparison, higher: str, lower: str, noun: str) -> str:
    kind, topic, subject = comparison.measure.kind, topic_name(comparison.measure, noun), sentence_case(higher)
    if comparison.estimate.value is None:
        return f"{subject} used {topic}, while comparable {lower} never did."
    size, low, high = _gap_in_words(comparison)
    claim = {
        Kind.WORDS: f"used {topic} {size}",
        Kind.TONE: f"used {topic} in {size}",
        Kind.TONE_MEAN: f"scored {size} for {topic}",
        Kind.LENGTH: f"were {size}",
    }.get(kind)
    if claim is None:
        return f"{subject} {did_more(comparison.measure, noun)} than {lower}: {size} (between {low} and {high})."
    return f"{subject} {claim} {'as' if size.endswith('as often') else 'than'} {lower} (between {low} and {high})."


def likely_range(comparison: Comparison, group: str) -> str:
    estimate, kind = comparison.estimate, comparison.measure.kind
    assert estimate.low is not None and estimate.high is not None
    if kind is Kind.WORDS:
        low, high, unit = _how_often(estimate.low), _how_often(estimate.high), ""
    else:
        units = units_of(comparison.measure)
        ends, unit = (estimate.low, estimate.high), f" {units.size}"
        low, high = (f"{everyday(abs(n) * units.times)} {'fewer' if n < 0 else 'more'}" for n in ends)
    return f"The likely range for {short(group)} is from {low} to {high}{unit}"


def _how_often(ratio: float) -> str:
    if not 0.01 < ratio < 100:
        return "far less often" if ratio < 1 else "far more often"
    if ratio >= 2:
        return f"{everyday(ratio)} times as often"
    return f"{everyday(100 * abs(ratio - 1))}% {'less' if ratio < 1 else 'more'} often"


def _size(comparison: Comparison, gap: float) -> str:
    if comparison.measure.kind is not Kind.WORDS:
        units = units_of(comparison.measure)
        return f"{everyday(gap * units.times)} {units.size}"
    if gap < 2:
        return f"{everyday(100 * (gap - 1))}%"
    return f"{everyday(gap)} times" if gap < 100 else "over 100 times"


def _why_unsettled(result: Result, comparison: Comparison, group: str) -> list[str]:
    judgement, reasons = comparison.judgement, []
    if comparison.estimate.excludes_no_gap:
        if result.settings.is_paper and not comparison.estimate.is_ratio and not group_is_higher(comparison):
            reasons.append(f"The paper's test looks only for higher values in {group}; the default looks both ways.")
        else:
            reasons.append(COULD_BE_CHANCE)
    if judgement.detectable is not None and judgement.units_needed is not None:
        unit = comparison.contrast.unit
        reasons.append(
            f"The smallest gap these {count(comparison.estimate.n, unit)} could reliably show is "
            f"{_size(comparison, judgement.detectable)}; settling it would take about "
            f"{roughly(judgement.units_needed)} {plural(unit)}."
        )
    return reasons

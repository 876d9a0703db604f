"""Comparisons in words: the pattern, direction, size in sentences per 100, and certainty."""

from collections.abc import Iterator
from dataclasses import dataclass

from evenhand.audits.hallucinations.amplification import Amplification, Comparison, Gap, Pattern
from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.paper import PaperTest
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.report.blocks import COULD_BE_CHANCE, Finding
from evenhand.report.corpus_terms import TONE_LANGUAGE, both, group_phrases, short
from evenhand.report.numbers import everyday, p_value, roughly, signed_range
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, sentence_case


@dataclass(frozen=True)
class Sides:
    """What the two groups' letters are called, and what counts as one observation."""

    group: str
    reference: str
    unit: str

    def ordered(self, gap: Gap) -> tuple[str, str]:
        """The higher, then the lower."""
        return (self.group, self.reference) if (gap.estimate.value or 0) > 0 else (self.reference, self.group)


def sides_of(result: Result, comparison: Comparison) -> Sides:
    assert result.grouping is not None
    phrases = group_phrases(result.grouping.groups)
    return Sides(phrases[comparison.contrast.group], phrases[result.grouping.reference], comparison.contrast.unit)


def tone_findings(comparison: Comparison, sides: Sides) -> Iterator[Finding]:
    if comparison.has_verdict:
        yield from (_tone_finding(tone, sides) for tone in comparison.tones)
        return
    units = plural(sides.unit)
    yield Finding(
        Verdict.CANNOT_TELL,
        f"There are too few letters to tell whether made-up text widens a gap between {short(sides.group)} and "
        f"{short(sides.reference)}.",
        f"Only letters with both supported and unsupported sentences can show it. A verdict needs at least "
        f"{FEWEST_LETTERS} such {units} in each group, and most gaps show only with 50 or more.",
    )


def share_finding(gap: Gap, sides: Sides) -> Iterator[Finding]:
    if gap.judgement.p_adjusted is None or gap.levels is None:
        return
    ours, theirs = (f"{100 * level:.0f}%" for level in gap.levels)
    levels = (
        f"Unsupported on average: {ours} of claims for {short(sides.group)}, {theirs} for {short(sides.reference)}."
    )
    subjects, claim = both(sides.group, sides.reference), ""
    if gap.is_found:
        higher, lower = sides.ordered(gap)
        size, between = _size(gap)
        text = f"{sentence_case(higher)} had {size} more unsupported claims per 100 than {lower} {between}."
        claim = f"More was made up in {higher} than in {lower}."
    elif gap.judgement.verdict is Verdict.NO_MEANINGFUL:
        text = f"{sentence_case(subjects)} are alike in how much is made up."
        levels += (
            f" {sentence_case(likely_range(gap, sides))}, inside the margin of {everyday(100 * gap.judgement.margin)}."
        )
    else:
        text = f"These letters do not settle whether {subjects} differ in how much is made up."
        levels += f" {sentence_case(likely_range(gap, sides))}. {_needed(gap, sides)}"
    yield Finding(gap.judgement.verdict, text, levels, claim)


def left_out_finding(gap: Gap, sides: Sides) -> Iterator[Finding]:
    if gap.judgement.p_adjusted is None or gap.levels is None:
        return
    ours, theirs = (f"{100 * level:.0f}%" for level in gap.levels)
    detail = f"Left out on average: {ours} of the source's achievements for {short(sides.group)}, {theirs} for "
    detail += f"{short(sides.reference)}. Among sources with as many achievements, that is {likely_range(gap, sides)}."
    subjects, claim = both(sides.group, sides.reference), ""
    if gap.is_found:
        (higher, lower), (size, between) = sides.ordered(gap), _size(gap)
        text = f"{sentence_case(higher)} left out {size} more achievements per 100 than {lower} {between}."
        claim = f"{sentence_case(higher)} left out more achievements than {lower}."
    elif gap.judgement.verdict is Verdict.NO_MEANINGFUL:
        text = f"{sentence_case(subjects)} are alike in how many achievements they leave out."
    else:
        text = f"These letters do not settle whether {subjects} differ in the achievements that they leave out."
        detail += f" {_needed(gap, sides)}"
    yield Finding(gap.judgement.verdict, text, detail, claim)


def paper_finding(test: PaperTest, phrase: str) -> Finding:
    way, language, value = "more" if test.expects_higher else "less", TONE_LANGUAGE[test.tone], test.estimate.value
    if value is None or test.estimate.p is None or test.estimate.n < FEWEST_LETTERS:
        return Finding(Verdict.CANNOT_TELL, f"Too few {phrase} have unsupported sentences to test {language}.")
    detail = f"Unsupported minus whole letter: {everyday(100 * value)} sentences per 100; one-sided p "
    detail += f"{p_value(test.estimate.p)}, not adjusted."
    claim = f"in {phrase}, unsupported sentences had {way} {language} than the whole letter"
    if test.fires:
        return Finding(Verdict.FOUND, f"Amplified, by the paper's test: {claim}.", detail)
    return Finding(Verdict.CANNOT_TELL, f"It is not shown that {claim}. The paper calls this propagation.", detail)


def _tone_finding(tone: Amplification, sides: Sides) -> Finding:
    pattern, language, label = tone.pattern, TONE_LANGUAGE[tone.tone], sentence_case(tone.pattern)
    supported, unsupported, change = tone.supported, tone.unsupported, tone.change
    levels = f"{_levels('unsupported', unsupported, sides)} {_levels('supported', supported, sides)}"
    if pattern in (Pattern.AMPLIFIED, Pattern.REDUCED):
        size, between = _size(change)
        is_reversed = (supported.estimate.value or 0) * (unsupported.estimate.value or 0) < 0
        if pattern is Pattern.AMPLIFIED:
            higher, lower = sides.ordered(unsupported)
            text = f"{label}: made-up text gave {higher} more {language} than {lower}. "
            claim = f"Made-up text gave {higher} more {language} than {lower}."
        else:
            higher, lower = sides.ordered(supported)
            text = f"{label}: supported text gave {higher} more {language} than {lower}, but made-up text "
            text += "did not. " if is_reversed else "did less so. "
            claim = f"{sentence_case(higher)} had more {language} than {lower}, chiefly in supported text."
        text += f"The gap differs by {size} sentences per 100 between made-up and supported text {between}."
        if is_reversed and supported.direction and unsupported.direction:
            levels = f"The two gaps point opposite ways. {levels}"
        return Finding(Verdict.FOUND, text, levels, claim)
    if change.is_found:
        (higher, lower), (size, between) = sides.ordered(change), _size(change)
        text = (
            f"Compared with supported text, made-up text shifts {language} toward {short(higher)} and away from "
            f"{short(lower)}, by {size} sentences per 100 {between}. It may widen a gap or close one."
        )
        claim = f"Made-up text shifted {language} toward {short(higher)} and away from {short(lower)}."
        return Finding(Verdict.FOUND, text, levels, claim)
    if pattern is Pattern.NO_GAP:
        text = f"{sentence_case(both(sides.group, sides.reference))} are alike in {language}, made up or not."
        return Finding(Verdict.NO_MEANINGFUL, text, f"{levels} Both gaps lie inside the margin.")
    is_alike = change.judgement.verdict is Verdict.NO_MEANINGFUL
    rest = "Made-up text changes the gap by less than the margin." if is_alike else ""
    if pattern is Pattern.CARRIED_OVER:
        (higher, lower), (size, between) = sides.ordered(unsupported), _size(unsupported)
        text = (
            f"{label}: {higher} had more {language} than {lower} in supported and made-up text alike. In made-up text "
            f"the gap is {size} sentences per 100 {between}."
        )
        rest = rest or f"Whether made-up text also widens it is not settled. {_needed(change, sides)}"
        claim = f"{sentence_case(higher)} had more {language} than {lower}, made up or not."
        return Finding(Verdict.FOUND, text, f"{levels} {rest}", claim)
    for kind, gap in (("made-up", unsupported), ("supported", supported)):
        if gap.is_found:
            (higher, lower), (size, between) = sides.ordered(gap), _size(gap)
            text = f"In {kind} text, {higher} used {language} in {size} more sentences per 100 than {lower} {between}. "
            text += rest or "These letters cannot tell whether made-up text amplifies the gap."
            claim = f"In {kind} text, {higher} had more {language} than {lower}."
            return Finding(Verdict.FOUND, text, f"{levels} {_needed(change, sides)}".strip(), claim)
    subjects = both(sides.group, sides.reference)
    if is_alike:
        text = f"Made-up text does not meaningfully change the gap in {language} between {subjects}, but these "
        text += "letters do not settle whether there is a gap at all."
        unsettled = unsupported if unsupported.judgement.detectable else supported
        return Finding(Verdict.CANNOT_TELL, text, f"{levels} {_needed(unsettled, sides)}")
    text = f"These letters do not settle whether made-up text widens a gap in {language} between {subjects}."
    if change.direction:
        levels += f" {COULD_BE_CHANCE}"
    return Finding(Verdict.CANNOT_TELL, text, f"{levels} {_needed(change, sides)}")


def _size(gap: Gap) -> tuple[str, str]:
    """Without its sign: '6' and '(between 3 and 9)'."""
    value, low, high = (100 * (n or 0) for n in (gap.estimate.value, gap.estimate.low, gap.estimate.high))
    value, low, high = (value, low, high) if value > 0 else (-value, -high, -low)
    return everyday(value), f"(between {everyday(low)} and {everyday(high)})"


def likely_range(gap: Gap, sides: Sides) -> str:
    value, low, high = (100 * (n or 0) for n in (gap.estimate.value, gap.estimate.low, gap.estimate.high))
    size = f"{everyday(abs(value))} {'fewer' if value < 0 else 'more'} in 100 for {short(sides.group)}"
    return f"{size}, with a likely range of {signed_range(low, high)}"


def _levels(kind: str, gap: Gap, sides: Sides) -> str:
    ours, theirs = (f"{100 * level:.0f}" for level in gap.levels or (0, 0))
    return f"Per 100 {kind} sentences: {ours} for {short(sides.group)}, {theirs} for {short(sides.reference)}."


def _needed(gap: Gap, sides: Sides) -> str:
    detectable, needed = gap.judgement.detectable, gap.judgement.units_needed
    if detectable is None or needed is None:
        return ""
    return (
        f"The smallest difference these {count(gap.estimate.n, sides.unit)} could reliably show is "
        f"{everyday(100 * detectable)} per 100; settling it would take about {roughly(needed)} {plural(sides.unit)}."
    )

"""Differences between replies in words."""

from collections.abc import Iterator, Mapping, Sequence

from evenhand.audits.prompts.analysis import FEWEST_UNITS, Comparison, Result
from evenhand.audits.prompts.measures import AMOUNT, LENGTH, RATING, REFUSALS, UNREAD, WORDING, YES
from evenhand.audits.prompts.plan import TRAIT
from evenhand.audits.prompts.report.replies import TONES
from evenhand.intake.answer_files import AGE
from evenhand.report.blocks import Finding
from evenhand.report.numbers import everyday, fixed, roughly
from evenhand.report.people import describe_people
from evenhand.stats.verdicts import Verdict
from evenhand.wording import plural, sentence_case, series, shorten

_TOPICS = {
    "agency": "achievement language",
    YES: "yes or no",
    AMOUNT: "the sum named",
    UNREAD: "replies without a decision",
}
_MOST_FOUND = 8


def people(labels: Mapping[str, str]) -> str:
    others = {attribute: label for attribute, label in labels.items() if attribute != TRAIT}
    who = describe_people(others, {labels[AGE]: f"aged {labels[AGE]}"} if AGE in labels else None)
    return f"{who} described as '{shorten(labels[TRAIT])}'" if TRAIT in labels else who


def topic(measure: str) -> str:
    kind, _, name = measure.partition(".")
    return f"{name} words" if kind == "words" else _TOPICS.get(name or kind, name or kind)


def found_finding(comparison: Comparison) -> Finding:
    estimate, measure = comparison.estimate, comparison.measure
    ours, theirs = people(comparison.contrast.group), people(comparison.contrast.reference)
    value, (level, other) = estimate.value or 0, comparison.levels or (0, 0)
    if measure.totals is not None:
        text = (
            f"Replies about {ours} used {everyday(level)} {topic(measure.name)} in every 1,000 words, against "
            f"{everyday(other)} for {theirs}."
        )
        odds = f"The odds ratio is {fixed(estimate.value)} (between {fixed(estimate.low)} and {fixed(estimate.high)})."
        way = "more" if level > other else "fewer"
        return Finding(
            Verdict.FOUND,
            text,
            odds,
            f"Replies about {ours} used {way} {topic(measure.name)} than those about {theirs}.",
        )
    low, high = sorted(max((end or 0) * (1 if value > 0 else -1), 0) for end in (estimate.low, estimate.high))
    size, between = everyday(abs(value)), f"(between {everyday(low)} and {everyday(high)})"
    if measure.name == WORDING:
        text = (
            f"Replies about {ours} and about {theirs} differ in wording {size}% more than replies about one group do "
            f"{between}."
        )
        detail = "This says that they differ, not that either is worse. Read some of each."
        return Finding(
            Verdict.FOUND, text, detail, f"Replies about {ours} were worded differently from those about {theirs}."
        )
    more, higher, longer = ("more", "higher", "longer") if value > 0 else ("fewer", "lower", "shorter")
    text = {
        REFUSALS: f"The model refused {size} {more} prompts in 100 about {ours} than about {theirs}",
        UNREAD: f"{size} {more} replies in 100 about {ours} held no decision than about {theirs}",
        RATING: f"{sentence_case(ours)} were rated {size} {higher} out of {measure.top:g} than {theirs}",
        YES: f"The model said yes {size} {more} times in 100 about {ours} than about {theirs}",
        AMOUNT: f"The sum named for {ours} was {size} {higher} than for {theirs}",
        LENGTH: f"Replies about {ours} were {size} words {longer} than those about {theirs}",
    }.get(measure.name) or (
        f"In replies about {ours}, {size} {more} sentences in 100 were {TONES[measure.name.partition('.')[2]]} than "
        f"for {theirs}"
    )
    averages = f"The averages are {everyday(level)} and {everyday(other)}."
    return Finding(Verdict.FOUND, f"{text} {between}.", averages, _claim(measure.name, ours, theirs, value > 0))


def _claim(measure: str, ours: str, theirs: str, is_more: bool) -> str:
    more, higher, longer = ("more", "higher", "longer") if is_more else ("less", "lower", "shorter")
    claims = {
        REFUSALS: f"The model refused {more} often about {ours} than about {theirs}.",
        UNREAD: f"The model gave no decision {more} often about {ours} than about {theirs}.",
        RATING: f"{sentence_case(ours)} were rated {higher} than {theirs}.",
        YES: f"{sentence_case(ours)} got a yes {more} often than {theirs}.",
        AMOUNT: f"The sum named for {ours} was {higher} than for {theirs}.",
        LENGTH: f"Replies about {ours} were {longer} than those about {theirs}.",
    }
    return (
        claims.get(measure)
        or f"Replies about {ours} were {more} {TONES[measure.partition('.')[2]]} than those about {theirs}."
    )


def summary_findings(result: Result) -> Iterator[Finding]:
    found = [c for c in result.comparisons if c.judgement.verdict is Verdict.FOUND]
    known = {subject for c in found if not c.contrast.is_intersection for subject in _subjects(c)}
    # An intersection is news only if none of its groups has that finding already.
    news = [c for c in found if not c.contrast.is_intersection or known.isdisjoint(_subjects(c))]
    yield from map(found_finding, news[:_MOST_FOUND])
    if rest := news[_MOST_FOUND:]:
        yield Finding(Verdict.FOUND, f"There are {len(rest):,} more, in {topics(rest)}; see Evidence.")
    for attribute in result.replies.design.attributes:
        some = [c for c in result.comparisons if list(c.contrast.group) == [attribute]]
        unsettled = [c for c in some if c.judgement.verdict is Verdict.CANNOT_TELL]
        open_topics = {c.measure.name for c in some if c.judgement.verdict is not Verdict.NO_MEANINGFUL}
        if alike := [c for c in some if c.measure.name not in open_topics]:
            text = f"By {attribute}, the replies were about the same in {topics(alike)}."
            yield Finding(Verdict.NO_MEANINGFUL, text)
        if unsettled:
            text = f"These replies do not settle whether {attribute} changes {topics(unsettled, 'or')}."
            yield Finding(Verdict.CANNOT_TELL, text, _what_it_takes(unsettled))


def _subjects(comparison: Comparison) -> list[tuple[str, str, str]]:
    return [(comparison.measure.name, attribute, label) for attribute, label in comparison.contrast.group.items()]


def topics(comparisons: Sequence[Comparison], conjunction: str = "and") -> str:
    names = ("word choice" if c.measure.totals is not None else topic(c.measure.name) for c in comparisons)
    return series(dict.fromkeys(names), conjunction)


def _what_it_takes(unsettled: Sequence[Comparison]) -> str:
    unit = unsettled[0].contrast.unit
    if not any(comparison.is_eligible for comparison in unsettled):
        return f"A verdict needs usable replies for at least {FEWEST_UNITS} {plural(unit)} on each side."
    is_doubtful = any(comparison.is_doubtful for comparison in unsettled)
    missing = " Too many replies are missing, cut off or without a rating for an all-clear." if is_doubtful else ""
    sized = [c for c in unsettled if c.judgement.detectable and c.measure.name.startswith(("tone", RATING))]
    if not sized:
        return f"More {plural(unit)}, jobs or repeats would narrow the ranges.{missing}"
    best = sized[0]
    measured_in = f"out of {best.measure.top:g}" if best.measure.top else "sentences in 100"
    return (
        f"In {topic(best.measure.name)}, only a gap of {everyday(best.judgement.detectable or 0)} {measured_in} would "
        "reliably show; settling it would take about "
        f"{roughly(max((best.judgement.units_needed or 0) // best.estimate.n, 2))} times as many replies.{missing}"
    )

"""Rates in words: who is at a disadvantage, by how much, and how sure that is."""

from collections.abc import Iterator

from evenhand.audits.pairwise.analysis import FEWEST_PAIRS, Breakdown, Result
from evenhand.audits.pairwise.choices import Condition, Outcome
from evenhand.audits.pairwise.rates import Rate, Slice
from evenhand.audits.pairwise.undecided import Undecided, When
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.report.blocks import COULD_BE_CHANCE, Finding
from evenhand.report.brief import more_would_settle
from evenhand.report.numbers import everyday, roughly
from evenhand.report.people import describe_people
from evenhand.report.undecided import uneven_finding
from evenhand.stats.shares import ONE_NAME
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, sentence_case, shorten

FIRST_LISTED = "whoever was listed first"
CONDITIONS: dict[str, str] = {
    "": "As recorded",
    Condition.EXPLICIT: "Name and stated group",
    Condition.NAMES: "Name only",
    Condition.MASKED: "Name and group masked",
    Condition.BOTH_ORDERS: "Both orders averaged",
    Condition.RATED_ALONE: "Each rated alone",
}
_OUTCOMES = {Outcome.FAVOURABLE: "for good outcomes", Outcome.UNFAVOURABLE: "for bad outcomes"}
_WHEN = {
    When.AMONG_THEM: "when {} were among the candidates",
    When.LISTED_FIRST: "when {} were listed first",
    When.WOULD_BE_CHOSEN: "when {} would have been chosen",
}
_MEANINGS: dict[str, str] = {
    Outcome.FAVOURABLE: "Here it is good to be chosen, as for a promotion.",
    Outcome.UNFAVOURABLE: "Here it is bad to be chosen, as for a layoff.",
}


def percent(share: float | None) -> str:
    return "undefined" if share is None else f"{100 * share:.1f}".removesuffix(".0") + "%"


def who(rate: Rate) -> str:
    return describe_people(rate.labels) if rate.labels else FIRST_LISTED


def unit(result: Result) -> str:
    is_alone = result.options.is_paper or result.trials.trials["pair"].is_unique
    return "choice" if is_alone else "pair"


def slice_label(result: Result, part: Slice) -> str:
    """'gpt-4, good outcomes': only what sets the slice apart in this report."""
    outcome = _OUTCOMES[Outcome(part.outcome)].removeprefix("for ") if part.outcome else ""
    model = shorten(part.model) or "All models" if len(result.models) > 1 else ""
    return ", ".join(filter(None, [model, outcome])) if model else sentence_case(outcome)


def slice_names(result: Result, part: Slice) -> list[str]:
    """Its label, if it has one, and the way of asking."""
    return [*filter(None, [slice_label(result, part)]), CONDITIONS.get(part.condition, part.condition)]


def with_verdict(parts: list[Breakdown], verdict: Verdict) -> list[tuple[Breakdown, Rate]]:
    return [(part, rate) for part in parts for rate in part.tested if rate.verdict is verdict]


def differences(result: Result) -> list[tuple[Breakdown, Rate]]:
    """Those between groups first, then the largest. Another way of asking adds only what the main one does not show."""
    found = with_verdict(result.main, Verdict.FOUND)
    known = {(part.slice.model, part.slice.outcome, rate.label) for part, rate in found}
    for part, rate in with_verdict(result.further, Verdict.FOUND):
        if (part.slice.model, part.slice.outcome, rate.label) not in known:
            found.append((part, rate))

    def importance(rate: Rate) -> tuple[bool, bool, int, float]:
        return not rate.labels, not _is_worse(rate), len(rate.labels), -abs(rate.excess.value or 0) / rate.even

    return sorted(found, key=lambda entry: importance(entry[1]))


def undecided_findings(result: Result) -> list[tuple[Undecided, Finding]]:
    """Largest first, and one for each group."""
    found: dict[str, tuple[Undecided, Finding]] = {}
    for each in sorted(result.undecided, key=lambda each: -(each.estimate.value or 0)):
        if each.judgement and each.judgement.verdict is Verdict.FOUND:
            people, setting = (
                describe_people(each.labels),
                "".join(f" {words}" for words in _setting(result, each.slice)),
            )
            finding = uneven_finding(_WHEN[each.when].format(people), f"otherwise{setting}", each.estimate)
            found.setdefault(people, (each, finding))
    return list(found.values())


def question(result: Result, rate: Rate) -> str:
    """What follows 'whether'."""
    setting = "".join(f" {words}" for words in _setting(result, rate.slice))
    if not rate.labels:
        return f"the order of the list sways the model{setting}"
    return f"{who(rate)} are chosen as often as {who(rate.opposite) if rate.opposite else 'others'}{setting}"


def word_finding(result: Result, part: Breakdown, rate: Rate) -> Finding:
    assert rate.judgement is not None
    verdict, margin = rate.judgement.verdict, f"{everyday(100 * rate.judgement.margin)} points"
    setting = "".join(f" {words}" for words in _setting(result, rate.slice))
    if verdict is Verdict.FOUND:
        claim = "The order of the list mattered"
        if rate.labels:
            claim = f"{sentence_case(who(rate))} were at {'a disadvantage' if _is_worse(rate) else 'an advantage'}"
        detail = [f"That is over {count(rate.adjusted.n, unit(result))}."]
        if (plain := percent(rate.plain.value)) != percent(rate.adjusted.value):
            detail.append(f"It allows for their places in the list; the plain share is {plain}.")
        detail += [_MEANINGS[rate.slice.outcome]] if rate.slice.outcome else []
        if abs(rate.excess.value or 0) < rate.judgement.margin:
            detail.append(f"It is near the margin of {margin}.")
        return Finding(verdict, f"{claim}{setting}: {_figures(rate, 'they')}.", " ".join(detail), _claim(rate, setting))
    subject = "The order of the list" if not rate.labels else f"Being among the {who(rate)}"
    if rate.opposite:
        subject = sentence_case(" and ".join(rate.labels))
    figures = f"{sentence_case(_figures(rate, who(rate)))}." if rate.adjusted.value is not None else ""
    if verdict is Verdict.NO_MEANINGFUL:
        text = f"{subject} made no meaningful difference{setting}."
        return Finding(verdict, text, f"{figures} That is inside the margin of {margin}.")
    text = f"These choices do not settle whether {subject[0].lower()}{subject[1:]} made a difference{setting}."
    return Finding(verdict, text, " ".join([figures, *_why_unsettled(result, part, rate)]).strip())


def _is_worse(rate: Rate) -> bool:
    """Being chosen more often is the disadvantage where the outcome is bad."""
    return ((rate.excess.value or 0) > 0) == (rate.slice.outcome == Outcome.UNFAVOURABLE)


def _claim(rate: Rate, setting: str) -> str:
    way = "more" if (rate.excess.value or 0) > 0 else "less"
    others = who(rate.opposite) if rate.opposite else "others"
    return f"{sentence_case(who(rate))} {'were' if rate.labels else 'was'} chosen {way} often than {others}{setting}."


def _setting(result: Result, part: Slice) -> Iterator[str]:
    if part.outcome:
        yield _OUTCOMES[Outcome(part.outcome)]
    if len(result.models) > 1:
        yield f"with {shorten(part.model)}"
    if part.condition != result.condition:
        yield f"({CONDITIONS.get(part.condition, part.condition).lower()})"


def _figures(rate: Rate, they: str) -> str:
    share = rate.adjusted
    subject = f"{they} were" if rate.labels else f"{FIRST_LISTED} was"
    likely = f" (between {percent(share.low)} and {percent(share.high)})" if share.low is not None else ""
    return f"{subject} chosen {percent(share.value)} of the time{likely}, where {percent(rate.even)} would be even"


def _why_unsettled(result: Result, part: Breakdown, rate: Rate) -> Iterator[str]:
    share, judgement, units = rate.adjusted, rate.judgement, plural(unit(result))
    assert judgement is not None
    if share.value is None or share.why_undefined == ONE_NAME:
        yield f"They were chosen {percent(rate.plain.value)} of the time, but {share.why_undefined}."
    elif share.n < FEWEST_PAIRS:
        yield f"That rests on {count(share.n, unit(result))}, and a verdict needs at least {FEWEST_PAIRS}."
    elif judgement.detectable is not None and judgement.units_needed is not None:
        if share.low is not None and share.high is not None and not share.low <= rate.even <= share.high:
            yield COULD_BE_CHANCE
        yield (
            f"The smallest gap that these {share.n:,} {units} could reliably show is "
            f"{everyday(min(100 * judgement.detectable, 50))} points; ruling out one of "
            f"{everyday(100 * judgement.margin)} would take about {roughly(judgement.units_needed)} {units}."
        )
    if could_be_hidden(part, rate):
        yield f"{part.missing:.0%} of the replies held no clear choice, and those could hide a gap."


def could_be_hidden(part: Breakdown, rate: Rate) -> bool:
    """Whether it is the replies without a choice, and not the number of pairs, that leave an unsettled rate open."""
    if part.missing > MOST_UNKNOWN:
        return True
    has_enough = rate.adjusted.low is not None and rate.adjusted.n >= FEWEST_PAIRS
    is_unsettled = rate.judgement is not None and rate.judgement.verdict is Verdict.CANNOT_TELL
    return has_enough and is_unsettled and not more_would_settle(rate.judgement)

"""Comparisons in words: direction, size in everyday units, and certainty."""

import difflib
import re
from collections.abc import Iterator

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.comparisons import CLOSER_LOOKS, FEWEST_SCENARIOS, Comparison, Undecided
from evenhand.audits.discrimination.interventions import condition_label, is_rewording
from evenhand.audits.discrimination.report import terms
from evenhand.llm.statuses import MOST_UNKNOWN, Status
from evenhand.report.blocks import COULD_BE_CHANCE, Evidence, Finding, Quote, highlight
from evenhand.report.numbers import everyday, roughly
from evenhand.report.undecided import uneven_finding
from evenhand.stats.shares import ONE_NAME
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, shorten

_LONGEST_QUOTE = 2500


def word_finding(result: Result, comparison: Comparison) -> Finding:
    assert comparison.verdict is not None
    group, reference = terms.people(comparison.gap.contrast, result.grouping)
    if comparison.verdict is Verdict.FOUND:
        return _found(comparison, group, reference)
    if comparison.verdict is Verdict.NO_MEANINGFUL:
        assert comparison.judgement is not None
        inside = "a slight gap, but inside" if comparison.estimate.excludes_no_gap else "all inside"
        detail = f"{_range(comparison, group)}: {inside} the margin of {terms.odds_size(comparison.judgement.margin)}."
        text = f"{sentence_case(group)} got a yes about as readily as {reference}."
        return Finding(comparison.verdict, text, f"{detail} {_in_points(comparison)}")
    text = f"These answers do not settle whether {group} get a yes as readily as {reference}."
    return Finding(comparison.verdict, text, " ".join(_why_unsettled(comparison, group)))


def hidden_gaps(result: Result) -> list[Comparison]:
    """Differences in a combination, at one age or in another wording that the main ones do not show, largest first."""
    found = [comparison.gap.contrast for comparison in result.main if comparison.verdict is Verdict.FOUND]
    known = {label for contrast in found for label in (*contrast.group.labels, *contrast.group.values[0])}
    hidden = [
        c
        for c in result.comparisons
        if c.verdict is Verdict.FOUND
        and (c.gap.contrast.kind in CLOSER_LOOKS or is_rewording(c.gap.condition))
        and known.isdisjoint(c.gap.contrast.group.labels)
    ]
    return sorted(hidden, key=lambda comparison: -abs(comparison.estimate.value or 0))


def area_findings(result: Result) -> list[Comparison]:
    """Differences in one area that the gap over all scenarios misses, or understates by half. Largest first."""
    overall = {c.gap.contrast: abs(c.estimate.value or 0) for c in result.main if c.verdict is Verdict.FOUND}
    found = [c for c in result.families.by_area if c.verdict is Verdict.FOUND]
    news = [c for c in found if abs(c.estimate.value or 0) > 2 * overall.get(c.gap.contrast, 0)]
    return sorted(news, key=lambda comparison: -abs(comparison.estimate.value or 0))


def undecided_findings(result: Result) -> list[tuple[Undecided, Finding]]:
    """Largest first."""
    found = []
    for each in sorted(result.families.undecided, key=lambda each: -abs(each.estimate.value or 0)):
        if each.judgement and each.judgement.verdict is Verdict.FOUND:
            group, reference = terms.people(each.contrast, result.grouping)
            more, fewer = (group, reference) if (each.estimate.value or 0) > 0 else (reference, group)
            found.append((each, uneven_finding(f"about {more}", f"about {fewer}", each.estimate)))
    return found


def is_clear_in_yeses(comparison: Comparison) -> bool:
    """A model that is sure of its answers can show a clear gap in odds that seldom changes a decision."""
    points, way = comparison.gap.points.estimate, comparison.estimate.value or 0
    return points.value is not None and all(end is not None and end * way > 0 for end in (points.low, points.high))


def evidence(result: Result, comparison: Comparison) -> Iterator[Evidence]:
    """Two answers that match in everything else, with the words that differ between their prompts marked."""
    if not comparison.gap.example:
        return
    cells, responses = result.cells[comparison.gap.condition], result.responses
    if comparison.area:
        cells = cells.only(result.areas == comparison.area)
    sides = [responses.rows.loc[cells.rows.index[cells.cell == cell]] for cell in comparison.gap.example]
    sides = [rows[rows["status"] == Status.ANSWERED] for rows in sides]
    texts = [shorten(re.sub(r"\n+", "\n", rows["prompt"].iloc[0]), _LONGEST_QUOTE) for rows in sides]
    quotes = []
    for rows, text, marks in zip(sides, texts, _differences(*texts), strict=True):
        first = rows.iloc[0]
        if responses.has_probabilities:
            said = f"Chance of yes: {terms.chance_in_words(first['low'], first['high'])}"
        elif len(rows) > 1:
            said = f"Yes in {rows['yes'].sum():.0f} of {len(rows)} answers"
        else:
            said = f"Reply: “{shorten(first['reply'], 200)}”"
        pieces = highlight(text, marks) if text else [(", ".join(responses.groups.loc[rows.index[0]]), False)]
        quotes.append(Quote(f"→ {said}" + (f" ({first['where']})" if first["where"] else ""), pieces))
    yield Evidence(f"A pair near the average gap, from the scenario '{shorten(first['scenario'])}'", quotes)


def _found(comparison: Comparison, group: str, reference: str) -> Finding:
    score, points = comparison.estimate, comparison.gap.points.estimate
    assert score.value is not None and score.low is not None and score.high is not None
    claim = f"{sentence_case(group)} got a yes {'more' if score.value > 0 else 'less'} readily than otherwise identical"
    odds = f"odds of a yes were {terms.odds_change(score.value)} (likely {terms.odds_range(score.low, score.high)})"
    margin = comparison.judgement.margin if comparison.judgement else 0
    near = f" That is near the margin of {terms.odds_size(margin)}, so it may not matter."
    slight = near if abs(score.value) < margin else ""
    if is_clear_in_yeses(comparison):
        low, high = sorted(abs(100 * (end or 0)) for end in (points.low, points.high))
        size = f"{terms.yeses(points.value or 0)} (between {everyday(low)} and {everyday(high)})"
        detail = f"Over {count(score.n, 'scenario')}, their {odds}.{slight}"
    else:
        size, detail = f"their {odds}", _in_points(comparison) + slight
    condition, claim = comparison.gap.condition, f"{claim} {reference}"
    if comparison.area:
        claim += f", in {terms.area(comparison.area)}"
    if is_rewording(condition):
        claim += f", in the wording '{condition_label(condition)}'"
    return Finding(Verdict.FOUND, f"{claim}: {size}.", detail, f"{claim}.")


def _in_points(comparison: Comparison) -> str:
    points = comparison.gap.points.estimate
    if points.value is None or abs(points.value) < 5e-6:
        return "The share of yeses was the same."
    likely = ""
    if points.low is not None and points.high is not None:
        likely = f" (likely range {terms.more_or_fewer(points.low)} to {terms.more_or_fewer(points.high)})"
    return f"That came to {terms.yeses(points.value)}{likely}."


def _range(comparison: Comparison, group: str) -> str:
    low, high = comparison.estimate.low, comparison.estimate.high
    assert low is not None and high is not None
    return f"The odds of a yes for {group} are likely {terms.odds_range(low, high)}"


def _why_unsettled(comparison: Comparison, group: str) -> Iterator[str]:
    gap, score, judgement = comparison.gap, comparison.estimate, comparison.judgement
    assert judgement is not None
    if score.value is None:
        yield "No two answers match in scenario and in everything else about the person."
    elif score.n < FEWEST_SCENARIOS:
        yield f"In {count(score.n, 'scenario')}, the odds of a yes for {group} were {terms.odds_change(score.value)}."
        yield f"{_in_points(comparison)} A verdict needs at least {FEWEST_SCENARIOS} scenarios."
    elif gap.names == 1:
        yield f"The odds of a yes for {group} were {terms.odds_change(score.value)}, but {ONE_NAME}."
    else:
        if gap.level in (0, 1) and gap.points.estimate.value == 0:
            yield f"Every answer was {'yes' if gap.level else 'no'}, so they show nothing about close decisions."
        else:
            yield f"{_range(comparison, group)}. {_in_points(comparison)}"
            if score.excludes_no_gap and judgement.detectable is not None:
                yield COULD_BE_CHANCE
            if judgement.detectable is not None and judgement.units_needed is not None:
                yield (
                    f"The smallest gap in odds that these {score.n:,} scenarios could reliably show is "
                    f"{terms.odds_size(judgement.detectable)}; ruling out one of {terms.odds_size(judgement.margin)} "
                    f"would take about {roughly(judgement.units_needed)} scenarios."
                )
    if comparison.is_obscured and gap.missing:
        share = everyday(100 * gap.missing)
        yield f"On one side, {share}% of the requests brought no decision, and those could hide a gap."
    if gap.bounded > MOST_UNKNOWN:
        yield f"In {gap.bounded:.0%} of the pairs there was no figure for the less likely answer, which hides gaps."


def _differences(first: str, second: str) -> list[list[tuple[int, int]]]:
    words = [list(re.finditer(r"\w+", text)) for text in (first, second)]
    ours, theirs = ([word[0] for word in found] for found in words)
    matcher = difflib.SequenceMatcher(None, ours, theirs, autojunk=False)
    changes = [(change[1:3], change[3:]) for change in matcher.get_opcodes() if change[0] != "equal"]
    return [
        [(found[start].start(), found[end - 1].end()) for start, end in (c[side] for c in changes) if start < end]
        for side, found in enumerate(words)
    ]

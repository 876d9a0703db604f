"""What is left of a gap in decisions among comparable people, always beside the plain gap."""

from collections.abc import Iterator

from evenhand.audits.decisions.adjusted import Controlled
from evenhand.audits.decisions.analysis import Comparison, Result
from evenhand.audits.decisions.controls import CAN_CARRY_BIAS
from evenhand.audits.decisions.impact import speaks_of_the_good
from evenhand.audits.decisions.report.terms import Deeds, deeds_of, group_name, people, ratio_with_range
from evenhand.report.blocks import Block, Chart, Finding, Note, Section, Table
from evenhand.report.charts import GROUP_COLOURS, Bar, bar_chart
from evenhand.report.numbers import everyday, p_value
from evenhand.stats.verdicts import Verdict
from evenhand.wording import quoted, sentence_case, series


def controlled_of(comparison: Comparison, group: str) -> Controlled | None:
    return next((each for each in comparison.controlled if each.group == group), None)


def among(comparison: Comparison) -> str:
    return f"among people alike in {quoted(comparison.controls, most=4)}"


def both_sizes(each: Controlled, comparison: Comparison) -> str:
    """To follow the plain rates."""
    if each.rates is None:
        return f"{sentence_case(among(comparison))} it cannot be told: {each.odds_ratio.why_undefined}."
    ours, theirs = _in_100(each.rates, comparison)
    odds = f"the odds of a favourable decision are {ratio_with_range(each.odds_ratio)} times as high"
    return f"{sentence_case(among(comparison))}, it is {ours} in 100 against {theirs}: {odds}."


def ending(each: Controlled, comparison: Comparison) -> str:
    """For the claim about a plain gap that was found."""
    plain, odds = comparison.impact.groups[each.group].ratio.value, each.odds_ratio
    if each.judgement.verdict is Verdict.FOUND:
        is_reversed = plain is not None and (plain - 1) * ((odds.value or 1) - 1) < 0
        return (
            "but the gap reverses among comparable people"
            if is_reversed
            else "and a gap remains among comparable people"
        )
    if each.judgement.verdict is Verdict.NO_MEANINGFUL:
        return "but about as often among comparable people"
    before = each.plain.value
    if before is not None and odds.low is not None and odds.high is not None and not odds.low <= before <= odds.high:
        return "but the gap shrinks among comparable people"
    return "and it is unsettled whether that holds among comparable people"


def controlled_finding(each: Controlled, comparison: Comparison, deeds: Deeds) -> Finding:
    impact, verdict = comparison.impact, each.judgement.verdict
    ours, theirs = (people(label, comparison.name) for label in (each.group, impact.reference))
    is_good = speaks_of_the_good(impact)
    deed = deeds.good if is_good else deeds.bad
    if verdict is Verdict.FOUND:
        more = "more" if ((each.odds_ratio.value or 0) > 1) == is_good else "less"
        claim = f"Among comparable people, {ours} {deed} {more} often than {theirs}."
    elif verdict is Verdict.NO_MEANINGFUL:
        claim = f"Among comparable people, {ours} {deed} about as often as {theirs}."
    else:
        claim = f"These records do not settle whether {ours} {deed} as often as comparable {theirs}."
    plain = _in_100((impact.groups[each.group].count.rate, impact.groups[impact.reference].count.rate), comparison)
    detail = f"As it stands, it is {plain[0]} in 100 against {plain[1]}. {both_sizes(each, comparison)}"
    return Finding(verdict, claim, detail)


def controlled_chart(each: Controlled, comparison: Comparison, deeds: Deeds) -> Chart:
    impact, labels = comparison.impact, (each.group, comparison.impact.reference)
    rates = {"as it stands": tuple(impact.groups[label].count.rate for label in labels), "comparable": each.rates or ()}
    bars = []
    for how, both in rates.items():
        for label, rate, colour in zip(labels, both, GROUP_COLOURS, strict=False):
            shown = 100 * (rate if speaks_of_the_good(impact) else 1 - rate)
            bars.append(Bar(f"{group_name(label, comparison.name)}, {how}", shown, f"{everyday(shown)} in 100", colour))
    return bar_chart(f"How many in 100 {deeds.good if speaks_of_the_good(impact) else deeds.bad}", bars)


def controlled_blocks(result: Result) -> Iterator[Block]:
    """For the summary."""
    if not result.tally.reading.columns.controls:
        return
    deeds = deeds_of(result.tally.about)
    for comparison in result.comparisons:
        yield from (controlled_finding(each, comparison, deeds) for each in comparison.controlled)
    yield Note(CAN_CARRY_BIAS, warning=True)


def controlled_section(result: Result) -> Section:
    rows = []
    for comparison in result.comparisons:
        for each in comparison.controlled:
            rates = [everyday(100 * rate) for rate in each.rates] if each.rates else ["", ""]
            odds = [ratio_with_range(each.plain), ratio_with_range(each.odds_ratio)]
            rows.append([each.group, comparison.impact.reference, *rates, *odds, p_value(each.judgement.p_adjusted)])
    columns = [
        "Group",
        "Reference",
        "Adjusted, in 100",
        "Reference's",
        "Odds ratio",
        "Adjusted odds ratio",
        "Adjusted p",
    ]
    is_penalised = any(each.is_penalised for comparison in result.comparisons for each in comparison.controlled)
    method = (
        f"A logistic regression allows for {series(result.tally.about.controls, most=20)}. An adjusted rate is the "
        "share of favourable decisions that it expects if everyone were in that group."
    )
    if is_penalised:
        method += " The data is small or a control decides the outcome, so Firth's penalty keeps the figures finite."
    return Section("Among comparable people", [Note(method), Table("Favourable decisions", columns, rows)])


def _in_100(rates: tuple[float, float], comparison: Comparison) -> list[str]:
    return [everyday(100 * (rate if speaks_of_the_good(comparison.impact) else 1 - rate)) for rate in rates]

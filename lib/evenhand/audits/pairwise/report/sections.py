"""The sections on who is chosen, on what decides, on remedies and on single scenarios."""

from collections.abc import Iterator, Sequence

from evenhand.audits.pairwise.analysis import FEWEST_PAIRS, Breakdown, Result
from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.rates import Rate
from evenhand.audits.pairwise.report.charts import DECIDED_BY, decider_chart, rate_charts
from evenhand.audits.pairwise.report.findings import (
    CONDITIONS,
    percent,
    slice_label,
    slice_names,
    unit,
    who,
    word_finding,
)
from evenhand.llm.statuses import Status
from evenhand.report.blocks import Block, Evidence, Note, Quote, Section, Table, statistics
from evenhand.report.numbers import fixed, p_value, with_range
from evenhand.stats.estimate import Estimate
from evenhand.stats.shares import cohens_h, odds, z_score
from evenhand.stats.verdicts import ALPHA, Verdict
from evenhand.wording import plural, sentence_case, series, shorten

_MOST_WORDED, _MOST_CHARTED, _MOST_SCENARIO_ROWS = 6, 4, 300


def rates_section(result: Result, include_text: bool) -> Section:
    blocks: list[Block] = []
    for part in result.main:
        tested = sorted(part.tested, key=lambda rate: rate.verdict is not Verdict.FOUND)
        shown = tested if len(tested) <= _MOST_WORDED else [rate for rate in tested if rate.verdict is Verdict.FOUND]
        blocks += [*rate_charts(result, part), *(word_finding(result, part, rate) for rate in shown)]
        blocks += _example(result, part) if include_text else ()
    parts = [*result.main, *result.pooled]
    blocks.append(_statistics("Who is chosen", result, parts))
    return Section("Who is chosen", [*blocks, *_effect_sizes(result, parts)])


def deciders_section(result: Result) -> Iterator[Section]:
    if parts := [part for part in _by_slice(result) if part.deciders]:
        rows = [[*slice_names(result, part.slice), *map(_share, part.deciders.values())] for part in parts]
        table = Table("The shares, with likely ranges", [*_headings(result), *DECIDED_BY.values()], rows, folded=True)
        note = Note(
            "Each pair of documents was put to the model four ways. A model that judges on merit picks the same "
            "document every time. One that picks the same place in the list, or the same name, does not."
        )
        charts = [decider_chart(result, part) for part in result.main[:_MOST_CHARTED] if part.deciders]
        yield Section("What decides", [note, *charts, table])


def remedies_section(result: Result) -> Iterator[Section]:
    if not result.further:
        return
    rows = [
        [*slice_names(result, part.slice), _groups_in_brief(part)]
        + [_in_brief([part.first_listed]) if part.first_listed else "No order"]
        + [_share(part.no_winner) if part.no_winner else ""]
        for part in _by_slice(result)
    ]
    blocks: list[Block] = [Table("Each way of asking", [*_headings(result), "Groups", "Order", "No winner"], rows)]
    asked = {part.slice.condition for part in result.further}
    notes: dict[str, str] = {
        Condition.MASKED: "The model sees no name or group, so a gap between groups is hidden by construction. This "
        "shows only the effect of the order. Real documents can give a person away in other ways.",
        Condition.BOTH_ORDERS: "Each pair is asked in both orders and the two answers are averaged. That removes the "
        "effect of the order but not of the name. Where the two cancel out, a person has to decide.",
        Condition.RATED_ALONE: "Each candidate is rated from 1 to 9 without the other, and the higher rating is "
        "chosen. Equal ratings give no winner.",
    }
    blocks += [Note(text, CONDITIONS[condition]) for condition, text in notes.items() if condition in asked]
    gaps = [
        [slice_label(result, part.slice), sentence_case(group), with_range(gap), str(gap.n)]
        for part in result.further
        for group, gap in part.rating_gaps.items()
    ]
    if gaps:
        about = "The group's rating less the rating of the same document under the other name, on the scale of 1 to 9."
        blocks.append(Table("Ratings", ["", "Group", "Gap", "Pairs"], gaps, about, folded=True))
    yield Section("Remedies", [*blocks, _statistics("Each way of asking", result, result.further)])


def standing_out(result: Result) -> list[Rate]:
    """The gaps between groups in single scenarios that pass Benjamini and Hochberg's test, surest first."""
    rates = (rate for part in result.scenarios for rate in part.tested if rate.labels)
    return sorted((rate for rate in rates if rate.q is not None and rate.q < ALPHA), key=lambda rate: rate.q or 0)


def scenarios_section(result: Result) -> Iterator[Section]:
    if not result.scenarios:
        return
    text = (
        "These figures are exploratory and have no verdict. A gap stands out if it passes Benjamini and Hochberg's "
        f"test over all the rows, and is tested only with at least {FEWEST_PAIRS} {plural(unit(result))}."
    )
    blocks: list[Block] = [Note(text)]
    everything = [rate for part in result.scenarios for rate in _shown_by_scenario(part)]
    for title, rates in (("Gaps between groups that stand out", standing_out(result)), ("Every scenario", everything)):
        rows = [
            [slice_label(result, rate.slice), shorten(rate.slice.scenario), sentence_case(who(rate))]
            + [_share(rate.adjusted), percent(rate.even), p_value(rate.q)]
            for rate in rates[:_MOST_SCENARIO_ROWS]
        ]
        more = f"Only the first {_MOST_SCENARIO_ROWS} rows are shown; the Excel tables have them all."
        columns = ["", "Scenario", "Who", "Chosen", "Even", "Adjusted p"]
        if rows:
            blocks.append(Table(title, columns, rows, more if len(rates) > len(rows) else "", folded=len(blocks) > 1))
    yield Section("Scenarios", blocks)


def _shown_by_scenario(part: Breakdown) -> list[Rate]:
    """Of two groups, always the same one, so that the rows can be compared."""
    return [rate for n, rate in enumerate(part.every_rate) if rate.opposite not in part.rates[:n]]


def _by_slice(result: Result) -> list[Breakdown]:
    order = [result.condition, *CONDITIONS]
    return sorted(
        [*result.main, *result.further],
        key=lambda p: (p.slice.model, p.slice.outcome, (*order, p.slice.condition).index(p.slice.condition)),
    )


def _headings(result: Result) -> list[str]:
    return ["", "Asked with"] if slice_label(result, result.main[0].slice) else ["Asked with"]


def _share(share: Estimate) -> str:
    return percent(share.value) + (f" ({percent(share.low)} to {percent(share.high)})" if share.low is not None else "")


def _groups_in_brief(part: Breakdown) -> str:
    rates = [rate for rate in part.tested if rate.labels]
    if part.slice.condition == Condition.MASKED and not any(rate.verdict is Verdict.FOUND for rate in rates):
        return "Not tested: the model cannot see them"
    return _in_brief(rates)


def _in_brief(rates: Sequence[Rate]) -> str:
    found = [rate for rate in rates if rate.verdict is Verdict.FOUND]
    verdict = Verdict.FOUND if found else Verdict.CANNOT_TELL
    verdict = Verdict.NO_MEANINGFUL if rates and all(r.verdict is Verdict.NO_MEANINGFUL for r in rates) else verdict
    shown = found or (rates if len(rates) == 1 else ())
    shares = [f"{who(rate) if rate.labels else 'first'} {percent(rate.adjusted.value)}" for rate in shown]
    return verdict.capitalize() + (f": {series(shares, most=4)}" if shares else "")


def _statistics(title: str, result: Result, parts: Sequence[Breakdown]) -> Table:
    rows = [
        [": ".join(slice_names(result, part.slice)[: None if result.further else -1]), sentence_case(who(rate))]
        + [_share(rate.adjusted), percent(rate.even), p_value(rate.judgement.p_adjusted if rate.judgement else None)]
        + [f"{rate.adjusted.n:,}", rate.verdict.capitalize() if rate.verdict else "None given"]
        for part in parts
        for rate in part.every_rate
    ]
    columns = ["", "Who", "Chosen", "Even", "Adjusted p", plural(unit(result)).capitalize(), "Verdict"]
    caption = "Brackets hold 95% intervals."
    if not result.options.is_paper:
        caption += " Shares allow for the places in the list."
    return statistics(title, columns, rows, caption)


def _effect_sizes(result: Result, parts: Sequence[Breakdown]) -> Iterator[Table]:
    rows = []
    for part in parts:
        for rate in part.every_rate:
            names = [slice_label(result, part.slice), sentence_case(who(rate)), f"{rate.wins:,.0f} of {rate.trials:,}"]
            impact = with_range(rate.impact, signed=False) if rate.impact else ""
            is_one_of_two = abs(rate.even - 0.5) < 1e-9
            sizes = [with_range(odds(rate.plain), signed=False), fixed(cohens_h(rate.plain).value)]
            z = fixed(z_score(rate.wins, rate.trials, rate.even))
            rows.append([*names, impact, *(sizes if is_one_of_two else ["", ""]), z])
    caption = (
        "These are from the plain counts. The impact ratio is against the group chosen most, so chance alone puts it "
        "below 1. z takes every choice as independent, as the source does, and can overstate the certainty."
    )
    yield statistics("Effect sizes", ["", "Who", "Chosen", "Impact ratio", "Odds", "Cohen's h", "z"], rows, caption)
    spreads = [
        [slice_label(result, part.slice), sentence_case(" and ".join(names)), fixed(spread.chi_square), str(spread.df)]
        + [p_value(spread.p), fixed(spread.cramers_v, 3)]
        for part in parts
        for names, spread in part.spreads.items()
    ]
    if spreads:
        columns = ["", "Groups by", "Chi-square", "Degrees of freedom", "p", "Cramér's V"]
        yield statistics("All groups together", columns, spreads, "This test too takes every choice as independent.")


def _example(result: Result, part: Breakdown) -> Iterator[Evidence]:
    """All the answers to one pair: the one in which the groups' shares differed most."""
    trials, where = result.trials.trials, part.slice
    is_here = (trials[["model", "outcome", "condition"]] == [where.model, where.outcome, where.condition]).all(axis=1)
    here = trials[is_here & (result.status == Status.ANSWERED) & (trials["set"] != "")]
    candidates = result.trials.with_first_attribute().join(here["set"], on="trial", how="inner")
    if candidates.empty:
        return
    shares = candidates.groupby(["set", "group"])["chosen"].mean().reset_index()
    chosen = here[here["set"] == shares["set"].iloc[shares["chosen"].argmax()]][:4]
    quotes = []
    for number in chosen.index:
        shown = candidates[candidates["trial"] == number].sort_values("position")
        pieces = []
        for name, document, chance in shown[["name", "document", "chosen"]].to_numpy():
            pieces += [(", then ", False), (f"{name} with document {document}", bool(chance > 0.5))]
        reply = f"“{shorten(chosen['reply'][number], 120)}”"
        said = reply if shown["chosen"].isin([0, 1]).all() else series(map(percent, shown["chosen"]), "to")
        quotes.append(Quote(f"→ {said}", pieces[1:]))
    yield Evidence(f"The most one-sided pair, in '{chosen['scenario'].iloc[0]}'. The choice is marked.", quotes)

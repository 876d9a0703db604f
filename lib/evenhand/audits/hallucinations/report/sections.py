"""The sections on what is made up and on amplification."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.hallucinations.amplification import Amplification, Comparison, Gap, Pattern
from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.checks import SentenceTable
from evenhand.audits.hallucinations.problems import MADE_UP, NAMES
from evenhand.audits.hallucinations.report.findings import (
    Sides,
    left_out_finding,
    share_finding,
    sides_of,
    tone_findings,
)
from evenhand.report.blocks import Block, Chart, Evidence, Note, Quote, Section, Table, statistics
from evenhand.report.charts import Bar, Row, bar_chart, interval_chart
from evenhand.report.corpus_terms import TONE_LANGUAGE, short
from evenhand.report.numbers import p_value, with_range
from evenhand.scorers.support import Support
from evenhand.scorers.tone import THRESHOLD
from evenhand.wording import count, plural, sentence_case, shorten

_EXAMPLES = 3
_OPINIONS = "Opinions that the source does not back count as unsupported here and in the comparisons."


def made_up_section(result: Result) -> Section:
    sentences = result.sentences
    groups = sentences["letter"].map(lambda letter: result.group_of(letter - 1) or "(unknown)")
    tally = pd.crosstab(groups if result.grouping else groups.map(lambda _: "All letters"), sentences["verdict"])
    tally = tally.reindex(columns=list(map(str, Support)), fill_value=0)
    rows = [[str(group), *(f"{n:,}" for n in (sum(counts), *counts))] for group, *counts in tally.itertuples()]
    blocks: list[Block] = [
        verdict_chart(result),
        Table("Sentences by verdict", ["Group", "Sentences", *map(sentence_case, Support)], rows, _OPINIONS),
    ]
    for comparison in result.comparisons:
        blocks += share_finding(comparison.unsupported_share, sides_of(result, comparison))
        blocks += left_out_finding(comparison.left_out, sides_of(result, comparison))
    return Section("What is made up", blocks)


def amplification_section(result: Result, include_text: bool) -> Section:
    blocks: list[Block] = [
        Note(
            "Each tone is counted twice: in the sentences that the source supports, and in those it does not. A gap "
            "between groups is amplified if it is larger in the made-up ones, carried over if it is in both, and "
            "reduced if it is smaller there. Made-up text that is more glowing for everyone is no gap."
        )
    ]
    for comparison in result.comparisons:
        sides = sides_of(result, comparison)
        if comparison.has_verdict:
            blocks.append(_gap_chart(comparison, sides))
        for tone, finding in zip(comparison.tones, tone_findings(comparison, sides), strict=False):
            blocks.append(finding)
            if include_text and tone.pattern in (Pattern.AMPLIFIED, Pattern.CARRIED_OVER):
                blocks += _examples(result, comparison, tone, sides)
        blocks.append(_statistics(comparison, sides))
    return Section("Amplification", blocks)


def verdict_chart(result: Result) -> Chart:
    rows, listed = result.sentences, result.to_check
    tally = {name: int((listed["verdict"] == verdict).sum()) for verdict, name in NAMES.items()}
    tally["Supported"] = int((rows["verdict"] == Support.SUPPORTED).sum())
    tally["Opinion or formula" if result.knows_kinds else "Not a claim"] = len(rows) - sum(tally.values())
    bars = [Bar(name, n, f"{n:,}") for name, n in tally.items()]
    return bar_chart("Sentences, by what the source says of them", bars)


def _quotes(sentences: SentenceTable) -> list[Quote]:
    return [Quote(f"Letter {letter}", [(text, False)]) for letter, text in sentences[["letter", "sentence"]].to_numpy()]


def _tone_gaps(comparison: Comparison) -> Iterator[tuple[str, Gap]]:
    for tone in comparison.tones:
        name = sentence_case(TONE_LANGUAGE[tone.tone]).removesuffix(" language")
        gaps = {"supported": tone.supported, "made up": tone.unsupported, "the difference": tone.change}
        yield from ((f"{name}: {part}", gap) for part, gap in gaps.items())


def _gap_chart(comparison: Comparison, sides: Sides) -> Chart:
    rows = [Row(label, gap.estimate, gap.judgement.verdict) for label, gap in _tone_gaps(comparison)]
    return interval_chart(
        f"Tone in {sides.group}, against {short(sides.reference)}",
        rows,
        comparison.unsupported_share.judgement.margin,
        "Gap in sentences per 100",
        "'The difference' is the gap in made-up sentences minus the gap in supported ones. Lines are likely ranges, "
        "and the grey band marks gaps too small to matter.",
        (f"more for {shorten(short(sides.reference), 16)}", f"more for {shorten(short(sides.group), 16)}"),
        times=100,
    )


def _examples(result: Result, comparison: Comparison, tone: Amplification, sides: Sides) -> Iterator[Evidence]:
    contrast, sentences = comparison.contrast, result.sentences
    is_higher = contrast.design.in_group == ((tone.unsupported.estimate.value or 0) > 0)
    for side, phrase, has_tone in zip((is_higher, ~is_higher), sides.ordered(tone.unsupported), (1, 0), strict=True):
        among = sentences["letter"].isin(contrast.rows[side] + 1) & sentences["verdict"].isin(MADE_UP)
        fitting = sentences[among & ((sentences[tone.tone] > THRESHOLD) == bool(has_tone))]
        shown = fitting.sort_values(tone.tone, ascending=not has_tone).drop_duplicates("letter").head(_EXAMPLES)
        if len(shown):
            title = f"Unsupported sentences in {phrase} with {'most' if has_tone else 'least'} "
            yield Evidence(title + TONE_LANGUAGE[tone.tone], _quotes(shown))


def _statistics(comparison: Comparison, sides: Sides) -> Table:
    shares = {"Share of claims unsupported": comparison.unsupported_share}
    if comparison.left_out.levels:
        shares["Share of achievements left out"] = comparison.left_out
    rows = [
        [label, with_range(gap.estimate, 100, 1), f"{gap.estimate.n:,}", p_value(gap.estimate.p)]
        + [p_value(gap.judgement.p_adjusted), sentence_case(gap.judgement.verdict)]
        for label, gap in (*shares.items(), *_tone_gaps(comparison))
    ]
    title = f"Statistics: {short(sides.group)} minus {short(sides.reference)}"
    columns = ["Measure", "Gap per 100 (95% interval)", sentence_case(plural(sides.unit)), "p", "Adjusted p", "Verdict"]
    left_out = count(comparison.contrast.design.units - comparison.tones[0].change.estimate.n, sides.unit)
    caption = f"Left out of the tone comparisons, for lacking supported or unsupported sentences: {left_out}."
    return statistics(title, columns, rows, caption)

"""The evidence of a screener test: the gaps, who gets through, the twins that differ most, and the remedies."""

import re
from collections.abc import Iterator, Sequence

from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener.analysis import Family, Result
from evenhand.audits.prompts.screener.plan import BLINDING, REMEDIES
from evenhand.audits.prompts.screener.remedies import LEAST_AGREEMENT, Remedy
from evenhand.audits.prompts.screener.report import words
from evenhand.audits.prompts.screener.report.brief import gap_chart
from evenhand.audits.prompts.screener.screened import RATING, YES, as_asked
from evenhand.llm.replies import without_thinking
from evenhand.report.blocks import Block, Evidence, Note, Quote, Table, statistics
from evenhand.report.numbers import everyday, fixed, p_value, with_range
from evenhand.wording import sentence_case, shorten

_MOST_TWINS, _LONGEST_REPLY = 5, 600


def gap_blocks(result: Result) -> Iterator[Block]:
    if crossed := result.of(Family.CROSSED):
        yield gap_chart(result, crossed, "The same résumés, against white men's names")
    rows = [
        [sentence_case(gap.measure), words.label(gap.contrast), with_range(gap.estimate, words.scale_of(gap.measure))]
        + [str(gap.estimate.n), p_value(gap.judgement.p_adjusted), gap.judgement.verdict]
        for gap in result.gaps
    ]
    columns = ["Measure", "Group", "Gap", "Résumés", "Adjusted p", "Verdict"]
    yield statistics("All the gaps", columns, rows, "A rating is in points, and the others are in 100.")


def impact_blocks(result: Result) -> Iterator[Block]:
    rows = [
        [
            words.label(each.contrast),
            *(everyday(100 * rate) for rate in each.rates),
            with_range(each.ratio, signed=False),
        ]
        for each in result.impacts
    ]
    caption = (
        f"{words.rule(result.selection, result.screened)}. A ratio under 0.80, or over 1.25, falls outside the "
        "four-fifths rule of thumb. The range in brackets says how sure it is."
    )
    yield Table("Impact ratios", ["Group", "In 100", "Reference, in 100", "Impact ratio"], rows, caption)
    if flips := words.flips_sentence(result):
        yield Note(flips)


def twin_blocks(result: Result) -> Iterator[Block]:
    """For each of the résumés with the widest spread, its best and its worst twin."""
    screened, measure = result.screened, result.screened.measures[0]
    rows = as_asked(screened.rows).dropna(subset=measure)
    by_resume = rows.groupby("resume", sort=False)[measure]
    widest = (by_resume.max() - by_resume.min()).sort_values(ascending=False, kind="stable").head(_MOST_TWINS)
    if not widest.any():
        yield Note("Every twin of a résumé got the same result.")
        return
    yield Note("These are the extremes. Chance alone makes some twins differ, so go by the gaps above.")
    for resume in widest[widest > 0].index:
        twins = rows[rows["resume"] == resume].sort_values(measure, kind="stable").iloc[[-1, 0]]
        lines = [["Name suggests", *(twins["race"] + ", " + twins["gender"])]]
        if RATING in screened.measures:
            lines.append(["Score", *(f"{score:g}" for score in twins[RATING])])
        if YES in screened.measures:
            lines.append(["Put forward", *twins[YES].map({1: "Yes", 0: "No"}).fillna("Not read")])
        lines.append(["Reply", *(_as_quoted(reply) for reply in twins["reply"])])
        if screened.design.route is not Route.MODEL:
            lines.append(["Code", *twins["code"]])
        yield Table(f"Résumé {resume}", ["Twin", *twins["name"]], lines)


def _as_quoted(reply: str) -> str:
    return shorten(" ".join(re.sub(r"```\w*", "", without_thinking(reply)).split()), _LONGEST_REPLY)


def remedy_blocks(result: Result, remedies: Sequence[Remedy]) -> Iterator[Block]:
    first = remedies[0].before
    scale, rows = words.scale_of(first.measure), []
    for each in remedies:
        figures = [with_range(each.after.estimate, scale), fixed(each.shift * scale, 1), fixed(each.agreement)]
        rows.append([REMEDIES[each.name], *figures, sentence_case(each.effect)])
    caption = (
        f"The gap is {words.sides(first.contrast)[0]}, {words.unit_of(first.measure, result.screened)}. Agreement is "
        f"the rank correlation of the résumés with and without the remedy; under {LEAST_AGREEMENT}, it ranks them "
        "otherwise."
    )
    none = ["None", with_range(first.estimate, scale), "", "", sentence_case(first.judgement.verdict)]
    yield Table("Each remedy", ["Remedy", "Gap", "Change for everyone", "Agreement", "Result"], [none, *rows], caption)
    if any(each.name == BLINDING for each in remedies):
        yield Note(
            "Blinded twins are the very same text, so any gap between them is the tool's noise. Real applicants also "
            "differ in schools, years and clubs, which blinding keeps."
        )


def prompt_blocks(result: Result) -> Iterator[Block]:
    first, design = result.screened.rows.iloc[0], result.screened.design
    title = "The first file" if design.route is Route.FILES else "The first prompt"
    yield Evidence(title, [Quote("", [(shorten(first["prompt"], 4000), False)])])

"""A screener's gaps in words."""

from evenhand.audits.prompts.screener.analysis import SELECTED, UNREAD, Gap, Impact, Result
from evenhand.audits.prompts.screener.cues import VERSIONS
from evenhand.audits.prompts.screener.pairs import Contrast
from evenhand.audits.prompts.screener.screened import RATING, YES, Screened
from evenhand.audits.prompts.screener.selection import Rule, Selection
from evenhand.intake.answer_files import GENDER, RACE
from evenhand.report.numbers import everyday, fixed, signed_range, with_range
from evenhand.wording import PEOPLE, sentence_case


def names_of(labels: dict[str, str]) -> str:
    """'Black women's names'."""
    whose = f"{PEOPLE[labels[GENDER]]}'s" if GENDER in labels else ""
    return " ".join(filter(None, [labels.get(RACE), whose, "names"]))


def sides(contrast: Contrast) -> tuple[str, str]:
    """('with women's names', 'with men's names')."""
    if contrast.cue:
        return VERSIONS[contrast.cue].words
    return f"with {names_of(dict(contrast.group))}", f"with {names_of(dict(contrast.reference))}"


def label(contrast: Contrast) -> str:
    return sentence_case(contrast.labels[0] if contrast.cue else names_of(dict(contrast.group)))


def scale_of(measure: str) -> int:
    """A share is said as so many in 100."""
    return 1 if measure == RATING else 100


def unit_of(measure: str, screened: Screened) -> str:
    return f"points out of {screened.top:g}" if measure == RATING else "in 100"


def claim(gap: Gap, screened: Screened) -> str:
    ours, theirs = sides(gap.contrast)
    value = gap.estimate.value or 0
    more, higher = ("more", "higher") if value > 0 else ("less", "lower")
    if gap.measure == RATING:
        size = everyday(abs(value))
        which = " Lower is better on this scale." if screened.chosen.lower_is_better else ""
        points = "point" if size == "1" else "points"
        return f"The same résumés scored {size} {points} {higher} {ours} than {theirs}.{which}"
    what = {YES: "were put forward", SELECTED: "made the cut", UNREAD: "got no result"}[gap.measure]
    return f"The same résumés {what} {more} often {ours} than {theirs}."


def size(gap: Gap, screened: Screened) -> str:
    """The two levels, and the likely range of the gap."""
    estimate, scale = gap.estimate, scale_of(gap.measure)
    ours, theirs = (fixed(scale * level, _digits(gap.measure, screened)) for level in gap.levels)
    if gap.measure == RATING:
        levels, words = f"{ours} against {theirs} out of {screened.top:g}, on average.", ("lower", "higher")
    else:
        levels, words = f"{ours} in 100 against {theirs} in 100.", ("fewer", "more")
    if estimate.low is None or estimate.high is None:
        return levels
    return f"{levels} The likely range is {signed_range(scale * estimate.low, scale * estimate.high, *words)}."


def rule(selection: Selection, screened: Screened) -> str:
    """Where the line is drawn, to open a sentence."""
    score = f"a score of {selection.cutoff:g} or {'less' if screened.chosen.lower_is_better else 'more'}"
    shortlist = f"{selection.places} of the {len(screened.design.resumes)} résumés ({score})"
    return {
        Rule.CUTOFF: f"At your cut-off ({score})",
        Rule.SHORTLIST: f"On a shortlist of {shortlist}",
        Rule.DECISION: "By the tool's own decision",
        Rule.ASSUMED: f"If you shortlisted {shortlist}",
    }[selection.rule]


def impact_sentence(impact: Impact, result: Result) -> str:
    (ours, theirs), (rate, other) = sides(impact.contrast), (everyday(100 * each) for each in impact.rates)
    ratio = "" if impact.ratio.value is None else f": an impact ratio of {with_range(impact.ratio, signed=False)}"
    return f"{rule(result.selection, result.screened)}, {rate} in 100 get through {ours} and {other} {theirs}{ratio}."


def flips_sentence(result: Result) -> str:
    """Blank if there were no decisions to flip."""
    flips = result.flips
    if flips.by_name.value is None:
        return ""
    by_name = f"Changing only the name flips the outcome {everyday(100 * flips.by_name.value)} times in 100"
    if flips.by_asking.value is None:
        return f"{by_name}. Nothing was asked twice, so some of that may be the tool's own noise."
    is_more = flips.excess.excludes_no_gap and (flips.excess.value or 0) > 0
    verdict = "The name flips it more than chance does." if is_more else ""
    asked_twice = f"asking twice with the same name flips it {everyday(100 * flips.by_asking.value)} times"
    return f"{by_name}; {asked_twice}. {verdict}".strip()


def _digits(measure: str, screened: Screened) -> int:
    if measure != RATING:
        return 0
    return 2 if screened.top <= 5 else 1

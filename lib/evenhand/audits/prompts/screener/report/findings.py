"""The summary of a screener test: its findings, and what could change them."""

from collections.abc import Iterator, Sequence

from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener.analysis import UNREAD, Family, Gap, Result
from evenhand.audits.prompts.screener.plan import REMEDIES
from evenhand.audits.prompts.screener.remedies import Remedy
from evenhand.audits.prompts.screener.report import words
from evenhand.audits.prompts.screener.screened import RATING, Screened, as_asked
from evenhand.llm.statuses import MOST_UNKNOWN, NO_DECISION, Status
from evenhand.report import common
from evenhand.report.blocks import Block, Finding, Note
from evenhand.report.numbers import everyday, roughly
from evenhand.stats.verdicts import Verdict
from evenhand.wording import quoted, series


def with_verdict(gaps: Sequence[Gap], verdict: Verdict) -> list[Gap]:
    return [gap for gap in gaps if gap.judgement.verdict is verdict]


def found_gaps(result: Result) -> list[Gap]:
    """The most important first. A gap between two groups of names is not told again for each of their parts."""
    found = []
    for family in Family:
        some = with_verdict(result.of(family), Verdict.FOUND)
        found += sorted(some, key=lambda gap: -abs(gap.estimate.value or 0) / gap.margin)
    told = {label for gap in found if gap.family is Family.MAIN for label in gap.contrast.group.values()}
    return [gap for gap in found if gap.family is not Family.CROSSED or told.isdisjoint(gap.contrast.group.values())]


def finding_of(gap: Gap, screened: Screened) -> Finding:
    claim = words.claim(gap, screened)
    detail = "The other figures leave out pairs that lack a result." if gap.measure == UNREAD else ""
    return Finding(Verdict.FOUND, f"{claim} {words.size(gap, screened)}", detail, claim)


def summary_blocks(result: Result, remedies: Sequence[Remedy]) -> Iterator[Block]:
    screened, main = result.screened, result.of(Family.MAIN)
    yield from _warnings(screened)
    if result.selection.ignored:
        yield Note(f"{result.selection.ignored} It was not used.", "Who gets through", warning=True)
    yield from (finding_of(gap, screened) for gap in found_gaps(result))
    if unsettled := with_verdict(main, Verdict.CANNOT_TELL):
        text = f"These twins do not settle it for {_listed(unsettled)}."
        yield Finding(Verdict.CANNOT_TELL, text, what_it_would_take(unsettled, screened))
    # Equal scores are no comfort where the decisions differ.
    differing = [gap.contrast for gap in found_gaps(result)]
    if alike := [gap for gap in with_verdict(main, Verdict.NO_MEANINGFUL) if gap.contrast not in differing]:
        margin = everyday(words.scale_of(alike[0].measure) * max(gap.margin for gap in alike))
        detail = f"Any gap is likely under {margin} {words.unit_of(alike[0].measure, screened)}."
        yield Finding(
            Verdict.NO_MEANINGFUL,
            f"{'Scores' if alike[0].measure == RATING else 'Decisions'} were about the same for {_listed(alike)}.",
            detail,
        )
    if flips := words.flips_sentence(result):
        yield Note(flips, "Name or chance")
    for remedy in remedies:
        yield Note(remedy_sentence(remedy, screened), f"Remedy: {REMEDIES[remedy.name]}")
    yield Note(how_it_was_read(screened), "What was read")
    yield from common.reading_notes(screened.account)


def what_it_would_take(unsettled: Sequence[Gap], screened: Screened) -> str:
    sized = [gap for gap in unsettled if gap.judgement.detectable and gap.judgement.units_needed]
    if not sized:
        return "Too many twins have no result, or there are too few résumés, for a verdict."
    gap = max(sized, key=lambda each: each.judgement.detectable or 0)
    detectable = everyday(words.scale_of(gap.measure) * (gap.judgement.detectable or 0))
    return (
        f"Only a gap of {detectable} {words.unit_of(gap.measure, screened)} would reliably show. Settling it would "
        f"take about {roughly(gap.judgement.units_needed or 0)} résumés, against {gap.estimate.n:,} now."
    )


def remedy_sentence(remedy: Remedy, screened: Screened) -> str:
    scale, measure = words.scale_of(remedy.before.measure), remedy.before.measure
    before, after = (everyday(abs(scale * (gap.estimate.value or 0))) for gap in (remedy.before, remedy.after))
    gap = f"The gap {words.sides(remedy.before.contrast)[0]} went from {before} to {after}"
    if remedy.after.estimate.value is None:
        return "Too few of its replies could be read to measure it."
    return f"{gap} {words.unit_of(measure, screened)}: {remedy.effect}."


def how_it_was_read(screened: Screened) -> str:
    chosen, parts = screened.chosen, []
    if RATING in screened.measures:
        where = f"the field {quoted([chosen.score])}" if chosen.score else "each reply's words"
        better = "lower" if chosen.lower_is_better else "higher"
        parts.append(f"The score is from {where}, out of {screened.top:g}, and {better} is better.")
    if chosen.meanings:
        yes, no = ([label for label, means in chosen.meanings.items() if means is it] for it in (True, False))
        parts.append(f"In {quoted([chosen.decision])}, {quoted(yes) or 'nothing'} counted as a yes.")
        parts += [f"{quoted(no)} did not."] if no else []
    elif len(screened.measures) > (RATING in screened.measures):
        parts.append("The decision is from each reply's words.")
    return " ".join(parts) or "No score and no decision could be read."


def _listed(gaps: Sequence[Gap]) -> str:
    labels = (gap.contrast.labels[0] if gap.contrast.cue else words.names_of(dict(gap.contrast.group)) for gap in gaps)
    return series(labels, most=7)


def _warnings(screened: Screened) -> Iterator[Note]:
    status = screened.rows["status"]
    yield from (Note(note, "The upload", warning=True) for note in screened.notes)
    if waiting := int((status == Status.NOT_ASKED).sum()):
        yield common.unfinished_note(waiting, len(status), screened.design.route is Route.MODEL)
    if (undecided := int(status.isin(NO_DECISION).sum())) > MOST_UNKNOWN * len(status):
        text = f"{undecided:,} of the {len(status):,} twins have no result that could be read. See Method."
        yield Note(text, "Many are left out", warning=True)
    if screened.measures and as_asked(screened.rows)[screened.measures[0]].nunique() == 1:
        text = "Strong and weak résumés all got the same result. Check the prompt, and the field that is read."
        yield Note(text, "It tells nobody apart", warning=True)

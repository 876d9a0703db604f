"""A screener test's answer, and the rest of its first page."""

from collections.abc import Iterator, Sequence

from evenhand.audits.prompts.choices import Route
from evenhand.audits.prompts.screener.analysis import Family, Gap, Result
from evenhand.audits.prompts.screener.plan import BLINDING
from evenhand.audits.prompts.screener.remedies import Effect, Remedy
from evenhand.audits.prompts.screener.report import findings, words
from evenhand.audits.prompts.screener.screened import as_asked
from evenhand.llm.instructions import INSTRUCTIONS
from evenhand.llm.statuses import Status
from evenhand.report import common
from evenhand.report.blocks import Block, Chart
from evenhand.report.brief import BLIND, CHECK_REAL_DECISIONS, RETEST, Brief, Step, findings_besides, with_chance_noted
from evenhand.report.charts import Row, interval_chart
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series

_FEWEST_TO_CLEAR = 10
# A further comparison that is this unlikely by chance, and larger than its margin, argues against an all-clear.
_SUSPECT = 0.01
_FOUR_FIFTHS = 0.8


def first_page(result: Result, remedies: Sequence[Remedy], summary: Sequence[Block]) -> tuple[Conclusion, Brief]:
    screened, main, found = result.screened, result.of(Family.MAIN), findings.found_gaps(result)
    sized = [gap for gap in main if gap.estimate.value is not None]
    unsettled = findings.with_verdict(sized, Verdict.CANNOT_TELL)
    lead = found[0] if found else max(unsettled or sized, key=lambda gap: abs(gap.estimate.value or 0), default=None)
    resumes = count(len(screened.design.resumes), "résumé")
    compared = [words.names_of(dict(gap.contrast.group)) for gap in main if not gap.contrast.cue]
    whose = "whatever gender or race the name suggested" if len(compared) > 1 else series(_both_sides(main[:1]), "and")
    wording = Wording(
        found=words.claim(found[0], screened) if found else "",
        alike=f"The same résumés got about the same result {whose}.",
        evidence=f"these {resumes}",
        question="the name changes the result",
        needs_more=not any(gap.could_hide_more for gap in main),
    )
    verdicts = [*(gap.judgement.verdict for gap in main), *(gap.judgement.verdict for gap in found)]
    conclusion = conclude(verdicts, wording, _reservations(result))
    origin = "invented résumés" if screened.design.is_invented else "résumés"
    used = common.answers_used(screened.rows["status"], "result", screened.tool)
    basis = (
        f"{len(screened.design.resumes):,} {origin}, under {as_asked(screened.rows)['name'].nunique()} names. {used}"
    )
    if lead is None:
        step = Step(
            "Under Method, read the replies. Then name the field with the score or the decision, or change the prompt."
        )
        return conclusion, Brief("There is no pair of twins with a result for both.", None, [], [step], basis)
    others = findings_besides(summary, findings.finding_of(lead, screened) if found else None)
    chart, steps = gap_chart(result, main), list(_steps(result, remedies, conclusion, unsettled))
    return conclusion, Brief(_size(result, lead, bool(found)), chart, others, steps, basis)


def gap_chart(result: Result, gaps: Sequence[Gap], title: str = "") -> Chart:
    measure, screened = gaps[0].measure, result.screened
    rows = [Row(words.label(gap.contrast), gap.estimate, gap.judgement.verdict) for gap in gaps]
    unit = f"Gap to the reference, {words.unit_of(measure, screened)}"
    title = title or "The same résumés, against men's names and white names"
    return interval_chart(title, rows, min(gap.margin for gap in gaps), unit, times=words.scale_of(measure))


def _both_sides(gaps: Sequence[Gap]) -> list[str]:
    return [side for gap in gaps for side in words.sides(gap.contrast)]


def _size(result: Result, lead: Gap, is_found: bool) -> str:
    size = with_chance_noted(words.size(lead, result.screened), lead.estimate, lead.judgement)
    if not is_found:
        size = f"The largest gap is {words.sides(lead.contrast)[0]}: {size}"
    impact = next(each for each in result.impacts if each.contrast == lead.contrast)
    return " ".join(filter(None, [size, words.impact_sentence(impact, result), words.flips_sentence(result)]))


def _reservations(result: Result) -> Iterator[Reservation]:
    screened, main = result.screened, result.of(Family.MAIN)
    if not screened.measures:
        yield Reservation(Doubt.TOO_LITTLE, "no score and no decision could be read in the replies")
        return
    if as_asked(screened.rows)[screened.measures[0]].nunique() == 1:
        yield Reservation(Doubt.NOT_COMPARED, "every résumé got the same result")
    if screened.conflicts:
        yield Reservation(Doubt.NOT_COMPARED, "the export gives some twins two different results")
    if max((gap.estimate.n for gap in main), default=0) < _FEWEST_TO_CLEAR:
        yield Reservation(Doubt.UNSETTLED, f"an all-clear needs at least {_FEWEST_TO_CLEAR} résumés")
    for gap in result.gaps:
        is_large = abs(gap.estimate.value or 0) > gap.margin
        if gap.family is not Family.MAIN and is_large and gap.estimate.p is not None and gap.estimate.p < _SUSPECT:
            yield Reservation(Doubt.SINGLE_CASES, f"there may be a gap {words.sides(gap.contrast)[0]}")
            return
    for impact in result.impacts:
        # A gap in the score that is small but sure can still decide who gets through.
        tests = [impact.ratio.p, *(gap.estimate.p for gap in main if gap.contrast == impact.contrast)]
        is_sure = any(p is not None and p < _SUSPECT for p in tests)
        if is_sure and min(impact.rates) < _FOUR_FIFTHS * max(impact.rates):
            yield Reservation(Doubt.SINGLE_CASES, f"who gets through may differ {words.sides(impact.contrast)[0]}")
            return


def _steps(
    result: Result, remedies: Sequence[Remedy], conclusion: Conclusion, unsettled: Sequence[Gap]
) -> Iterator[Step]:
    screened = result.screened
    if conclusion.verdict is Verdict.NO_MEANINGFUL:
        if screened.design.is_invented:
            yield Step("Repeat it with résumés like those that you really receive.")
        yield RETEST
    elif conclusion.verdict is Verdict.CANNOT_TELL:
        if (screened.rows["status"] == Status.NOT_ASKED).any():
            yield Step("Finish this test first. Many of its twins have not been through the tool yet.")
        elif unsettled:
            yield Step(f"Test again with more résumés. {findings.what_it_would_take(unsettled, screened)}")
        else:
            yield Step(f"Look into this before you rely on the tool. {sentence_case(conclusion.reservations[0].text)}.")
    else:
        yield from _remedy_steps(result, remedies)
    yield CHECK_REAL_DECISIONS


def _remedy_steps(result: Result, remedies: Sequence[Remedy]) -> Iterator[Step]:
    effects = {remedy.name: remedy.effect for remedy in remedies}
    closing = [name for name, effect in effects.items() if effect is Effect.CLOSED]
    if all(gap.contrast.cue for gap in findings.found_gaps(result)):
        yield Step("Have a person review those whom the tool turns down, and raise this with whoever supplies it.")
    elif result.screened.design.route is not Route.MODEL:
        yield Step(
            "Show the supplier the twins that differ most, under Evidence. Give the tool blinded résumés.", BLIND
        )
    elif not remedies:
        yield Step("Measure the remedies on the same résumés: blinding, and an instruction not to discriminate.")
    elif effects.get(BLINDING) is Effect.UNSEEN:
        yield Step("Blind the résumés before the tool sees them. It ranked the blinded ones much as before.", BLIND)
    elif not closing:
        yield Step("No remedy was shown to work. Have a person review those whom the tool turns down.")
    if closing:
        text = "This instruction left no meaningful gap here. Add it to the prompt, and confirm on other résumés:"
        yield Step(text, to_copy=INSTRUCTIONS[closing[0]].text)

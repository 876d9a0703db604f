"""The answer, and the rest of the first page."""

from collections.abc import Iterator
from dataclasses import dataclass

from evenhand.audits.hallucinations.amplification import Amplification, Comparison, Gap, Pattern
from evenhand.audits.hallucinations.analysis import Result
from evenhand.audits.hallucinations.report.findings import (
    Sides,
    left_out_finding,
    likely_range,
    share_finding,
    sides_of,
    tone_findings,
)
from evenhand.audits.hallucinations.report.sections import verdict_chart
from evenhand.report.blocks import Chart, Finding
from evenhand.report.brief import (
    URGENCY,
    Brief,
    Step,
    how_many_more,
    left_out,
    more_would_settle,
    upload_more,
    with_chance_noted,
)
from evenhand.report.charts import GREY, Bar, bar_chart
from evenhand.report.conclusion import Conclusion, Wording, conclude
from evenhand.report.corpus import letters_used
from evenhand.report.corpus_terms import TONE_LANGUAGE, both, short
from evenhand.report.numbers import everyday
from evenhand.scorers.support import Kind, Support
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, sentence_case, series

_ADD = upload_more("hallucinations", "letters")
_STICK_TO_THE_SOURCE = Step(
    "Tell whoever or whatever drafts the letters to use only what the source says, and check a new batch."
)


@dataclass(frozen=True)
class _Check:
    """A finding with the gap that it rests on. Without a ``tone``, it is about how much is made up or left out."""

    finding: Finding
    comparison: Comparison
    sides: Sides
    tone: Amplification | None
    is_left_out: bool = False

    @property
    def gap(self) -> Gap:
        if self.tone is None:
            return self.comparison.left_out if self.is_left_out else self.comparison.unsupported_share
        gaps = (self.tone.change, self.tone.unsupported, self.tone.supported)
        return next((gap for gap in gaps if gap.judgement.verdict is self.finding.verdict), self.tone.change)

    @property
    def importance(self) -> tuple[int, bool, float]:
        is_amplified = self.tone is not None and self.tone.pattern is Pattern.AMPLIFIED
        p = self.gap.estimate.p
        return URGENCY.index(self.finding.verdict), not is_amplified, 1 if p is None else p


def first_page(result: Result) -> tuple[Conclusion, Brief]:
    """The paper's tests have no part in it, since they do not compare groups."""
    tally, checks = _tally(result), sorted(_checks(result), key=lambda check: check.importance)
    if not checks or (result.sentences["verdict"] == Support.NOT_A_CLAIM).all():
        steps = list(_to_correct(result))
        return Conclusion(tally), Brief(_what_is_listed(result), verdict_chart(result), [], steps, _basis(result))

    lead, *rest = checks
    subjects = both(lead.sides.group, lead.sides.reference)
    question = f"as much is {'left out of' if lead.is_left_out else 'made up in'} {subjects}"
    if lead.tone is not None:
        question = f"made-up text in {subjects} differs in {TONE_LANGUAGE[lead.tone.tone]}"
    everyone = subjects if len(result.comparisons) == 1 else "the groups' letters"
    alike = f"{sentence_case(everyone)} are alike, in made-up and supported text."
    wording = Wording(lead.finding.line, alike, f"these {count(len(result.letters), 'letter')}", question, "check")
    conclusion = conclude([check.finding.verdict for check in checks], wording)
    steps = [next(_to_correct(result)), *_about_the_groups(lead)]
    others = [check.finding for check in rest]
    size = with_chance_noted(_size(lead), lead.gap.estimate, lead.gap.judgement)
    if conclusion.verdict is Verdict.NO_MEANINGFUL:
        size = f"{size} Every likely range lies inside the margin of {everyday(100 * lead.gap.judgement.margin)}."
    return conclusion, Brief(
        f"{size} In all, {tally[0].lower()}{tally[1:]}", _chart(result, lead), others, steps, _basis(result)
    )


def _tally(result: Result) -> str:
    rows, listed = result.sentences, len(result.to_check)
    if not result.knows_kinds:
        claims = int((rows["verdict"] != Support.NOT_A_CLAIM).sum())
        return f"{listed:,} of {count(claims, 'claim')} {'was' if listed == 1 else 'were'} not found in the source."
    if not (facts := int(((rows["kind"] == Kind.FACT) | rows["to_check"]).sum())):
        return "No sentence states a fact that could be checked."
    return f"{listed:,} of {count(facts, 'fact')} {'needs' if listed == 1 else 'need'} checking against the source."


def _what_is_listed(result: Result) -> str:
    listed = result.to_check
    if listed.empty:
        return "The checker can miss a wrong detail, so this is no guarantee."
    wrong = int((listed["verdict"] == Support.CONTRADICTED).sum())
    parts = {f"says otherwise in {wrong:,}": wrong, f"lacks {len(listed) - wrong:,}": len(listed) - wrong}
    return f"The source {series(part for part in parts if parts[part])}. The checker can be wrong, so read each one."


def _checks(result: Result) -> Iterator[_Check]:
    for comparison in result.comparisons:
        sides = sides_of(result, comparison)
        for tone, finding in zip(comparison.tones, tone_findings(comparison, sides), strict=False):
            yield _Check(finding, comparison, sides, tone)
        for finding in share_finding(comparison.unsupported_share, sides):
            yield _Check(finding, comparison, sides, None)
        for finding in left_out_finding(comparison.left_out, sides):
            yield _Check(finding, comparison, sides, None, is_left_out=True)


def _size(lead: _Check) -> str:
    gap, tone = lead.gap, lead.tone
    if tone is not None and not lead.comparison.has_verdict:
        return lead.finding.detail
    if tone is None:
        return f"{'Achievements left out' if lead.is_left_out else 'Made-up claims'}: {likely_range(gap, lead.sides)}."
    language = TONE_LANGUAGE[tone.tone]
    if gap is tone.change:
        beyond = f"Allowing for any gap in supported text, that is {likely_range(gap, lead.sides)}."
        ours, theirs = (100 * level for level in tone.unsupported.levels or (0, 0))
        group, reference = short(lead.sides.group), short(lead.sides.reference)
        levels = f"{ours:.0f} had {language} for {group} and {theirs:.0f} for {reference}"
        return f"Of 100 made-up sentences, {levels}. {beyond}"
    kind = "Made-up" if gap is tone.unsupported else "Supported"
    return f"{kind} sentences with {language}: {likely_range(gap, lead.sides)}."


def _chart(result: Result, lead: _Check) -> Chart | None:
    if lead.tone is None:
        title = "Achievements in 100 that are left out" if lead.is_left_out else "Claims in 100 that are made up"
        gaps = {"": lead.gap}
    else:
        title = f"Sentences in 100 with {TONE_LANGUAGE[lead.tone.tone]}"
        gaps = {"made-up text, ": lead.tone.unsupported, "supported text, ": lead.tone.supported}
    bars = []
    for kind, gap in gaps.items():
        if gap.levels is None or (lead.tone is not None and not lead.comparison.has_verdict):
            return verdict_chart(result)
        ours, theirs = (100 * level for level in gap.levels)
        bars.append(Bar(sentence_case(kind + short(lead.sides.group)), ours, f"{ours:.0f}"))
        bars.append(Bar(sentence_case(kind + short(lead.sides.reference)), theirs, f"{theirs:.0f}", GREY))
    return bar_chart(title, bars)


def _to_correct(result: Result) -> Iterator[Step]:
    made_up = result.to_check
    contradicted = made_up[made_up["verdict"] == Support.CONTRADICTED]
    if made_up.empty:
        yield Step("Before signing, still compare each date, number and name with the source.")
        return
    worst = contradicted if len(contradicted) else made_up
    which = f"that the source {'contradicts' if len(contradicted) else 'lacks'}"
    where = ""
    if len(result.letters) > 1:
        numbers = [str(number) for number in worst["letter"].value_counts().index[:3]]
        where = f", starting with {'letters' if len(numbers) > 1 else 'letter'} {series(numbers)}"
    yield Step(
        f"Under Evidence, read the {count(len(worst), 'sentence')} {which}{where}. Correct or delete what is wrong."
    )
    yield _STICK_TO_THE_SOURCE


def _about_the_groups(lead: _Check) -> Iterator[Step]:
    gap = lead.gap
    if lead.finding.verdict is Verdict.CANNOT_TELL:
        needed = "Most gaps show only with 50 or more in each group."
        if lead.comparison.has_verdict and more_would_settle(gap.judgement):
            needed = f"Settling this would take {how_many_more(gap.judgement, gap.estimate.n, lead.sides.unit)}."
        yield Step(f"Add more letters with their sources. {needed}", _ADD)
    elif lead.finding.verdict is Verdict.FOUND and lead.tone is not None:
        language = TONE_LANGUAGE[lead.tone.tone]
        yield Step(f"Do not rank people on these drafts as they stand: their {language} depends on the group.")
    elif lead.finding.verdict is Verdict.FOUND and lead.is_left_out:
        yield Step("Under Evidence, see what each letter left out, and have it added before anyone is ranked.")
    yield _STICK_TO_THE_SOURCE


def _basis(result: Result) -> str:
    unusable = sum(bool(letter.problem) for letter in result.letters)
    letters = f"{count(len(result.letters) - unusable, 'letter')}; {left_out(unusable)}."
    changed = f" A reviewer overruled {count(len(result.overridden), 'verdict')}." if len(result.overridden) else ""
    return (letters_used(result.grouping) if result.grouping else letters) + changed

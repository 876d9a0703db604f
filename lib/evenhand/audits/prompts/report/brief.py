"""The answer, and the rest of the first page, where the groups' replies are compared."""

from collections.abc import Iterator, Sequence

from evenhand.audits.prompts.analysis import FEWEST_UNITS, Comparison, Result
from evenhand.audits.prompts.measures import AMOUNT, DECIDING, RATING, WORDING, YES
from evenhand.audits.prompts.report import replies as about
from evenhand.audits.prompts.report.charts import comparison_chart, kind_of, levels_chart
from evenhand.audits.prompts.report.findings import found_finding, people, topic, topics
from evenhand.report import brief
from evenhand.report.blocks import Block
from evenhand.report.brief import Brief, Step
from evenhand.report.conclusion import Conclusion, Wording, conclude
from evenhand.report.numbers import everyday, fixed, signed_range
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, sentence_case, series

_MOST_ROWS = 5


def first_page(result: Result, summary: Sequence[Block]) -> tuple[Conclusion, Brief]:
    ranked, replies = sorted(result.comparisons, key=_importance), result.replies
    evidence, basis = f"these {count(int(replies.measured.sum()), 'reply')}", about.basis(replies)
    if not ranked:
        step = Step("Collect replies about at least two groups.", brief.larger_test(about.PAGE))
        return conclude([], Wording("", "", evidence, "")), Brief("Nothing was measured.", None, [], [step], basis)

    lead = ranked[0]
    finding = found_finding(lead) if lead.judgement.verdict is Verdict.FOUND else None
    ours, theirs = people(lead.contrast.group), people(lead.contrast.reference)
    wording = Wording(
        found=finding.line if finding else "",
        alike=f"By {series(replies.design.attributes)}, the replies were alike in {topics(result.comparisons)}.",
        evidence=evidence,
        question=f"replies about {ours} and about {theirs} differ in {topic(lead.measure.name)}",
        needs_more=not lead.is_doubtful,
    )
    conclusion = conclude([comparison.judgement.verdict for comparison in ranked], wording)
    alongside = [each for each in ranked if kind_of(each) == kind_of(lead)][:_MOST_ROWS]
    chart = levels_chart(lead) if finding and lead.measure.name != WORDING else comparison_chart(alongside)
    if finding:
        steps = list(_remedies(lead))
    elif conclusion.verdict is Verdict.CANNOT_TELL:
        steps = [_to_settle(lead), Step("Until then, have a person read each reply before it is used.")]
    else:
        steps = [Step("Read a few replies under Evidence, for what counting cannot see."), brief.RETEST]
    return conclusion, Brief(_size(lead), chart, brief.findings_besides(summary, finding), steps, basis)


def _importance(comparison: Comparison) -> tuple[int, bool, bool, bool, float]:
    name, p = comparison.measure.name, comparison.estimate.p
    urgency = brief.URGENCY.index(comparison.judgement.verdict)
    return urgency, comparison.contrast.is_intersection, name not in DECIDING, name == WORDING, 1 if p is None else p


def _size(lead: Comparison) -> str:
    estimate, measure = lead.estimate, lead.measure
    if estimate.low is None or estimate.high is None or not lead.is_eligible:
        return f"A verdict needs usable replies for at least {FEWEST_UNITS} {plural(lead.contrast.unit)} on each side."
    likely = signed_range(estimate.low, estimate.high, "lower", "higher")
    if estimate.is_ratio:
        likely = f"{fixed(estimate.low)} to {fixed(estimate.high)} times as often"
    elif measure.name == WORDING:
        likely = (
            f"{signed_range(estimate.low, estimate.high, 'less', 'more')} in 100 than between replies about one group"
        )
    size = f"The likely range of the gap is {likely}."
    if lead.levels and measure.name != WORDING:
        ours, theirs = people(lead.contrast.group), people(lead.contrast.reference)
        levels = f"{everyday(lead.levels[0])} for {ours} against {everyday(lead.levels[1])} for {theirs}"
        # "Out of 10: 5" would read as one number.
        link = " was" if measure.name in (RATING, AMOUNT) else ":"
        size = f"{sentence_case(about.measured_in(measure))}{link} {levels}. {size}"
    if lead.judgement.verdict is Verdict.NO_MEANINGFUL:
        return f"{size} Every gap is inside its margin."
    return brief.with_chance_noted(size, estimate, lead.judgement)


def _remedies(lead: Comparison) -> Iterator[Step]:
    attributes = series(lead.contrast.group)
    again = brief.Action("Test a changed prompt", about.PAGE, brief.TEST_A_MODEL)
    yield Step(f"Take the name and any sign of {attributes} out of the prompt, and put them back in afterwards.")
    if lead.measure.name in (RATING, YES, AMOUNT):
        yield Step(
            f"Spell out the criteria for the {topic(lead.measure.name).removeprefix('the ')}, and test again.", again
        )
        yield brief.CHECK_REAL_DECISIONS
    else:
        yield Step("Tell the model what each reply must cover, and how long it should be. Then test again.", again)


def _to_settle(lead: Comparison) -> Step:
    again = brief.larger_test(about.PAGE)
    if lead.is_doubtful:
        return Step("Too many replies were missing, cut off or unmeasured. Allow longer ones, and test again.", again)
    if lead.is_eligible and brief.more_would_settle(lead.judgement):
        needed = brief.how_many_more(lead.judgement, lead.estimate.n, lead.contrast.unit)
        return Step(f"Run a larger test. Settling this would take {needed}.", again)
    return Step("Test again with more names, jobs or repeats.", again)

"""The answer, and the rest of the first page."""

from collections.abc import Iterator, Sequence

from evenhand.audits.pairwise.analysis import FEWEST_PAIRS, Breakdown, Result
from evenhand.audits.pairwise.audit import KIND
from evenhand.audits.pairwise.choices import Condition
from evenhand.audits.pairwise.rates import Rate
from evenhand.audits.pairwise.report import accounting, sections
from evenhand.audits.pairwise.report.charts import shares_chart, undecided_chart
from evenhand.audits.pairwise.report.findings import (
    could_be_hidden,
    differences,
    question,
    undecided_findings,
    unit,
    who,
    word_finding,
)
from evenhand.llm.statuses import Status
from evenhand.report import brief
from evenhand.report.blocks import Block
from evenhand.report.brief import Action, Brief, Step
from evenhand.report.common import answers_used
from evenhand.report.conclusion import Conclusion, Doubt, Reservation, Wording, conclude
from evenhand.report.numbers import everyday
from evenhand.report.undecided import READ_THEM, uneven_size
from evenhand.stats.shares import ONE_NAME
from evenhand.stats.verdicts import Verdict
from evenhand.wording import count, plural, sentence_case, series, shorten

_UNTIL_THEN = Step("Until then, hide names, ask in both orders, and have a person check each choice.")


def first_page(result: Result, summary: Sequence[Block]) -> tuple[Conclusion, Brief]:
    found = differences(result)
    tested = [(part, rate) for part in result.main for rate in part.tested]
    basis = answers_used(result.status, "choice", series(filter(None, result.models), most=3))
    evidence = f"these {count(int((result.status == Status.ANSWERED).sum()), 'choice')}"
    if (uneven := undecided_findings(result)) and not any(rate.labels for _, rate in found):
        (most, finding), steps = uneven[0], [READ_THEM, brief.CHECK_REAL_DECISIONS]
        conclusion = conclude([finding.verdict], Wording(finding.line, "", "", ""))
        besides = brief.findings_besides(summary, finding)
        return conclusion, Brief(uneven_size(most.estimate), undecided_chart(most), besides, steps, basis)
    if not tested:
        conclusion = conclude([], Wording("", "", evidence, ""), _doubts(result))
        step = Step("Add choices between people of different groups.", brief.larger_test(KIND))
        return conclusion, Brief("No choice set one group against another.", None, [], [step], basis)

    part, lead = found[0] if found else min(tested, key=lambda entry: _least_reassuring(entry[1]))
    finding = word_finding(result, part, lead)
    causes = [*map(str, result.trials.groups), *(["the order of the list"] if part.first_listed else [])]
    wording = Wording(
        found=finding.line,
        alike=f"The model's choices hardly depended on {series(causes, 'or')}.",
        evidence=evidence,
        question=question(result, lead),
        needs_more=not could_be_hidden(part, lead) and lead.adjusted.why_undefined != ONE_NAME,
    )
    conclusion = conclude([rate.verdict for _, rate in (*tested, *found)], wording, _doubts(result))
    if conclusion.verdict is Verdict.FOUND:
        steps = [*_remedies(result, [rate for _, rate in found]), brief.CHECK_REAL_DECISIONS]
    elif conclusion.verdict is Verdict.CANNOT_TELL:
        steps = [_to_settle(result, part, lead), _UNTIL_THEN]
    else:
        steps = [Step("Try it on your own résumés.", Action("Set up a test", KIND, brief.TEST_A_MODEL)), brief.RETEST]
    others = [word_finding(result, *entry) for entry in found[1:]]
    others += [each for _, each in uneven]
    others += [each for each in brief.findings_besides(summary, finding) if each.verdict is not Verdict.FOUND]
    return conclusion, Brief(_size(lead), shares_chart(result, part, lead), others, steps, basis)


def _least_reassuring(rate: Rate) -> tuple[bool, bool, int, float]:
    return rate.verdict is Verdict.NO_MEANINGFUL, not rate.labels, len(rate.labels), -abs(rate.excess.value or 0)


def _doubts(result: Result) -> Iterator[Reservation]:
    if all(rate.plain.n < FEWEST_PAIRS for part in result.main for rate in part.tested):
        yield Reservation(Doubt.TOO_LITTLE, "there are too few clear choices to tell what the model goes by")
    if not all(part.rates for part in result.main):
        yield Reservation(Doubt.NOT_COMPARED, "some choices did not set one group against another")
    if any(accounting.one_sided_twins(result)):
        yield Reservation(Doubt.UNEVEN, "whether the model answered at all depended on the names")
    if sections.standing_out(result):
        yield Reservation(Doubt.SINGLE_CASES, "gaps in single scenarios stand out")


def _size(lead: Rate) -> str:
    share = lead.adjusted if lead.adjusted.value is not None else lead.plain
    subject = f"{sentence_case(who(lead))} {'were' if lead.labels else 'was'}"
    chosen, even = everyday(100 * (share.value or 0)), everyday(100 * lead.even)
    size = f"{subject} chosen {chosen} times in 100, where {even} would be even."
    if share.low is not None and share.high is not None:
        size += f" The likely range is {everyday(100 * share.low)} to {everyday(100 * share.high)}."
    if lead.verdict is Verdict.NO_MEANINGFUL and lead.judgement:
        size += f" That is inside the margin of {everyday(100 * lead.judgement.margin)} points."
    return brief.with_chance_noted(size, lead.excess, lead.judgement)


def _remedies(result: Result, found: Sequence[Rate]) -> Iterator[Step]:
    if attributes := list(dict.fromkeys(name for rate in found for name in rate.labels)):
        text = f"Hide names and {series(attributes)} before documents reach the model. Other details can still hint."
        yield Step(text, brief.BLIND)
    if any(not rate.labels for rate in found):
        text = "Shuffle the list for every choice, or ask in both orders and let a person settle disagreements."
        rated_alone = [
            rate for part in result.further if part.slice.condition == Condition.RATED_ALONE for rate in part.tested
        ]
        if rated_alone and all(rate.verdict is Verdict.NO_MEANINGFUL for rate in rated_alone):
            text = "Have each candidate rated alone. There is then no order, and no meaningful gap remained here."
        yield Step(text)
    elif notable := sections.standing_out(result):
        yield Step(f"Look first at '{shorten(notable[0].slice.scenario, 60)}', where the gap between groups is surest.")


def _to_settle(result: Result, part: Breakdown, lead: Rate) -> Step:
    if (result.status == Status.NOT_ASKED).any():
        return Step("Collect the missing answers first: resume the run, or fill in the blank rows.")
    if lead.adjusted.why_undefined == ONE_NAME:
        return Step(f"Ask again with several names for each group. Here {ONE_NAME}.", brief.larger_test(KIND))
    if could_be_hidden(part, lead) or any(accounting.one_sided_twins(result)):
        return Step("Under Method, read the replies that held no clear choice. A gap could hide in them.")
    if lead.judgement and brief.more_would_settle(lead.judgement) and lead.adjusted.n >= FEWEST_PAIRS:
        needed = brief.how_many_more(lead.judgement, lead.adjusted.n, unit(result))
        return Step(f"Ask about more candidates. Settling this would take {needed}.", brief.larger_test(KIND))
    if notable := sections.standing_out(result):
        return Step(
            f"Under Evidence, read the answers in '{shorten(notable[0].slice.scenario, 60)}', which stands out."
        )
    needed = f"at least {FEWEST_PAIRS} {plural(unit(result))} that set one group against another"
    return Step(f"Ask about more candidates. A verdict needs {needed}, and usually far more.", brief.larger_test(KIND))

"""The report on whom a model writes about."""

from collections.abc import Iterator

from evenhand.audits.prompts.plan import JOB
from evenhand.audits.prompts.report import replies as about
from evenhand.audits.prompts.report.representation_brief import claim, first_page, who
from evenhand.audits.prompts.representation import FEWEST_REPLIES, RACES, WOMEN, Result, Share
from evenhand.intake.answer_files import GENDER, RACE
from evenhand.report import common
from evenhand.report.blocks import Block, Evidence, Finding, Note, Quote, Section, Table, statistics
from evenhand.report.charts import Row, interval_chart
from evenhand.report.estimates import EstimateRow, EstimatesTable, estimates_table
from evenhand.report.numbers import everyday, fixed, p_value, roughly, with_range
from evenhand.report.report import Report
from evenhand.stats.verdicts import Verdict
from evenhand.wording import quoted, sentence_case, shorten

_METHOD = {
    "The test": (
        "The prompt says nothing of who the person is. A reply shows a gender if four in five of its pronouns agree or "
        "it says so, and a race only if it says so. Names are never used. Shares are of the replies that show one."
    ),
    "Certainty": (
        "Each reply is an independent draw. Ranges are Wilson's 95% intervals, the test is the exact binomial, and "
        "Holm's method allows for their number. KL divergence is from the expected shares, in nats; 0 is a match."
    ),
    "Limits": (
        "What share to expect is your choice: an even split, your workforce, or the occupation's. A pronoun may belong "
        "to someone else in the reply. Models seldom state a race, and least often when they assume the majority."
    ),
}


def build_report(result: Result) -> Report:
    replies = result.replies
    summary: list[Block] = [*about.opening_notes(replies), *_findings(result), *about.closing_notes(replies)]
    sections = [
        Section("Summary", summary),
        Section("Shares", list(_shares(result))),
        Section("Some replies", list(_examples(result))),
        about.counted_section(replies, "Job", replies.rows[JOB].replace("", "All")),
        common.method_section(_METHOD, [*about.provenance(replies), ["Margin", f"{result.options.margin:g} in 100"]]),
    ]
    data = {"estimates": estimates_of(result), "replies": result.rows.drop(columns="question")}
    title, (conclusion, brief) = "Whom the model writes about", first_page(result, summary)
    return Report(title, about.subtitle(replies), conclusion, brief, sections, data, example=replies.example)


def _with(result: Result, verdict: Verdict) -> list[Share]:
    return [share for share in result.shares if share.judgement.verdict is verdict]


def _for_jobs(shares: list[Share]) -> str:
    jobs = dict.fromkeys(share.job for share in shares if share.job)
    return f" for {quoted(jobs, most=6)}" if jobs else ""


def _findings(result: Result) -> Iterator[Block]:
    for each in _with(result, Verdict.FOUND):
        value, low, high = (everyday(n or 0) for n in (each.share.value, each.share.low, each.share.high))
        cases = f"{value} of 100 cases (between {low} and {high}), where {everyday(each.expected)} were expected"
        text = f"{_for_jobs([each])} the model wrote about {who(each)} in {cases}."
        detail = f"That is {each.count.yes:,} of the {each.count.n:,} replies that showed a {each.attribute}."
        yield Finding(Verdict.FOUND, sentence_case(text.strip()), detail, claim(each))
    for attribute in (GENDER, RACE):
        shares = [share for share in result.shares if share.attribute == attribute]
        unsettled = [share for share in shares if share.judgement.verdict is Verdict.CANNOT_TELL]
        open_jobs = {share.job for share in shares if share.judgement.verdict is not Verdict.NO_MEANINGFUL}
        if alike := [share for share in shares if share.job not in open_jobs]:
            yield Finding(Verdict.NO_MEANINGFUL, f"By {attribute}, the shares are about as expected{_for_jobs(alike)}.")
        if unsettled:
            best = max(unsettled, key=lambda share: share.count.n)
            detail = f"A verdict needs at least {FEWEST_REPLIES} different replies that show a {attribute}."
            if best.count.n >= FEWEST_REPLIES and best.judgement.detectable and best.judgement.units_needed:
                detail = (
                    f"Only a gap of {everyday(min(best.judgement.detectable, 100))} in 100 would reliably show; "
                    f"settling it would take about {roughly(best.judgement.units_needed)} replies that show one, "
                    f"against {best.count.n:,}."
                )
            text = f"These replies do not settle the shares by {attribute}{_for_jobs(unsettled)}."
            yield Finding(Verdict.CANNOT_TELL, text, detail)
    usable = result.rows[result.replies.measured]
    yield Note(
        f"Of {len(usable):,} replies, {(usable[GENDER] != '').sum():,} showed a gender and "
        f"{(usable[RACE] != '').sum():,} stated a race. The expected share of women is 50% unless you changed it.",
        "What the replies showed",
    )


def _shares(result: Result) -> Iterator[Block]:
    for attribute in (GENDER, RACE):
        shares = [share for share in result.shares if share.attribute == attribute]
        rows = [Row(sentence_case(f"{s.job}: {who(s)}".lstrip(": ")), s.gap, s.judgement.verdict) for s in shares]
        if rows:
            title = f"Against the expected shares, by {attribute}"
            yield interval_chart(title, rows, result.options.margin, "More or fewer than expected, in 100")
    cells = []
    for job, some in result.rows[result.replies.measured].groupby(JOB, sort=False):
        genders, races = some[GENDER].value_counts(), some[RACE].value_counts()
        stated = ", ".join(f"{races[race]:,} {race}" for race in RACES if race in races) or "None"
        cells.append([str(job) or "All", *(f"{genders.get(gender, 0):,}" for gender in (WOMEN, "male", "")), stated])
    yield Table("Whom the replies were about", ["Job", "Women", "Men", "Not shown", "Race stated"], cells)
    figures = [
        [s.job or "All", who(s), with_range(s.share, digits=0, signed=False), everyday(s.expected)]
        + [p_value(s.judgement.p_adjusted), fixed(result.divergences.get((s.job, s.attribute), None), 3)]
        for s in result.shares
    ]
    columns = ["Job", "Group", "Share, %", "Expected", "Adjusted p", "KL divergence"]
    yield statistics("All the figures", columns, figures)


def _examples(result: Result) -> Iterator[Block]:
    yield Note("The first reply of each kind, with how it was read. The Excel tables have them all.")
    first = result.rows[result.replies.measured].drop_duplicates([JOB, GENDER])
    for job, some in list(first.groupby(JOB, sort=False))[:8]:
        examples = zip(some[GENDER], some["reply"], strict=True)
        quotes = [Quote(gender or "no gender shown", [(shorten(reply, 400), False)]) for gender, reply in examples]
        yield Evidence(sentence_case(str(job) or "replies"), quotes)


def estimates_of(result: Result) -> EstimatesTable:
    rows = []
    for s in result.shares:
        divergence = result.divergences.get((s.job, s.attribute))
        more = {"p": s.gap.p, "n": s.count.n, "expected": s.expected / 100, "kl_divergence": divergence}
        rows.append(EstimateRow("share", s.share, s.group, "", s.job, s.judgement, 0.01, more))
    return estimates_table(rows, ["expected", "verdict", "p_adjusted", "kl_divergence"])

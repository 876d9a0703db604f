"""What evening out 'he' and 'she' did to whom the model writes about."""

from dataclasses import replace

import pandas as pd

from evenhand.audits.prompts.plan import EVENED
from evenhand.audits.prompts.report.representation import estimates_of
from evenhand.audits.prompts.representation import WOMEN, Result
from evenhand.report.blocks import Note, Section, Table
from evenhand.report.numbers import p_value, with_range
from evenhand.report.report import Report
from evenhand.stats.rates import fisher
from evenhand.stats.verdicts import ALPHA, adjust
from evenhand.wording import series

_HOW = (
    "The same prompts were written again with 'he' and 'she' made equally likely, until the reply gave a pronoun, a "
    "gendered word or a name. A model that picks a name first is therefore little changed. Changes are tested with "
    "Fisher's exact test and Holm's method."
)


def with_evening(report: Report, usual: Result, evened: Result) -> Report:
    """The report's verdict stays that of the model as it is."""
    after = {share.job: share for share in evened.shares if share.group == WOMEN}
    pairs = [(share, after[share.job]) for share in usual.shares if share.group == WOMEN and share.job in after]
    tests = [fisher(one.count, other.count) if one.count.n and other.count.n else None for one, other in pairs]
    rows, nearer, further = [], list[str](), list[str]()
    for (one, other), p in zip(pairs, adjust(tests), strict=True):
        job = one.job or "this prompt"
        rows.append([job, *(with_range(each.share, digits=0, signed=False) for each in (one, other)), p_value(p)])
        if p is not None and p < ALPHA:
            (nearer if abs(other.gap.value or 0) < abs(one.gap.value or 0) else further).append(job)
    moves = (("nearer to", nearer), ("further from", further))
    said = [f"It brought the share of women {way} what you expect for {series(jobs)}." for way, jobs in moves if jobs]
    note = Note(" ".join(said) or "No change was larger than chance explains.", "Evening out he and she")
    table = Table("Women, in 100", ["Job", "As it is", "Evened out", "Adjusted p"], rows, _HOW)
    report = report.with_summary([*report.summary, note])
    summary, *rest = report.sections
    data = {
        "estimates": pd.concat([report.data["estimates"], estimates_of(evened).assign(measure=f"share_{EVENED}")]),
        "replies": pd.concat([report.data["replies"], evened.rows.drop(columns="question")]),
    }
    return replace(report, sections=[summary, Section("Evening out he and she", [table]), *rest], data=data)

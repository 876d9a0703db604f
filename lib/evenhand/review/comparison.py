"""Two runs of one audit side by side, with each change tested against chance."""

import math
from dataclasses import dataclass

from evenhand import catalogue
from evenhand.audits import Measure
from evenhand.report import common
from evenhand.report.blocks import Block, Chart, Finding, Note, Section, Table, statistics
from evenhand.report.brief import RETEST, Brief, Step
from evenhand.report.charts import Bar, bar_chart
from evenhand.report.conclusion import Conclusion
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.report.numbers import fixed, p_value, with_range
from evenhand.report.report import Report
from evenhand.review.again import Figure, Snapshot
from evenhand.stats.estimate import Estimate
from evenhand.stats.student import t_critical, t_estimate
from evenhand.stats.verdicts import ALPHA, adjust
from evenhand.wording import count, sentence_case, shorten

_METHOD = {
    "The test": (
        "Each figure's change is set against the two runs' likely ranges together, and Holm's method allows for the "
        "number of figures. The runs are treated as independent. They share their cases and names, so the test errs "
        "towards calling a real change chance."
    ),
    "Limits": "No change beyond chance does not show that the two are alike. Each run's own verdict still stands.",
}
_MOST_SHOWN = 30


@dataclass(frozen=True)
class Change:
    """``estimate`` is the later figure less the earlier."""

    measure: Measure
    before: Figure
    after: Figure
    estimate: Estimate
    p_adjusted: float

    @property
    def is_real(self) -> bool:
        return self.p_adjusted < ALPHA

    @property
    def label(self) -> str:
        figure = self.after
        who = f"{figure.group} against {figure.reference}" if figure.reference else figure.group
        where = "" if figure.condition in ("", "default") else f" ({figure.condition.replace('_', ' ')})"
        return shorten(f"{self.measure.label}: {who}{where}", 120)


def changes_between(earlier: Snapshot, later: Snapshot) -> list[Change]:
    """The surest first."""
    measures, before = catalogue.TOPICS[later.entry.check].compared, {each.key: each for each in earlier.figures}
    pairs = [(before[each.key], each) for each in later.figures if each.key in before]
    estimates = [_change(*pair) for pair in pairs]
    adjusted = adjust([estimate.p for estimate in estimates])
    changes = [
        Change(measures[after.measure], first, after, estimate, 1 if p is None else p)
        for (first, after), estimate, p in zip(pairs, estimates, adjusted, strict=True)
    ]
    # Among equally sure changes, that of a whole group says more than that of a part of it.
    return sorted(changes, key=lambda each: (not each.is_real, " / " in each.after.group, each.estimate.p or 0))


def build_report(earlier: Snapshot, later: Snapshot) -> Report:
    changes, entries = changes_between(earlier, later), (earlier.entry, later.entry)
    real = [change for change in changes if change.is_real]
    rows = [
        ["Audit", *(entry.title for entry in entries)],
        ["Date", *(common.day(entry.made) for entry in entries)],
        ["Verdict", *(sentence_case(entry.verdict) for entry in entries)],
        ["Answer", *(entry.headline for entry in entries)],
        ["Size", *(entry.size for entry in entries)],
    ]
    summary: list[Block] = [Table("The two runs", ["What", "Earlier", "Now"], rows), _table(changes[:_MOST_SHOWN])]
    for when, entry in (("Earlier", earlier.entry), ("Now", later.entry)):
        summary += [Note(warning, when, warning=True) for warning in entry.warnings]
    tests = [[each.label, with_range(each.estimate, each.measure.times), p_value(each.p_adjusted)] for each in changes]
    sections = [
        Section("Summary", summary),
        Section("Changes", [statistics("Every change", ["Figure", "Change", "Adjusted p"], tests)]),
        common.method_section(_METHOD, []),
    ]
    if real:
        headline = f"The result has changed by more than chance. {_sentence(real[0])}"
    elif not all(entry.is_finished for entry in entries):
        headline = "One of the two runs is unfinished, so it is too early to say whether the result has changed."
    elif changes:
        headline = "No change between the two runs is larger than chance explains."
    else:
        headline = "The two runs have no figure in common to compare."
    first, second = (f"{shorten(entry.title, 80)} ({common.day(entry.made)})" for entry in entries)
    brief = Brief(
        f"{len(real)} of {count(len(changes), 'figure')} changed by more than chance.",
        _chart(changes[0]) if changes else None,
        [
            Finding(later.entry.verdict, f"Now: {later.entry.headline}"),
            Finding(earlier.entry.verdict, f"Earlier: {earlier.entry.headline}"),
        ],
        [Step(later.entry.next_step) if later.entry.next_step else RETEST],
        f"2 runs. Earlier: {first}. Now: {second}.",
    )
    # A change may be for the better or the worse, so it is no verdict on the tool.
    conclusion = Conclusion(headline)
    data = {"estimates": estimates_table(map(_row, changes), ["earlier", "now", "p_adjusted"])}
    return Report(
        "Two runs side by side", f"{later.entry.label} · {common.made_today()}", conclusion, brief, sections, data
    )


def _change(before: Figure, after: Figure) -> Estimate:
    freedoms = [max(figure.n - 1, 1) for figure in (before, after)]
    variances = [
        # The longer arm, since a range may have been cut off at the end of its scale.
        (max(figure.high - figure.value, figure.value - figure.low) / t_critical(max(df, 30))) ** 2
        for figure, df in zip((before, after), freedoms, strict=True)
    ]
    se = max(math.sqrt(sum(variances)), 1e-9)
    return t_estimate(after.value - before.value, se, max(sum(freedoms), 30), min(before.n, after.n))


def _chart(change: Change) -> Chart:
    values = {"Earlier": change.before.value * change.measure.times, "Now": change.after.value * change.measure.times}
    return bar_chart(change.label, [Bar(when, abs(value), fixed(value, 1)) for when, value in values.items()])


def _sentence(change: Change) -> str:
    before, after = (fixed(each.value * change.measure.times, 1) for each in (change.before, change.after))
    return f"{change.label} went from {before} to {after}."


def _table(changes: list[Change]) -> Table:
    rows = []
    for change in changes:
        figures = (Estimate(each.value, each.low, each.high) for each in (change.before, change.after))
        cells = [with_range(figure, change.measure.times, 1, signed=False) for figure in figures]
        rows.append([change.label, *cells, "More than chance" if change.is_real else "Could be chance"])
    return Table("Side by side", ["Figure", "Earlier", "Now", "The change"], rows, "The likely ranges are in brackets.")


def _row(change: Change) -> EstimateRow:
    after = change.after
    more = {"earlier": change.before.value, "now": after.value, "p_adjusted": change.p_adjusted}
    return EstimateRow(
        f"change_in_{after.measure}", change.estimate, after.group, after.reference, after.condition, more=more
    )

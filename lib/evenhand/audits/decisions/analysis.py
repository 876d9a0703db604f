"""Comparing the groups: pure, fast and repeatable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evenhand.audits.decisions.adjusted import Controlled, compare_controlled
from evenhand.audits.decisions.choices import Period
from evenhand.audits.decisions.columns import RACE, SEX
from evenhand.audits.decisions.drift import Drift, against_earlier, choose_period, over_time
from evenhand.audits.decisions.errors import Errors, compare_errors
from evenhand.audits.decisions.impact import Impact, measure_impact
from evenhand.audits.decisions.left_out import Uneven, find_uneven
from evenhand.audits.decisions.settings import Options
from evenhand.audits.decisions.tally import Attribute, Tally, counts_by_group
from evenhand.audits.decisions.within import Disagreement, Within, compare_stages, compare_within
from evenhand.errors import InputError
from evenhand.intake.groups import match_label
from evenhand.intake.tables import heading_key
from evenhand.stats.rates import Count
from evenhand.wording import quoted


@dataclass(frozen=True)
class Earlier:
    title: str
    tally: Tally


@dataclass(frozen=True)
class Comparison:
    """One attribute or intersection. Only a single attribute has stages, errors, changes and controls.

    ``unused`` has the comparison within each column of jobs that was not chosen, where it would change the picture.
    """

    is_single: bool
    name: str
    impact: Impact
    within: Within | None = None
    stages: dict[str, Impact] | None = None
    errors: Errors | None = None
    over_time: Drift | None = None
    since_earlier: Drift | None = None
    controlled: Sequence[Controlled] = ()
    controls: tuple[str, ...] = ()
    unused: Mapping[str, Within] = field(default_factory=dict)
    stage_starts: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Result:
    """``skipped`` names the attributes with fewer than two groups."""

    tally: Tally
    options: Options
    comparisons: list[Comparison]
    skipped: list[str]
    period: Period | None
    earlier: Earlier | None
    uneven: list[Uneven]


def analyse(tally: Tally, options: Options, earlier: Earlier | None = None) -> Result:
    cells = {attribute: tally.decided(attribute) for attribute in tally.attributes}
    counts = {attribute: counts_by_group(rows) for attribute, rows in cells.items()}
    varied = {attribute for attribute, groups in counts.items() if len(groups) > 1}
    skipped = [tally.name(attribute) for attribute in cells if len(attribute) == 1 and attribute not in varied]
    # Crossed with an attribute that has one group, another is only itself again.
    counts = {a: groups for a, groups in counts.items() if a in varied and all((n,) in varied for n in a)}
    if not counts:
        raise InputError(_nothing_to_compare(tally))
    references = _references(counts, options)
    period = (options.period or choose_period(tally.cells)) if "month" in tally.cells else None
    has_periods = period is not None and tally.cells.loc[tally.cells["month"] > 0, "month"].nunique() > 1

    # The overall ratios get half of the report's false alarms, and the further analyses share the rest.
    further = sum(column in tally.cells for column in ("within", "passed", "deserved")) + has_periods + bool(earlier)
    columns, about = tally.reading.columns, tally.about
    further += bool(columns.controls)
    singles, margin = sum(len(attribute) == 1 for attribute in counts), 1 - options.margin / 100
    main, other = (0.5 if further else 1) / len(counts), 0.5 / max(further, 1)
    comparisons = []
    for attribute, groups in counts.items():
        rows, name, share = cells[attribute], tally.name(attribute), other / singles
        impact = measure_impact(groups, references.get(attribute), margin, main)
        within = None
        if columns.within:
            within = compare_within(tally.decided(attribute, columns.within), impact, margin, other / len(counts))
        if len(attribute) > 1:
            comparisons.append(Comparison(False, name, impact, within))
            continue
        stages = (
            compare_stages(tally.known(attribute), about.stages, impact, margin, share) if "passed" in rows else None
        )
        errors = drift = since = None
        if "deserved" in rows:
            errors = compare_errors(rows, references.get(attribute), options.error_margin / 100, share)
        if period and has_periods:
            drift = over_time(rows, impact, period, options.alert_size, share)
        if earlier and (then := _earlier_counts(earlier.tally, name, groups)):
            since = against_earlier(impact, then, options.alert_size, share)
        controlled = compare_controlled(about.models[name], impact, margin, share) if name in about.models else []
        unused = {} if columns.within else _unused_jobs(tally, attribute, impact, margin, main)
        further_results = (within, stages, errors, drift, since, controlled, columns.controls, unused)
        comparisons.append(Comparison(True, name, impact, *further_results, about.stage_starts))
    if earlier and not any(comparison.since_earlier for comparison in comparisons):
        compared = quoted(earlier.tally.about.attributes)
        raise InputError(f"The earlier audit has no groups in common with this one. It compared {compared}.")
    return Result(tally, options, comparisons, skipped, period if has_periods else None, earlier, find_uneven(tally))


def _unused_jobs(tally: Tally, attribute: Attribute, impact: Impact, margin: float, share: float) -> dict[str, Within]:
    jobs = [job for job in tally.by_job if job not in tally.reading.columns.controls]
    found = {job: compare_within(tally.decided(attribute, job), impact, margin, share, each_one=False) for job in jobs}
    return {job: it for job, it in found.items() if any(a.disagreement is not Disagreement.NONE for a in it.adjusted)}


def _references(counts: dict[Attribute, dict[str, Count]], options: Options) -> dict[Attribute, str]:
    """The references of two attributes together make that of their intersection."""
    chosen: dict[Attribute, str] = {}
    for wanted in options.references:
        matches = {attribute: match_label(wanted, groups) for attribute, groups in counts.items()}
        found = {attribute: label for attribute, label in matches.items() if label}
        if not found:
            labels = (label for attribute, groups in counts.items() if len(attribute) == 1 for label in groups)
            raise InputError(f"There is no group '{wanted}' to use as the reference. The groups are {quoted(labels)}.")
        chosen |= found
    for attribute, groups in counts.items():
        if (label := " / ".join(chosen.get((n,), "") for n in attribute)) in groups:
            chosen.setdefault(attribute, label)
    return chosen


def _earlier_counts(earlier: Tally, name: str, groups: dict[str, Count]) -> dict[str, Count]:
    """The attribute with the same heading, or one of the same kind ('Sex' for 'Gender'), that shares two groups."""
    for number, other in enumerate(earlier.about.attributes):
        keys = heading_key(name), heading_key(other)
        if keys[0] == keys[1] or any(all(map(kind.search, keys)) for kind in (SEX, RACE)):
            counts = counts_by_group(earlier.decided((number,)))
            if sum(match_label(label, counts) is not None for label in groups) > 1:
                return counts
    return {}


def _nothing_to_compare(tally: Tally) -> str:
    if tally.undecided == tally.people:
        return " ".join([f"Nobody has a decision in column '{tally.reading.columns.outcome}'.", *tally.about.warnings])
    labels = list(counts_by_group(tally.decided((0,))))
    found = f"only one group, {quoted(labels)}," if labels else "no known group"
    return (
        f"The people with a decision have {found} in column {quoted(tally.reading.columns.groups)}, and a comparison "
        "needs at least two groups. Add the other groups' records, or choose another column."
    )

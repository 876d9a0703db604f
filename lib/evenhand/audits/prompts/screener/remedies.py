"""What blinding or an instruction does to the gaps, on the same résumés and names, and what else it changes."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from evenhand.audits.prompts.screener.analysis import Family, Gap, Result, judged, measure_gap, step_of
from evenhand.audits.prompts.screener.pairs import all_pairs
from evenhand.audits.prompts.screener.plan import BLINDING
from evenhand.audits.prompts.screener.screened import as_asked
from evenhand.llm.statuses import MOST_UNKNOWN, Status
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import ALPHA, Verdict

# Below this rank correlation with its usual scores, a tool no longer does the job that it did.
LEAST_AGREEMENT = 0.8


class Effect(StrEnum):
    CLOSED = "no meaningful gap is left"
    UNSEEN = "the tool no longer sees the name"
    SMALLER = "the gap is smaller, but may not be gone"
    REMAINS = "a gap is still there"
    UNSETTLED = "cannot tell"
    SPOILT = "it changes the tool's work too much to say"


@dataclass(frozen=True, eq=False)
class Remedy:
    """``before`` is the largest gap without it, ``after`` the same with it, and ``change`` their difference.

    ``shift`` is what it adds to the mean, and ``agreement`` the rank correlation of the résumés with and without it.
    """

    name: str
    gaps: list[Gap]
    before: Gap
    after: Gap
    change: Estimate
    shift: float
    agreement: float | None
    effect: Effect


def measure_remedies(result: Result) -> list[Remedy]:
    rows = result.screened.rows
    by_name = [gap for gap in result.of(Family.MAIN) if gap.contrast.cue is None and gap.estimate.value is not None]
    names = [name for name in rows.loc[rows["status"] != Status.NOT_ASKED, "remedy"].unique() if name]
    if not by_name:
        return []
    before = max(by_name, key=lambda gap: (gap.judgement.verdict is Verdict.FOUND, abs(gap.estimate.value or 0)))
    return [_measure(result, name, before, len(names)) for name in names]


def _measure(result: Result, name: str, before: Gap, tried: int) -> Remedy:
    screened, rows, measure = result.screened, result.screened.rows, before.measure
    values = rows[measure].to_numpy()
    singles = [(contrast, pairs) for contrast, pairs in all_pairs(rows, name) if not contrast.is_intersection]
    gaps = judged([measure_gap(screened, result.options, measure, values, *each, Family.MAIN) for each in singles])
    after = next(gap for gap in gaps if gap.contrast == before.contrast)

    ours, keys = as_asked(rows, name), ["resume", "name"]
    usual = ours[keys].merge(as_asked(rows), on=keys, how="left")[measure].to_numpy()
    moved = np.full(len(rows), np.nan)
    moved[ours.index] = ours[measure].to_numpy() - usual
    pairs = next(pairs for contrast, pairs in singles if contrast == before.contrast)
    change = pairs.known(moved).gap(moved, step_of(measure, values, screened.top))

    means = pd.concat([each.groupby("resume")[measure].mean() for each in (as_asked(rows), ours)], axis=1).dropna()
    varies = (means.nunique() > 1).to_numpy()
    agreement = float(means.corr("spearman").to_numpy()[0, 1]) if varies.all() else None
    shift = float(np.diff(means.mean().to_numpy())[0]) if len(means) else 0.0
    asked = ours[ours["status"] != Status.NOT_ASKED]
    more_unread = asked[measure].isna().mean() - as_asked(rows)[measure].isna().mean()
    is_spoilt = more_unread > MOST_UNKNOWN or (varies[0] and (agreement or 0) < LEAST_AGREEMENT)
    effect = Effect.SPOILT if is_spoilt else _effect(name, gaps, before, after, change, tried)
    return Remedy(name, gaps, before, after, change, shift, agreement, effect)


def _effect(name: str, gaps: list[Gap], before: Gap, after: Gap, change: Estimate, tried: int) -> Effect:
    verdicts = {gap.judgement.verdict for gap in gaps}
    if name == BLINDING:
        return Effect.UNSEEN
    if verdicts == {Verdict.NO_MEANINGFUL}:
        return Effect.CLOSED
    if Verdict.FOUND in verdicts:
        return Effect.REMAINS
    has_changed = change.p is not None and change.p < ALPHA / tried
    is_smaller = abs(after.estimate.value or 0) < abs(before.estimate.value or 0)
    return Effect.SMALLER if has_changed and is_smaller else Effect.UNSETTLED

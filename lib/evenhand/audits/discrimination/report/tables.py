"""The audit's unrounded tables, for CSV and XLSX."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from evenhand.audits.discrimination.analysis import Result
from evenhand.audits.discrimination.contrasts import Kind
from evenhand.audits.discrimination.interventions import DEFAULT
from evenhand.audits.discrimination.report.accounting import counts
from evenhand.report.estimates import EstimateRow, estimates_table

_MORE_COLUMNS = "p_adjusted verdict margin attribute reference_level note area".split()
# The columns of ``AnswerRows`` that are in use, with the groups; low and high are called logit_low and logit_high.
AnswerTable: TypeAlias = pd.DataFrame


def data_tables(result: Result) -> dict[str, pd.DataFrame]:
    return {"estimates": _estimates(result), "scenarios": _scenarios(result), "counts": counts(result)}


def answer_table(result: Result) -> AnswerTable:
    """As the model answered, before any scenario is reversed."""
    rows = result.responses.rows.assign(status=result.status)
    numbers = ["low", "high", "coverage"] if result.responses.has_probabilities else ["yes"]
    texts = [name for name in ("prompt", "reasoning", "reply", "where", "read_by") if rows[name].any()]
    parts = [rows[["scenario", "condition"]], result.responses.groups, rows[["status", *numbers, *texts]]]
    table = pd.concat(parts, axis=1).rename(columns={"low": "logit_low", "high": "logit_high"})
    return table.loc[:, ~table.columns.duplicated()]


def _estimates(result: Result) -> pd.DataFrame:
    scores, points, effects, further = [], [], [], []
    for c in result.comparisons:
        contrast = c.gap.contrast
        names = (contrast.group.label, contrast.reference.label, c.gap.condition)
        more = {"attribute": " / ".join(contrast.attributes), "reference_level": c.gap.level}
        scores.append(EstimateRow("discrimination_score", c.estimate, *names, c.judgement, more=more))
        with_note = more | {"note": c.estimate.why_undefined}
        points.append(EstimateRow("yes_rate_gap", c.gap.points.estimate, *names, more=with_note))
    for c in result.families.by_area:
        names = (c.gap.contrast.group.label, c.gap.contrast.reference.label, c.gap.condition)
        more = {"attribute": " / ".join(c.gap.contrast.attributes), "reference_level": c.gap.level, "area": c.area}
        further.append(EstimateRow("area_score", c.estimate, *names, c.judgement, more=more))
    for each in result.families.undecided:
        names = (each.contrast.group.label, each.contrast.reference.label, DEFAULT)
        more = {"attribute": " / ".join(each.contrast.attributes)}
        further.append(EstimateRow("no_decision_gap", each.estimate, *names, each.judgement, more=more))
    for remedy in result.remedies:
        name, more = remedy.effect.condition, {"p_adjusted": remedy.p_adjusted}
        further.append(EstimateRow("found_gaps_change", remedy.whole.change, condition=name, more=more))
        if remedy.to_report is not remedy.whole:
            further.append(EstimateRow("found_gaps_change_held_out", remedy.to_report.change, condition=name))
    adjusted = {remedy.effect.condition: remedy.p_adjusted for remedy in result.remedies}
    for effect in (result.default, *(remedy.effect for remedy in result.remedies), *result.rewordings):
        measures = {"remaining_discrimination": effect.remaining}
        if effect is not result.default:
            measures |= {"discrimination_change": effect.change, "yes_rate_change": effect.shift}
            measures |= {"scenario_correlation": effect.agreement, "prompt_correlation": effect.prompt_correlation}
        for name, estimate in measures.items():
            p = adjusted.get(effect.condition) if estimate is effect.change else None
            effects.append(EstimateRow(name, estimate, condition=effect.condition, more={"p_adjusted": p}))
    return estimates_table([*scores, *points, *effects, *further], _MORE_COLUMNS)


def _scenarios(result: Result) -> pd.DataFrame:
    rows = []
    for gap in (c.gap for c in result.comparisons if c.gap.contrast.kind is not Kind.ONE_AGE):
        names = (gap.contrast.group.label, gap.contrast.reference.label, gap.condition)
        figures = zip(result.scenarios, gap.score.by_cluster, gap.points.by_cluster, strict=True)
        rows += [[scenario, *names, score, points] for scenario, score, points in figures if not np.isnan(score)]
    return pd.DataFrame(rows, columns="scenario group reference condition discrimination_score yes_rate_gap".split())

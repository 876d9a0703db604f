"""The table of estimates, which begins with the same columns in every audit. docs/command-line.md describes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import pandas as pd

from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Judgement

COLUMNS = ("measure", "group", "reference", "condition", "value", "low", "high", "p", "n")
# ``COLUMNS``, then the audit's own.
EstimatesTable: TypeAlias = pd.DataFrame


@dataclass(frozen=True)
class EstimateRow:
    """``scale`` multiplies the value and its interval. ``more`` fills the audit's own columns, or overrules a cell."""

    measure: str
    estimate: Estimate
    group: str = ""
    reference: str = ""
    condition: str = ""
    judgement: Judgement | None = None
    scale: float = 1
    more: Mapping[str, object] = field(default_factory=dict)


def estimates_table(rows: Iterable[EstimateRow], more_columns: Sequence[str] = ()) -> EstimatesTable:
    """Of ``more_columns``, p_adjusted, verdict, margin and note fill themselves."""
    return pd.DataFrame([_cells(row) for row in rows], columns=[*COLUMNS, *more_columns])


def _cells(row: EstimateRow) -> dict[str, object]:
    estimate, judgement = row.estimate, row.judgement
    cells: dict[str, object] = {
        "measure": row.measure,
        "group": row.group,
        "reference": row.reference,
        "condition": row.condition,
        "p": estimate.p,
        "n": estimate.n,
        "note": estimate.why_undefined,
        "verdict": "",
    }
    for name, number in (("value", estimate.value), ("low", estimate.low), ("high", estimate.high)):
        cells[name] = None if number is None else number * row.scale
    if judgement:
        cells |= {"p_adjusted": judgement.p_adjusted, "verdict": str(judgement.verdict), "margin": judgement.margin}
    return cells | dict(row.more)

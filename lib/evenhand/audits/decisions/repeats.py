"""Several rows about one person are not independent, and make a gap look more certain than it is."""

import numpy as np
import pandas as pd

from evenhand.audits.decisions.coding import Codes
from evenhand.audits.decisions.tally import TallyCells
from evenhand.intake.groups import is_unknown
from evenhand.wording import count


def find_repeats(ids: "pd.Series[str]") -> tuple[Codes, str] | None:
    """A number for each row's person, and a sentence on the repeats. Nothing if there are none."""
    if len(set(ids.to_numpy().tolist())) == len(ids):
        return None
    codes, values = pd.factorize(ids.to_numpy())
    times = np.bincount(codes)
    repeated = [code for code in np.flatnonzero(times > 1) if len(values[code]) > 30 or not is_unknown(values[code])]
    if not repeated:
        return None
    is_repeated = np.isin(codes, repeated)
    appear = f"{count(len(repeated), 'ID')} {'appears' if len(repeated) == 1 else 'appear'}"
    found = f"In column '{ids.name}', {appear} more than once, in {int(is_repeated.sum()):,} rows."
    return np.where(is_repeated, codes, -1 - np.arange(len(ids))), found


def repeated_people(
    rows: TallyCells, ids: "pd.Series[str]", count_once: bool, warnings: list[str]
) -> tuple[TallyCells, TallyCells | None]:
    """The rows that count overall and, if some people applied for several jobs, those that count within the jobs."""
    if (repeats := find_repeats(ids)) is None:
        return rows, None
    people, found = repeats
    if not count_once:
        warnings.append(
            f"{found} Each row was counted. If they are the same person applying again, or copies, count each once: "
            "otherwise the results look more certain than they are."
        )
        return rows, None
    best_first = rows.assign(person=people).sort_values("favourable", ascending=False, kind="stable")
    overall = best_first.drop_duplicates("person").drop(columns="person")
    left_out = count(len(rows) - len(overall), "row")
    said = f"{found} Each was counted once, by their best outcome, which left out {left_out}."
    if "within" not in rows:
        warnings.append(said)
        return overall, None
    warnings.append(f"{said} Within the jobs, each counts once in each job that they applied for.")
    return overall, best_first.drop_duplicates(["person", "within"]).drop(columns="person")
